// The first screen, the picks and the cards.

import assert from "node:assert/strict";

import { opened, shell } from "./fixture.js";

/** @import { Test } from "./report.test.js" */

/** Each is what a reader ticks, beyond spheres and jumps. Ticking one of those unticks it. */
const GAMES = [
  [],
  ["cubes", "hops", "colliders"],
  ["spinning", "jumps", "rapier"],
  ["flat", "side-on", "spheres", "wall-jumps"],
  ["decks", "spheres", "npcs", "centres", "avian"],
  ["props", "camera"],
  ["hops", "godot"],
  ["hops", "unity"],
];

/** @type {Map<string, any>} */
const answers = new Map();

/** @param {Test} test */
export function answerTests(test) {
  test(
    "the first screen states the problem, shows it moving and gives the answer",
    async (page) => {
      await page.locator("#cast a").waitFor();
      const height = page.viewportSize()?.height ?? 0;
      for (const part of ["#lead", "#showcase-stage", "#picks"]) {
        const box = await page.locator(part).boundingBox();
        assert.ok(box && box.y + box.height <= height, part);
      }
      const before = await page.locator("#showcase-stage").screenshot();
      await page.waitForTimeout(600);
      assert.ok(!before.equals(await page.locator("#showcase-stage").screenshot()));
    },
    "",
    { reducedMotion: "no-preference" },
  );

  for (const ticks of GAMES) {
    test(`the picks for ${ticks.join(", ") || "the plainest game"} are the command's`, async (page) => {
      for (const tick of ticks) await page.locator(`#game input[value="${tick === "jumps" ? "yes" : tick}"]`).click();
      await page.reload();
      const command = await page.locator("#recommend").getByText("gravlab").innerText();
      for (const tick of ticks.filter((each) => !["jumps", "spheres"].includes(each)))
        assert.ok(command.includes(tick));
      if (!answers.has(command)) answers.set(command, JSON.parse(shell(`${command} --format json`)));
      const advice = answers.get(command);
      assert.deepEqual(await page.locator("#ship").allInnerTexts(), advice.ship && !advice.for ? [advice.ship] : []);
      assert.equal(await page.locator("#start").count(), advice.for ? 1 : 0);
      assert.deepEqual(await page.locator("#pick").allInnerTexts(), advice.pick ? [advice.pick] : []);
      const rows = await page.locator("#ranking li").all();
      assert.equal(rows.length, advice.candidates.length);
      for (const [index, { controller, grades, given }] of advice.candidates.entries()) {
        assert.equal(await rows[index].getAttribute("data-controller"), controller);
        const said = `${grades.clean} clean, ${grades.rough} rough, ${grades.broken} broken`;
        assert.equal(await rows[index].getByRole("img").getAttribute("aria-label"), said);
        assert.ok((await rows[index].innerText()).includes(`given ${given}`));
      }
    });
  }

  test(
    "a move that no course can try gets no answer",
    async (page) => {
      assert.match(await page.locator("#picks").innerText(), /No course tries hops/);
      assert.equal(await page.locator("#ranking li").count(), 0);
    },
    "worlds=flat&moves=hops",
  );

  test("each card has its diagram, source, needs, failures, cost and lines, and says whose it is", async (page) => {
    const cards = await page.locator(".card").all();
    // A pairing is on its technique's card.
    assert.equal(cards.length, await page.locator("#matrix thead th[data-name]:not([data-name*='+'])").count());
    for (const card of cards) {
      assert.equal(await card.locator("svg.diagram").count(), 1);
      assert.deepEqual(await card.locator("dt").allInnerTexts(), ["From", "Needs", "Grades", "Breaks", "Cost"]);
      const title = await card.locator("h3").innerText();
      assert.equal(await card.locator("details").count(), title.includes("rival") ? 0 : title.includes("ours") ? 2 : 4);
    }
    assert.deepEqual(await page.locator("#card-gravity-field h3 small").allInnerTexts(), ["ours"]);
    assert.deepEqual(await page.locator("#card-rapier-kcc h3 small").allInnerTexts(), ["rival", "rapier only"]);

    await page.locator("#ranking").getByRole("link", { name: "pivot+mover", exact: true }).click();
    assert.equal(await page.evaluate(() => document.activeElement?.id), "card-pivot");
    await page.locator("#code-pivot-avian summary").click();
    await page.waitForURL(/unfold/);
    await page.reload();
    await page.locator("#code-pivot-avian[open]").waitFor();
    assert.match(await page.locator("#code-pivot-avian").innerText(), /gravlab_pivot::Pivot::default\(\)/);
    const example = page.locator("#card-pivot dd a").first();
    const course = await example.innerText();
    await example.click();
    await opened(page, `pivot on ${course}`);
  });

  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    test(
      `nothing overflows, and the page is ${colorScheme}`,
      async (page) => {
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(Number(colour.match(/\d+/)?.[0]) > 128, colorScheme === "light");
      },
      "",
      { colorScheme },
    );
  }
}
