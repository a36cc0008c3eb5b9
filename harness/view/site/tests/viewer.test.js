// The viewer, against the command.

import assert from "node:assert/strict";
import { it } from "node:test";

import { shell } from "../../../report/browser/fixture.js";
import { frames, says, screenshot, visit } from "./fixture.js";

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
        await page.waitForURL((address) => address.hash === `#${hash}&t=2.50`);
        await screenshot(page, course);
      },
      { viewport: engine === "avian" ? { width: 400, height: 760 } : { width: 1100, height: 700 } },
    );
  });
}

it("is linked to from the report, at the same moment", () =>
  visit(
    "report/index.html#course=planet-hop&controller=hybrid&engine=avian&t=1",
    async (page) => {
      await page.getByRole("link", { name: "Open this run live" }).click();
      assert.match((await says(page, "hybrid")).join(), /^hybrid on planet-hop \(avian\): \w+[^,]*$/);
      assert.equal(Number(new URLSearchParams(new URL(page.url()).hash).get("t")), 1);
    },
    { reducedMotion: "reduce" },
  ));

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
