// The viewer, against the command.

import assert from "node:assert/strict";
import { it } from "node:test";

import { shell } from "../../../report/browser/fixture.js";
import { addressHas, fingers, frames, inAddress, PHONE, says, screenshot, type, visit } from "./fixture.js";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {Record<string, string>} files
 */
async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
}

for (const [course, engine] of [
  ["cube-edges", "rapier"],
  ["planet-hop", "avian"],
]) {
  it(`gives the command's grades on ${course}, on ${engine}`, () => {
    const names = ["gravity-field", "raycast-normal", "down-ray", "pivot"];
    const flags = `--course ${course} --engine ${engine} --set character.speed=6 --controller ${names.join(" --controller ")}`;
    /** @type {{ results: { controller: string, grade: string }[] }} */
    const { results } = JSON.parse(shell(`gravlab ${flags} --format json`));
    assert.ok(new Set(results.map(({ grade }) => grade)).size > 1);
    const hash = `course=${course}&controller=${names.join("&controller=")}&engine=${engine}&set=character.speed%3D6`;
    return visit(
      `viewer.html#${hash}&t=1.50`,
      async (page) => {
        assert.deepEqual(
          (await says(page, course)).map((line) => line.replace(/ ×.*/, "")),
          results.map(({ controller, grade }) => `${controller} on ${course} (${engine}): ${grade}`),
        );
        await page.keyboard.press("Shift+ArrowRight");
        await page.waitForURL((address) => address.hash === `#${hash}&t=2.500`);
        await screenshot(page, course);
      },
      { viewport: engine === "avian" ? { width: 400, height: 760 } : { width: 1100, height: 700 } },
    );
  });
}

it("walks on a dropped model, runs a dropped course, and says what is wrong with a bad file", () =>
  visit("viewer.html#controller=gravity-field", async (page) => {
    await says(page, "cube-edges");
    const slab = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n";
    await drop(page, { "slab.obj": slab });
    await says(page, "on slab.obj (rapier): on model");
    await page.keyboard.down("Space");
    await says(page, "in the air");
    await page.keyboard.up("Space");
    await screenshot(page, "model");

    const course =
      "duration = 1\n[[planet]]\nshape = { kind = 'mesh', file = 'models/floor.obj' }\n[start]\nfeet = [0, 0, 0]";
    await drop(page, { "mine.toml": course });
    await says(page, "has not been dropped");
    await frames(page, 3);
    await screenshot(page, "error");
    await drop(page, { "mine.toml": course, "floor.obj": slab });
    await says(page, "gravity-field on mine (rapier): clean");
  }));

it("says what is wrong with an address", () =>
  visit("viewer.html#course=cube-egdes", (page) =>
    page.getByRole("alert").getByText("the nearest is `cube-edges`").waitFor(),
  ));

it("says so where a run differs from the report's", () =>
  visit("viewer.html#course=equator-lap&controller=pivot&graded=broken", (page) =>
    page.getByRole("alert").getByText("clean here, but the report has it as broken").waitFor(),
  ));

it("takes a tap, a pinch and a held finger as meant, on a phone", () =>
  visit(
    "viewer.html#course=cube-edges&t=1",
    async (page) => {
      await says(page, "hybrid");
      assert.equal(await page.locator("#stage").evaluate((canvas) => Reflect.get(canvas, "width")), 780);
      const touch = await fingers(page);
      await touch("touchStart", [300, 480]);
      await touch("touchEnd");
      await addressHas(page, "focus", /gravity-field/);
      await screenshot(page, "viewer-phone");

      // Firefox drops the second finger's move if the first's is cancelled.
      await page.evaluate(() =>
        addEventListener("pointermove", (event) => event.defaultPrevented && console.error("a move was cancelled")),
      );
      await touch("touchStart", [150, 300, 0], [250, 300, 1]);
      await touch("touchMove", [100, 300, 0], [300, 300, 1]);
      await touch("touchEnd");
      await addressHas(page, "orbit", /,4\.\d+$/);

      const pinched = inAddress(page, "orbit");
      await touch("touchStart", [150, 300]);
      await touch("touchMove", [200, 300]);
      await page.waitForURL(() => inAddress(page, "orbit") !== pinched);
      const held = inAddress(page, "orbit");
      await frames(page, 6).then(() => page.waitForTimeout(400));
      assert.equal(inAddress(page, "orbit"), held);
      await touch("touchEnd");

      // The list of courses opens over the panes.
      await page.touchscreen.tap(
        60,
        (await page
          .locator("#stage")
          .boundingBox()
          .then((box) => box?.y ?? 0)) + 10,
      );
      await frames(page, 4);
      await touch("touchStart", [60, 400]);
      await touch("touchMove", [80, 250]);
      await page.waitForTimeout(400);
      assert.equal(inAddress(page, "orbit"), held);
    },
    PHONE,
  ));

it("zooms, closes an error and reaches the side panel by keys alone", () =>
  visit("viewer.html#controller=pivot&t=0", async (page) => {
    await says(page, "pivot");
    await page.keyboard.press("z", { delay: 600 });
    await addressHas(page, "orbit", /,[1-7]\.\d+$/);
    await type(page, "k");
    await says(page, "nothing has been played");
    await type(page, "Escape");
    assert.equal((await says(page, "pivot")).length, 1);

    // Past the eight controls of the top bar, to the first contestant.
    await type(page, ...Array(9).fill("PageDown"), "Enter");
    await says(page, "raycast-normal on cube-edges");
    await screenshot(page, "viewer-keys");
    const orbit = inAddress(page, "orbit");
    await type(page, "z", "q").then(() => page.waitForTimeout(400));
    assert.equal(inAddress(page, "orbit"), orbit, "the keys are the control's");
    await type(page, "Escape", "v");
    await says(page, "(avian)");
  }));
