// The table and its filters.

import assert from "node:assert/strict";

import { opened, shell } from "./fixture.js";

/** @import { Page } from "playwright-core" */
/** @import { Test } from "./report.test.js" */

/** @type {(page: Page) => Promise<string[]>} */
const courses = (page) => page.locator("#matrix .course th").allInnerTexts();

/** @type {(page: Page) => Promise<string | null | undefined>} */
const focused = (page) => page.evaluate(() => document.activeElement?.getAttribute("data-key"));

/** @param {Test} test */
export function gridTests(test) {
  test("a need counts the courses that --need does, and so does the last row", async (page) => {
    await page.selectOption("#contestant", "raycast-normal");
    const amongTheRest = await page.locator("#matrix [data-key$=' in jumps']").first().innerText();
    await page.selectOption("#need", "jumps");
    /** @type {{ course: string, grade: string }[]} */
    const results = JSON.parse(shell("gravlab --need jumps --controller raycast-normal --format json")).results;
    const names = [...new Set(results.map(({ course }) => course))];
    const clean = names.filter((name) => results.every(({ course, grade }) => course !== name || grade === "clean"));
    assert.deepEqual(await courses(page), names);
    assert.equal(amongTheRest, await page.locator("#matrix .need td").innerText());
    for (const row of [".need", "tfoot"]) {
      assert.match(
        await page.locator(`#matrix ${row} td`).innerText(),
        RegExp(`^${clean.length}\\+.*/${names.length}`),
      );
    }
  });

  test("a search finds tags, plurals and words apart", async (page) => {
    for (const [search, wanted] of [
      ["cubes", "cube-edges"],
      ["planet hop", "planet-hop"],
      ["Wall_Jumps", "shaft-flat"],
      ["beach ball", "light-ball"],
    ]) {
      await page.fill("#search", search);
      const found = await courses(page);
      assert.ok(found.includes(wanted) && !found.includes("equator-lap"), `${search}: ${found}`);
    }
    await page.fill("#search", "no such course");
    assert.ok(await page.locator("#nothing").isVisible());
  });

  test("after Back, Forward and a reload, the filters and the table agree", async (page) => {
    await page.selectOption("#need", "cubes");
    const cubes = await courses(page);
    await page.locator("#search").pressSequentially("corner");
    const corners = await courses(page);
    assert.ok(corners.length > 0 && corners.length < cubes.length);
    await page.goBack();
    await page.waitForFunction((count) => document.querySelectorAll(".course").length === count, cubes.length);
    assert.deepEqual([await page.inputValue("#search"), await page.inputValue("#need")], ["", "cubes"]);
    await page.goForward();
    await page.reload();
    await page.locator("#matrix .course").first().waitFor();
    assert.deepEqual([await page.inputValue("#search"), await courses(page)], ["corner", corners]);
  });

  test(
    "an address that names nothing known shows the whole table",
    async (page) => {
      assert.ok((await page.locator("#matrix .need").count()) > 10 && !(await page.locator("dialog").isVisible()));
    },
    "need=x&contestant=x&show=constructor&course=x&given=x&on=x&worlds=x&view=x&t=x&at=x",
  );

  test("a rival's column says which engine it ran on", async (page) => {
    assert.deepEqual(await page.locator("th[data-name='avian-slide'] small").allInnerTexts(), ["rival", "avian only"]);
    assert.doesNotMatch(await page.locator("main").innerText(), /every engine/);
  });

  test("the keyboard alone opens a need and a result, and comes back to its cell", async (page) => {
    await page.locator("#show").focus();
    for (const key of ["Tab", "ArrowDown", "Enter", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
      await page.keyboard.press(key);
    }
    const cell = await focused(page);
    await page.keyboard.press("Enter");
    await opened(page, "gravity-field on standing-jump");
    await page.keyboard.press("Escape");
    await page.waitForURL((address) => !address.hash.includes("course="));
    assert.equal(await focused(page), cell);
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), null);
  });

  test(
    "both headers stay in sight at the far corner",
    async (page) => {
      await page.locator("#matrix button").first().focus();
      await page.keyboard.press("Control+End");
      const [pane, column, row, cell] = await Promise.all(
        ["#pane", "#matrix thead th:last-child", "#matrix tr:has(:focus) th", "#matrix :focus"].map((part) =>
          page.locator(part).evaluate((element) => element.getBoundingClientRect().toJSON()),
        ),
      );
      assert.ok(Math.abs(column.top - pane.top) < 1 && Math.abs(row.left - pane.left) < 1);
      assert.ok(cell.left >= row.right && cell.top >= column.bottom && cell.right <= pane.right + 1);
    },
    "show=all",
  );
}
