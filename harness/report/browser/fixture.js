// What the browser tests share. GRAVLAB names the command, and CHROMIUM the browser if it is not `chromium`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

export const GRAVLAB = process.env.GRAVLAB ?? "gravlab";
/** A phone held upright, one on its side, and a desktop. */
const HEIGHTS = new Map([
  [390, 720],
  [667, 325],
  [1280, 800],
]);
export const WIDTHS = [390, 1280];
export const SIZES = [...HEIGHTS].map(([width, height]) => ({ width, height }));

/** The ways to use a link, a button or a tick box, in a context that has touch. */
export const WAYS = /** @type {((control: Locator) => Promise<void>)[]} */ ([
  (control) => control.click(),
  (control) => control.tap(),
  async (control) => control.press((await control.getAttribute("type")) === "checkbox" ? "Space" : "Enter"),
]);

/** Where commands run. It goes when the program ends. */
export const folder = mkdtempSync(join(tmpdir(), "gravlab-browser-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/**
 * Runs a command line as a shell reads it, and returns what it prints on either stream.
 * @param {string} line It starts with `gravlab` or `gravlab-view`.
 * @returns {string}
 */
export function shell(line) {
  const command = line.replace(/^gravlab/, '"$GRAVLAB"');
  const env = { ...process.env, GRAVLAB };
  return execFileSync("sh", ["-c", `${command} 2>&1`], { cwd: folder, env, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/**
 * Writes a report, and returns its address.
 * @param {string} name
 * @param {string} flags
 * @returns {string}
 */
export function report(name, flags) {
  shell(`gravlab ${flags} --out ${name}`);
  return pathToFileURL(join(folder, name, "index.html")).href;
}

/**
 * @param {string[]} args By default, Chromium draws WebGL in its own software where there is no graphics card.
 * @returns {Promise<Browser>}
 */
export function launch(args = ["--enable-unsafe-swiftshader"]) {
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}

/**
 * Lends a page, which must make no error and fetch nothing. Replays wait to be played unless `options` say otherwise.
 * @param {Browser} browser
 * @param {number} width
 * @param {string} address
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} options
 */
export async function visit(browser, width, address, use, options = {}) {
  const viewport = { width, height: HEIGHTS.get(width) ?? 800 };
  const context = await browser.newContext({ viewport, reducedMotion: "reduce", hasTouch: width < 1000, ...options });
  try {
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
    await page.goto(address);
    await page.locator("#matrix thead, #doctor").waitFor();
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/**
 * Waits until the result that the address names has been drawn.
 * @param {Page} page
 * @param {string} title
 */
export async function opened(page, title) {
  await page.locator("dialog[open][aria-busy='false'] #title").getByText(title, { exact: true }).waitFor();
}

/**
 * Opens a result by its address, as a link would.
 * @param {Page} page
 * @param {string} controller
 * @param {string} course
 * @param {string} more Further keys.
 */
export async function follow(page, controller, course, more = "") {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.hash = hash;
      }),
    `${new URLSearchParams({ course, controller })}&${more}`,
  );
  await opened(page, `${controller} on ${course}`);
}

/**
 * Where the replay has each contestant.
 * @param {Page} page
 * @returns {Promise<number[][]>}
 */
export async function places(page) {
  return (await page.locator("#places data").allTextContents()).map((text) => text.split(",").map(Number));
}

/**
 * @param {number[]} a
 * @param {number[]} b
 * @returns {number}
 */
export function apart(a, b) {
  return Math.hypot(...a.map((part, index) => part - b[index]));
}
