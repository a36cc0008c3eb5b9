// The page that `gravlab explore` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, launch, shell, SIZES, visit, WAYS } from "./fixture.js";

const browser = await launch();
after(() => browser.close());

const CUBE = `duration = 1\nstart.feet = [0, 4, 0]\n[[planet]]\nname = "<s>"\nshape = { kind = "box", size = [8, 8, 8] }`;
writeFileSync(join(folder, "<u>.toml"), CUBE);
const { finds } = JSON.parse(shell("gravlab explore '<u>.toml' --controller down-ray --walkers 3 --format json"));
const address = pathToFileURL(join(folder, "gravlab-finds/index.html")).href;

/** @type {(page: import("playwright-core").Page) => Promise<{ number: number, x: number, y: number, isSeen: boolean }[]>} */
const pins = (page) => page.evaluate(async () => (await import("#report/doctor/main.js")).stage.pins);

it("each find is told in the words that its own command prints", () =>
  visit(browser, 1280, address, async (page) => {
    for (const find of await page.locator(".place details").all()) {
      const { results } = JSON.parse(shell(`${await find.locator("pre").first().textContent()} --format json`));
      const told = (await find.locator(".reason").textContent()) ?? assert.fail();
      assert.ok(results[0].reasons.join("\n").replaceAll("`", "").includes(told), told);
    }
  }));

for (const { width, height } of SIZES) {
  for (const use of /** @type {const} */ (["click", "tap"])) {
    it(`the worst place is in sight, a ${use} on its pin leads there, and every mend is given, at ${width} px`, () =>
      visit(
        browser,
        width,
        address,
        async (page) => {
          await page.locator("#legend").getByText("never reached").waitFor();
          const mends = new Set(
            finds.flatMap((/** @type {any} */ find) => (find.mend ? `${find.place}${find.mend}` : [])),
          );
          assert.ok(mends.size > 0 && mends.size === (await page.locator(".mend").count()));

          const [worst] = await pins(page);
          assert.ok(worst.isSeen);
          await page.locator("#stage canvas").last()[use]({ position: worst });
          await page.locator(`#place-${worst.number}[aria-current=true]`).waitFor();
          const [picture, place] = await Promise.all(
            ["#stage", `#place-${worst.number} h2`].map((id) => page.locator(id).boundingBox()),
          );
          assert.ok(picture && place && place.y >= 0 && place.y < height);
          assert.ok(
            place.x > picture.x + picture.width || place.y > picture.y + picture.height,
            "the picture covers it",
          );

          await page.evaluate(() => (location.hash += "&view=0_-80_3"));
          await page.waitForTimeout(300);
          assert.ok(!(await pins(page))[0].isSeen, "from the far side it is hidden");
        },
        { hasTouch: true },
      ));
  }

  it(`a place and its replay open by mouse, by touch and by keys, at ${width} px`, async () => {
    for (const use of WAYS) {
      /** @param {import("playwright-core").Page} page */
      const watch = async (page) => {
        const place = page.locator(".place:has(.cure)").first();
        await use(place.locator("h2 a"));
        await place.and(page.locator("[aria-current=true]")).waitFor();
        const find = place.locator("details:has(.cure)").first();
        await use(find.locator("summary"));
        await use(find.getByRole("link", { name: "Watch both" }));
        await page.locator("#legend").getByText("cured").waitFor();
      };
      await visit(browser, width, address, watch, { hasTouch: true });
    }
  });

  it(`it lists every find, and replays one beside its cure, at ${width} px`, () =>
    visit(browser, width, address, async (page) => {
      await page.locator("#legend").getByText("never reached").waitFor();
      assert.equal(await page.locator(".place details").count(), finds.length);
      assert.equal(await page.locator("summary :is(.cure, .note)").count(), finds.length, "each says if it is cured");
      assert.equal(await page.locator("u, s").count(), 0);

      const find = page.locator(".place details:has(.cure)").first();
      await find.locator("summary").click();
      await find.getByRole("link", { name: "Watch both" }).click();
      await page.locator("#legend").getByText("cured").waitFor();
      assert.equal((await pins(page)).length, 1);
      const [from, to] = await Promise.all(["min", "max"].map((end) => page.locator("#time").getAttribute(end)));
      assert.ok(
        Math.abs(Number(await page.locator("#time").inputValue()) - Number(from)) < 0.02 &&
          Number(to) - Number(from) <= 7.001,
      );
      const before = await page.locator("#stage").screenshot();
      await page.locator("#time").press("End");
      assert.ok(!before.equals(await page.locator("#stage").screenshot()));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

      await page.goBack();
      await page.locator("#legend").getByText("never reached").waitFor();
    }));
}
