// The viewer's main tasks, at each size of screen, by mouse, by touch and by keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import { shell } from "../../../report/browser/fixture.js";
import {
  addressHas,
  fingers,
  frames,
  inAddress,
  onPage,
  press,
  says,
  screenshot,
  SETUPS,
  type,
  visit,
} from "./fixture.js";

/** @import { Page } from "playwright-core" */
/** @import { Input } from "./fixture.js" */

/** Where the controls are on the canvas, by the window's width. `pane` is the third of four. */
const PLACES = new Map([
  [
    390,
    {
      pane: [100, -220],
      failure: [104, -103],
      ghosts: [189, 32],
      course: [31, 32],
      settings: [319, 32],
      save: [50, -155],
    },
  ],
  [
    667,
    {
      pane: [416, 170],
      failure: [330, -12],
      ghosts: [524, 11],
      course: [365, 11],
      settings: [35, 32],
      save: [50, -41],
    },
  ],
  [
    1280,
    { pane: [540, -280], failure: [726, -138], ghosts: [564, 11], course: [405, 11], settings: null, save: [50, -13] },
  ],
]);
const [LIST_OF_COURSES, FIRST_COURSE] = [
  [60, 11],
  [60, 36],
];

/** A long bar, on whose ends one that takes down from the centre lies nearly flat. */
const CORNERS = [-20, 20].flatMap((x) => [-3, 3].flatMap((y) => [-3, 3].map((z) => `v ${x} ${y} ${z}\n`)));
const BAR = `${CORNERS.join("")}f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n`;
const FLOOR = "v -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n";
const LAP = readFileSync(new URL("../../../course/courses/equator-lap.toml", import.meta.url), "utf8");

/** @type {{ reasons: string[] }[]} */
const [{ reasons }] = JSON.parse(shell("gravlab run hybrid cube-edges --set params.size=9 --format json")).results;
const WENT_THROUGH = Number(/went through.* ([\d.]+) s/.exec(reasons.join("\n"))?.[1]);

/**
 * Drags from a place on the canvas, and gives a function that lets go.
 * @param {Page} page
 * @param {Input} input
 * @param {number[]} place
 * @param {number[]} by
 * @returns {Promise<() => Promise<void>>}
 */
async function drag(page, input, place, [right, down]) {
  const [x, y] = await onPage(page, place);
  if (input === "touch") {
    const touch = await fingers(page);
    await touch("touchStart", [x, y]);
    await touch("touchMove", [x + right, y + down]);
    return () => touch("touchEnd");
  }
  await page.mouse.move(x, y).then(() => frames(page, 1));
  await page.mouse.down().then(() => frames(page, 1));
  await page.mouse.move(x + right, y + down).then(() => frames(page, 2));
  return () => page.mouse.up();
}

/**
 * Scrolls the side panel to its end.
 * @param {Page} page
 * @param {Input} input
 * @param {number[]} place
 */
async function scroll(page, input, place) {
  if (input === "mouse") {
    await page.mouse.move(...(await onPage(page, place))).then(() => page.mouse.wheel(0, 3000));
  } else {
    for (let swipe = 0; swipe < 4; swipe++) await (await drag(page, input, place, [0, -250]))();
  }
  await frames(page, 6);
}

for (const { name, input, use, options } of SETUPS) {
  const places = PLACES.get(options.viewport.width) ?? assert.fail();

  /** @type {(page: Page, name: string, text: string) => Promise<void>} */
  const open = async (page, name, text) => {
    const control = page.locator(input === "keys" ? "#files" : "nav label");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), use(control)]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  };

  it(`opens from the report at the same moment and with the same grade, ${name}`, () =>
    visit(
      "report/index.html#course=planet-hop&controller=hybrid&engine=avian&t=1",
      async (page) => {
        const grade = /clean|rough|broken/.exec(await page.locator("#engines [aria-pressed=true]").innerText());
        await use(page.getByRole("link", { name: "Open this run live" }));
        assert.match((await says(page, "hybrid")).join(), RegExp(`^hybrid on planet-hop \\(avian\\): ${grade}[^,]*$`));
        assert.equal(Number(inAddress(page, "t")), 1);
      },
      { ...options, reducedMotion: "reduce" },
    ));

  it(`goes to the moment that a pane names, and shares the whole view, ${name}`, () =>
    visit(
      "viewer.html#course=cube-edges&set=params.size%3D9&overlays=ups&t=0",
      async (page) => {
        await says(page, "hybrid").then(() => frames(page, 3));
        await (input === "keys" ? type(page, "c", "c") : press(page, input, "", places.pane));
        await addressHas(page, "focus", /hybrid/);
        await press(page, input, "f", places.failure);
        await press(page, input, "g", places.ghosts);
        await (input === "keys" ? type(page, "1", "q") : (await drag(page, input, places.pane, [40, 0]))());
        await addressHas(page, "orbit", /,/);
        assert.ok(Math.abs(Number(inAddress(page, "t")) - WENT_THROUGH) < 0.01);
        assert.deepEqual(
          ["focus", "layout", "overlays"].map((key) => inAddress(page, key)),
          ["hybrid", "ghosts", input === "keys" ? "trails,ups" : "ups"],
        );

        const shared = page.url();
        await page.reload();
        await says(page, "hybrid").then(() => page.waitForTimeout(1500));
        assert.equal(page.url(), shared);
        await screenshot(page, `shared ${name}`);

        // The other course has no such parameter.
        await press(page, input, "b", LIST_OF_COURSES);
        if (input !== "keys") await press(page, input, "", FIRST_COURSE);
        await addressHas(page, "course", /^(?!cube-edges)/);
        assert.equal(inAddress(page, "orbit"), null);
        await page.reload();
        await says(page, "hybrid");
      },
      options,
    ));

  it(`saves its settings under a new name each time, and opens them, ${name}`, () =>
    visit(
      "viewer.html#controller=pivot&set=character.speed%3D7&t=0",
      async (page) => {
        await says(page, "pivot").then(() => frames(page, 3));
        if (input !== "keys" && places.settings) await press(page, input, "", places.settings);
        const save = async () => {
          // The notice of the first save makes the panel lower.
          if (input !== "keys") await scroll(page, input, places.save);
          await screenshot(page, `settings ${name}`);
          return (await Promise.all([page.waitForEvent("download"), press(page, input, "l", places.save)]))[0];
        };
        const [first, second] = [await save(), await save()];
        assert.deepEqual(
          [first, second].map((each) => each.suggestedFilename()),
          ["settings-1.toml", "settings-2.toml"],
        );
        assert.equal(inAddress(page, "orbit"), null, "scrolling leaves the cameras alone");
        await open(page, "settings-2.toml", readFileSync(await second.path(), "utf8").replace("7", "9"));
        await addressHas(page, "set", /speed=9/);
      },
      options,
    ));

  it(`opens the user's files, judges a real walk of a model, and brings back who falls off, ${name}`, () =>
    visit(
      "viewer.html#controller=pivot&t=0",
      async (page) => {
        await says(page, "pivot");
        await open(page, "bar.obj", BAR);
        await addressHas(page, "focus", /gravity-field/);
        await press(page, input, "p", places.course);
        assert.match((await says(page, "gravity-field on bar.obj (rapier): clean"))[0], /pivot .*: (rough|broken)/);

        await open(page, "floor.obj", FLOOR);
        await says(page, "floor.obj (rapier): on model");
        await (input === "touch"
          ? drag(page, input, [options.viewport.width < 1000 ? 100 : 400, 115], [0, -60])
          : page.keyboard.down("w"));
        await says(page, "back at the start");
      },
      options,
    ));

  it(`does not share an edited copy of a course as the built-in one, ${name}`, () =>
    visit(
      "viewer.html#controller=pivot&t=0",
      async (page) => {
        await says(page, "pivot");
        await open(page, "equator-lap.toml", `${LAP}\n# Mine.`);
        await page.getByRole("alert").getByText("A link cannot carry your file").waitFor();
        await page.waitForURL(() => inAddress(page, "course") === null);
      },
      options,
    ));
}
