// The viewer, against the command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import { shell } from "../../../report/browser/fixture.js";
import { fingers, frames, PHONE, point, says, screenshot, SETUPS, type, visit } from "./fixture.js";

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

/** @type {(page: Page, key: string) => string | null} */
const inAddress = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
/** @type {(page: Page, key: string, value: RegExp) => Promise<void>} */
const addressHas = (page, key, value) => page.waitForURL(() => value.test(inAddress(page, key) ?? ""));

it("says so where a run differs from the report's", () =>
  visit("viewer.html#course=equator-lap&controller=pivot&graded=broken", (page) =>
    page.getByRole("alert").getByText("clean here, but the report has it as broken").waitFor(),
  ));

it("goes to the moment that the pane names, and shares the whole view", () =>
  visit("viewer.html#course=cube-edges&set=params.size%3D9&t=0", async (page) => {
    const [{ reasons }] = JSON.parse(shell("gravlab run hybrid cube-edges --set params.size=9 --format json")).results;
    await says(page, "hybrid");
    await type(page, "c", "c", "f", "g", "1", "q");
    await addressHas(page, "orbit", /,/);
    const named = Number(
      /([\d.]+) s/.exec(reasons.find((/** @type {string} */ each) => each.includes("through")))?.[1],
    );
    assert.ok(Math.abs(Number(inAddress(page, "t")) - named) < 0.01);
    assert.deepEqual(
      ["focus", "layout", "overlays"].map((key) => inAddress(page, key)),
      ["hybrid", "ghosts", "ups,queries"],
    );

    const shared = page.url();
    await page.reload();
    await says(page, "hybrid");
    await page.waitForTimeout(1500);
    assert.equal(page.url(), shared);
    await screenshot(page, "shared");

    // The course before has no such parameter.
    await page.keyboard.press("b");
    await addressHas(page, "course", /^(?!cube-edges)/);
    assert.equal(inAddress(page, "orbit"), null);
    await page.reload();
    await says(page, "hybrid");
  }));

it("does not share an edited copy of a course as the built-in one", () =>
  visit("viewer.html#controller=pivot", async (page) => {
    await says(page, "cube-edges");
    const copy = readFileSync(new URL("../../../course/courses/equator-lap.toml", import.meta.url), "utf8");
    await drop(page, { "equator-lap.toml": `${copy}\n# Mine.` });
    await page.getByRole("alert").getByText("A link cannot carry your file").waitFor();
    await addressHas(page, "course", /^$/);
  }));

it("saves its settings under a new name each time, and opens them", () =>
  visit("viewer.html#controller=pivot&set=character.speed%3D7", async (page) => {
    await says(page, "pivot");
    const save = async () => (await Promise.all([page.waitForEvent("download"), page.keyboard.press("l")]))[0];
    const [first, second] = [await save(), await save()];
    assert.deepEqual(
      [first, second].map((each) => each.suggestedFilename()),
      ["settings-1.toml", "settings-2.toml"],
    );
    await drop(page, { "settings-2.toml": readFileSync(await second.path(), "utf8").replace("7", "9") });
    await addressHas(page, "set", /speed=9/);
  }));

it("walks a dropped model with a technique that suits it, and judges a real walk of it", () =>
  visit("viewer.html#controller=pivot", async (page) => {
    await says(page, "pivot");
    // A long bar, on whose ends one that takes down from the centre lies nearly flat.
    const corners = [-20, 20].flatMap((x) => [-3, 3].flatMap((y) => [-3, 3].map((z) => `v ${x} ${y} ${z}\n`)));
    await drop(page, {
      "bar.obj": `${corners.join("")}f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n`,
    });
    await addressHas(page, "focus", /gravity-field/);
    await page.keyboard.press("p");
    assert.match((await says(page, "gravity-field on bar.obj (rapier): clean"))[0], /pivot .*: (rough|broken)/);
  }));

it("brings back a player who has walked off the level", () =>
  visit("viewer.html#controller=gravity-field", async (page) => {
    await says(page, "gravity-field");
    await drop(page, { "floor.obj": "v -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n" });
    await says(page, "on model");
    await page.keyboard.down("w");
    await says(page, "back at the start");
  }));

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

/** Where the third of four panes is, and the button that goes to a failure, by the window's width. */
const PLACES = new Map([
  [390, { pane: [100, -220], failure: [104, -103] }],
  [667, { pane: [416, 170], failure: [330, -12] }],
  [1280, { pane: [540, -280], failure: [726, -138] }],
]);

for (const { name, input, options } of SETUPS) {
  it(`focuses a pane and goes to its failure ${name}`, () =>
    visit(
      "viewer.html#course=cube-edges&t=0",
      async (page) => {
        const [{ reasons }] = JSON.parse(shell("gravlab run hybrid cube-edges --format json")).results;
        const named = /through.* ([\d.]+) s/.exec(
          reasons.find((/** @type {string} */ each) => each.includes("through")),
        );
        const { pane, failure } = PLACES.get(options.viewport.width) ?? assert.fail();
        await says(page, "hybrid").then(() => frames(page, 4));
        await (input === "keys" ? type(page, "c", "c") : point(page, input, pane));
        await addressHas(page, "focus", /hybrid/);
        await (input === "keys" ? type(page, "f") : point(page, input, failure));
        await page.waitForURL(() => Math.abs(Number(inAddress(page, "t")) - Number(named?.[1])) < 0.01);
      },
      options,
    ));
}

it("zooms, closes an error and reaches the side panel by keys alone", () =>
  visit("viewer.html#controller=pivot&t=0", async (page) => {
    await says(page, "pivot");
    await type(page, "z");
    await addressHas(page, "orbit", /,[1-7]\.\d+$/);
    await type(page, "k");
    await says(page, "nothing has been played");
    await type(page, "Escape");
    assert.equal((await says(page, "pivot")).length, 1);

    // Past the eight controls of the top bar, to the first contestant.
    await type(page, ...Array(9).fill("PageDown"), "Enter");
    await says(page, "raycast-normal on cube-edges");
    await screenshot(page, "viewer-keys");
    await type(page, "Escape", "v");
    await says(page, "(avian)");
  }));
