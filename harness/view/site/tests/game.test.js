// The game, played by real key presses, fingers and a gamepad.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { PNG } from "pngjs";

import { fingers, frames, PHONE, press, says, screenshot, SETUPS, SITE, visit } from "./fixture.js";

/** @import { Page } from "playwright-core" */

/** From the middle of the first planet to the middle of the hero that stands on it, m. */
const STANDING = 11 + 1.5 / 2;

/**
 * @param {Page} page
 * @returns {Promise<number[]>}
 */
async function place(page) {
  return ((await page.locator("#status").getAttribute("data-place")) ?? "").split(",").map(Number);
}

/**
 * Does something, and waits for a frame in which the hero's place is as wanted. A jump may last only three.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @param {(place: number[]) => boolean} holds
 */
async function until(page, act, holds) {
  const seen = await page.locator("#status").evaluateHandle((status) => {
    /** @type {number[][]} */
    const places = [];
    const note = () => places.push((status.getAttribute("data-place") ?? "").split(",").map(Number));
    new MutationObserver(note).observe(status, { attributeFilter: ["data-place"] });
    return places;
  });
  await act();
  for (let places = await seen.jsonValue(); !places.some(holds); places = await seen.jsonValue()) {
    assert.ok(places.length < 40, `it is still at ${places.at(-1)}`);
    await frames(page, 1);
  }
}

/** @type {(place: number[]) => boolean} */
const isHigh = (place) => Math.hypot(...place) > STANDING + 1.5;

it("is at most 10 MB, as the viewer is", () => {
  for (const name of ["game", "viewer"]) {
    assert.ok(statSync(join(SITE, `${name}.bin`)).size + statSync(join(SITE, `${name}.js`)).size <= 10e6, name);
  }
});

it("walks, jumps and swaps technique by the keyboard", () =>
  visit("index.html", async (page) => {
    await says(page, "Meadow, by gravity-field");
    await until(
      page,
      () => page.keyboard.down("w"),
      ([, , z]) => z < -2,
    );
    await page.keyboard.up("w");
    assert.ok(Math.abs(Math.hypot(...(await place(page))) - STANDING) < 0.05, "it keeps to the ground");
    await until(page, () => page.keyboard.down("Space"), isHigh);
    await page.keyboard.up("Space");
    await page.keyboard.press("t");
    await says(page, "by raycast-normal");
    await until(
      page,
      () => page.keyboard.press("r"),
      ([x, , z]) => Math.hypot(x, z) < 0.1,
    );

    const { data } = PNG.sync.read(await screenshot(page, "keyboard"));
    const grass = data.filter(
      (red, index) => index % 4 === 0 && data[index + 1] > 1.3 * Math.max(red, data[index + 2]),
    );
    assert.ok(grass.length > data.length / 4 / 10, "the planet is drawn");
  }));

it("walks and jumps by touch, on a phone", () =>
  visit(
    "index.html",
    async (page) => {
      await says(page, "Meadow");
      const screen = await page.context().newCDPSession(page);
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 450 }] });
      await frames(page, 2);
      await until(
        page,
        () => screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 160, y: 450 }] }),
        ([x]) => x > 2,
      );
      await screenshot(page, "phone");
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await frames(page, 2);
      await until(
        page,
        () => screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 336, y: 696 }] }),
        isHigh,
      );
    },
    { viewport: { width: 400, height: 760 }, hasTouch: true },
  ));

it("walks by a gamepad", () =>
  visit(
    "index.html",
    async (page) => {
      await says(page, "Meadow");
      await frames(page, 3);
      await until(
        page,
        () => page.evaluate(() => Object.assign(navigator.getGamepads()[0] ?? {}, { axes: [-1, 0, 0, 0] })),
        ([x]) => x < -2,
      );
    },
    {},
    () => {
      const released = { pressed: false, touched: false, value: 0 };
      const buttons = Array(17).fill(released);
      const own = {
        id: "pad",
        index: 0,
        connected: true,
        mapping: "standard",
        timestamp: 0,
        axes: [0, 0, 0, 0],
        buttons,
      };
      const pad = Object.create(Gamepad.prototype);
      for (const [key, value] of Object.entries(own)) Object.defineProperty(pad, key, { value, writable: true });
      navigator.getGamepads = () => [pad];
    },
  ));

it("says what is missing in a browser with no WebGL 2", () =>
  visit(
    "index.html",
    (page) => page.getByRole("alert").getByText("needs WebGL 2").waitFor(),
    {},
    () => {
      HTMLCanvasElement.prototype.getContext = () => null;
    },
  ));

for (const viewport of [PHONE.viewport, { width: 667, height: 325 }]) {
  it(`takes a tap on a button while the stick is held, at ${viewport.width} px`, () =>
    visit(
      "index.html",
      async (page) => {
        await says(page, "Meadow");
        await frames(page, 4);
        await screenshot(page, `game-${viewport.width}`);
        const [touch, top] = [await fingers(page), (await page.locator("#stage").boundingBox())?.y ?? 0];
        const stick = [70, viewport.height - 70, 0];
        await touch("touchStart", stick);
        await touch("touchStart", stick, [70, top + 26, 1]);
        await says(page, "by raycast-normal.");
      },
      { ...PHONE, viewport },
    ));
}

/** Where the button for each key is, in each layout. */
const BUTTONS = {
  touch: { g: [28, 26], t: [70, 26], r: [190, 26], n: [245, 26] },
  small: { g: [28, 26], t: [70, 26], r: [220, 26], n: [290, 26] },
  wide: { g: [36, -64], t: [82, -64], r: [245, -64], n: [315, -64] },
};

for (const { name, input, use, options } of SETUPS) {
  const buttons = BUTTONS[input === "touch" ? input : options.viewport.width < 1000 ? "small" : "wide"];
  /** @type {(page: Page, key: keyof typeof buttons) => Promise<void>} */
  const order = (page, key) => press(page, input, key, buttons[key]);

  it(`steps the technique both ways, takes it to the next planet, and keeps the player's place, ${name}`, () =>
    visit(
      "index.html",
      async (page) => {
        await says(page, "Meadow").then(() => frames(page, 4));
        await page.keyboard.down("w");
        await says(page, /Coins: [1-9]/);
        await page.keyboard.up("w");
        await order(page, "t").then(() => says(page, "by raycast-normal."));
        await order(page, "g").then(() => says(page, "by gravity-field."));
        await order(page, "g").then(() => says(page, "by wall-jump+mover"));
        for (let step = 0; step < 8; step++) await order(page, "t");
        await order(page, "n");
        const [before] = await says(page, "Cube, by pivot.");
        const colour = await page.locator("#status").getAttribute("data-colour");
        await order(page, "r").then(() => says(page, "as you asked"));
        await frames(page, 10);
        assert.ok((await place(page))[2] < -45, "it is still on the cube");
        await screenshot(page, `game ${name}`);

        await use(page.getByRole("link", { name: "Report" }));
        await page.locator("#ship").waitFor();
        const contestants = await page.evaluate(async () => (await import("#report/data.js")).data.contestants);
        const hex = colour?.split(",").map((part) => Number(part).toString(16).padStart(2, "0"));
        assert.equal(
          contestants.find((/** @type {Contestant} */ { name }) => name === "pivot")?.colour,
          `#${hex?.join("")}`,
        );
        await use(page.getByRole("link", { name: "Play", exact: true }));
        assert.deepEqual(await says(page, "Cube"), [before]);
      },
      options,
    ));

  it(`starts a new round after the last star, ${name}`, () =>
    visit(
      "index.html#area=fortress&autoplay",
      async (page) => {
        /** @type {(words: string) => Promise<number>} */
        const coinsAt = async (words) => Number(/Coins: (\d+)/.exec((await says(page, words))[0])?.[1]);
        const won = await coinsAt("You got the grand star");
        await screenshot(page, `won ${name}`);
        // The scripted player sets off at once, so it soon has coins again.
        const [, anew] = await Promise.all([order(page, "n"), coinsAt("Follow the coins")]);
        assert.ok(anew < won);
      },
      options,
    ));
}

for (const { options } of SETUPS.filter(({ input }) => input === "keys")) {
  it(`says when a task is done, at ${options.viewport.width} px`, () =>
    visit("index.html#area=cube&autoplay", (page) => says(page, "Done: the gem is free").then(), options));
}
