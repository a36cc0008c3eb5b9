// The page that `gravlab explore` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, launch, shell, visit, WIDTHS } from "./fixture.js";

const browser = await launch();
after(() => browser.close());

const CUBE = `duration = 1\nstart.feet = [0, 4, 0]\n[[planet]]\nname = "<s>"\nshape = { kind = "box", size = [8, 8, 8] }`;
writeFileSync(join(folder, "<u>.toml"), CUBE);
const { finds } = JSON.parse(shell("gravlab explore '<u>.toml' --controller down-ray --walkers 3 --format json"));
const address = pathToFileURL(join(folder, "gravlab-finds/index.html")).href;

for (const width of WIDTHS) {
  it(`it lists every find, and replays one beside its cure, at ${width} px`, () =>
    visit(browser, width, address, async (page) => {
      await page.locator("#legend").getByText("never reached").waitFor();
      assert.equal(await page.locator(".place details").count(), finds.length);
      assert.equal(await page.locator("u, s").count(), 0);

      const find = page.locator(".place details:has(.cure)").first();
      await find.locator("summary").click();
      await find.getByRole("link", { name: "Watch both" }).click();
      await page.locator("#legend").getByText("cured").waitFor();
      const before = await page.locator("#stage").screenshot();
      await page.locator("#time").press("End");
      assert.ok(!before.equals(await page.locator("#stage").screenshot()));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

      await page.goBack();
      await page.locator("#legend").getByText("never reached").waitFor();
    }));
}
