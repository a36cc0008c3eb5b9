// What every page of the site has.

import assert from "node:assert/strict";
import { it } from "node:test";

import { SIZES, WAYS } from "../../../report/browser/fixture.js";
import { frames, says, screenshot, visit } from "./fixture.js";

for (const viewport of SIZES) {
  it(`every page has the same bar, and fits, at ${viewport.width} px`, () =>
    visit(
      "report/index.html",
      async (page) => {
        const bar = () => page.locator("nav :is(a, span)").allInnerTexts();
        const [first, links] = [await bar(), await page.locator("nav a").allInnerTexts()];
        assert.equal(links.length, 5);
        for (const [index, name] of links.entries()) {
          await WAYS[index % WAYS.length](page.locator("nav").getByRole("link", { name, exact: true }));
          await page.locator("nav [aria-current]").getByText(name).waitFor();
          await page.locator("#loading").waitFor({ state: "hidden" });
          await frames(page, 8);
          assert.deepEqual(await bar(), first);
          assert.equal(await page.locator("#notice:visible, #failure:visible").count(), 0);
          assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
          await screenshot(page, `${name}-${viewport.width}`);
        }
      },
      { viewport, hasTouch: true },
    ));
}

for (const path of ["index.html", "viewer.html"]) {
  it(`${path} leaves the browser its keys, and says when its graphics are lost`, () =>
    visit(path, async (page) => {
      const before = await says(page, "gravity-field");
      const cancelled = await page.evaluateHandle(() => {
        /** @type {KeyboardEvent[]} */
        const events = [];
        addEventListener("keydown", (event) => events.push(event), { capture: true });
        return events;
      });
      await page.keyboard.press("Shift+Tab");
      assert.notEqual(await page.evaluate(() => document.activeElement?.id), "stage");
      await page.focus("#stage");
      for (const key of ["Control+v", "Control+l", "Control+t", "F6"]) await page.keyboard.press(key);
      await frames(page, 4);
      assert.deepEqual(
        await cancelled.evaluate((all) => all.filter((each) => each.defaultPrevented && each.key !== "Shift").length),
        0,
      );
      assert.deepEqual(await says(page, "gravity-field"), before);

      await page.dispatchEvent("#stage", "webglcontextlost");
      await page.getByRole("alert").getByText("taken away this page's graphics").waitFor();
    }));

  it(`${path} says when its download stalls`, () =>
    visit(
      path,
      (page) => page.getByRole("alert").getByText("has stalled").waitFor(),
      {},
      () => {
        window.fetch = () => new Promise(() => {});
      },
    ));
}

for (const [path, words] of [
  ["index.html#area=hils", "“hils”"],
  ["index.html#aera=hills", "“aera”"],
  ["viewer.html#cuorse=teleport", "“cuorse”"],
  ["doctor/index.html#place=99", "the place “99”"],
]) {
  it(`${path} gets a message`, () => visit(path, (page) => page.getByRole("alert").getByText(words).waitFor()));
}
