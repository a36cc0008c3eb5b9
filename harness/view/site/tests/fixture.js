// What the site's tests share. SITE names the built folder, and SHOTS a folder to keep screenshots in.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after } from "node:test";

import { launch, SIZES, WAYS } from "../../../report/browser/fixture.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const SITE = process.env.SITE ?? "site";
/** WebGL in software is slow, ms. */
const PATIENCE = 90_000;

// The server that the manual names, on any free port.
const server = spawn("python3", ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", SITE], {
  stdio: ["ignore", "pipe", "ignore"],
});
const origin = `http://127.0.0.1:${/port (\d+)/.exec(String(await once(server.stdout, "data")))?.[1]}/`;
// The system's OpenGL. Mesa's, in software, is two to four times as fast here as Chromium's own.
export const browser = await launch(["--enable-gpu", "--use-angle=gl-egl", "--ignore-gpu-blocklist"]);
after(async () => {
  server.kill();
  await browser.close();
});

/**
 * Lends a page, which must make no error and fetch nothing from elsewhere.
 * @param {string} path
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} options
 * @param {() => void} [first] Runs in the page before its own scripts.
 */
export async function visit(path, use, options = {}, first) {
  const context = await browser.newContext({ viewport: { width: 800, height: 560 }, ...options });
  try {
    context.setDefaultTimeout(PATIENCE);
    if (first) await context.addInitScript(first);
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(data|blob):/.test(request.url()) || request.url().startsWith(origin) || faults.push(request.url()),
    );
    await page.goto(origin + path);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/**
 * Waits until the program says this, and returns all that it says.
 * @param {Page} page
 * @param {string | RegExp} words
 * @returns {Promise<string[]>}
 */
export async function says(page, words) {
  await page
    .locator("#status")
    .filter({ hasText: words })
    .or(page.locator("#failure:visible"))
    .first()
    .waitFor({ state: "attached" });
  assert.equal(await page.locator("#cause").textContent(), "");
  return ((await page.locator("#status").textContent()) ?? "").split("\n");
}

/** @type {(page: Page, key: string) => string | null} */
export const inAddress = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
/** @type {(page: Page, key: string, value: RegExp) => Promise<void>} */
export const addressHas = (page, key, value) => page.waitForURL(() => value.test(inAddress(page, key) ?? ""));

/** Chromium's emulation of one. */
export const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/**
 * Gives a function that sends a touch, with every finger that is down, and waits for the program to see it.
 * @param {Page} page
 * @returns {Promise<(type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) => Promise<void>>}
 */
export async function fingers(page) {
  const screen = await page.context().newCDPSession(page);
  return async (type, ...points) => {
    await screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y, id = 0]) => ({ x, y, id })),
    });
    await frames(page, 2);
  };
}

/**
 * Presses keys, and lets the program see each.
 * @param {Page} page
 * @param {string[]} keys
 */
export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key).then(() => frames(page, 2));
}

/** @typedef {"mouse" | "touch" | "keys"} Input */

/**
 * Where a place on the canvas is on the page. A negative `y` counts from the bottom.
 * @param {Page} page
 * @param {number[]} place
 * @returns {Promise<[number, number]>}
 */
export async function onPage(page, [x, y]) {
  const { y: top, height } = (await page.locator("#stage").boundingBox()) ?? assert.fail();
  return [x, top + (y < 0 ? height + y : y)];
}

/**
 * Presses a control's key, or clicks or taps its place on the canvas.
 * @param {Page} page
 * @param {Input} input
 * @param {string} key
 * @param {number[]} place
 */
export async function press(page, input, key, place) {
  if (input === "keys") return type(page, key);
  const [x, y] = await onPage(page, place);
  if (input === "mouse") await page.mouse.move(x, y).then(() => frames(page, 1));
  await (input === "mouse" ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));
  await frames(page, 2);
}

/** Each size of screen with each way of using it. Fewer pixels keep the layout, and are quicker to draw. */
export const SETUPS = SIZES.flatMap((viewport) =>
  /** @type {Input[]} */ (["mouse", "touch", "keys"]).map((input, index) => ({
    name: `by ${input} at ${viewport.width} px`,
    input,
    use: WAYS[index],
    options: { viewport, hasTouch: input === "touch", deviceScaleFactor: 0.5 },
  })),
);

/**
 * Waits for some frames to be drawn.
 * @param {Page} page
 * @param {number} count
 */
export async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/**
 * @param {Page} page
 * @param {string} name
 * @returns {Promise<Buffer>}
 */
export function screenshot(page, name) {
  return page.screenshot({ path: process.env.SHOTS && join(process.env.SHOTS, `${name}.png`) });
}
