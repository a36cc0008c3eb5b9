// Reports of a user's own choosing.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";

import { folder, follow, launch, report, shell, visit, WIDTHS } from "./fixture.js";

const browser = await launch();
after(() => browser.close());

const NAME = `<img src=x onerror="alert(1)"> & '$(touch made)' </script>`;
const FILE = `'a <b> "course".toml'`;
writeFileSync(
  join(folder, FILE.slice(1, -1)),
  `name = ${JSON.stringify(NAME)}\nabout = "<b>bold</b> \`<i>\`"\ntags = ["<u>", "constructor"]\nduration = 1\n` +
    `start.feet = [0, 5, 0]\nexpect.end_on = "<s>"\n[[planet]]\nshape = { kind = "sphere", radius = 5 }\n` +
    `[[planet]]\nname = "<s>"\nshape = { kind = "sphere", radius = 1 }\nposition = [20, 0, 0]`,
);
const own = report("own", `--course ${FILE} --course cube-edges --set character.speed=7`);
const published = report("published", "--published --need cubes");
shell("gravlab recommend --quick --engine avian --out advised");

for (const width of WIDTHS) {
  it(`users' text stays text, in the page and in its commands, at ${width} px`, () =>
    visit(browser, width, `${own}#show=all`, async (page) => {
      await page.getByRole("button", { name: NAME, exact: true }).first().waitFor();
      await follow(page, "pivot", NAME);
      assert.equal(await page.innerText("#about"), "<b>bold</b> <i>");
      assert.equal(await page.locator("#reasons code").last().innerText(), "<s>");
      assert.equal(await page.locator("img, u, s, i").count(), 0);
      assert.equal(JSON.parse(shell(`${await page.innerText("#run")} --format json`)).results[0].course, NAME);
    }));

  it(`the picks for a user's own courses are the command's, at ${width} px`, () =>
    visit(browser, width, own, async (page) => {
      const advice = JSON.parse(shell(`${await page.innerText("#recommend")} --format json`));
      assert.equal(advice.game.speed, 7);
      assert.deepEqual([advice.ship, await page.innerText("#nearest")], [null, advice.steps[0].controller]);
      const ranking = await page.locator("#ranking b").allInnerTexts();
      assert.deepEqual(
        ranking,
        advice.candidates.map((/** @type {{ controller: string }} */ each) => each.controller),
      );
    }));

  it(`with the published forms, the best are in sight at ${width} px`, () =>
    visit(browser, width, `${published}#show=all`, async (page) => {
      const best = await page.locator("th[data-name='gravity-field']").boundingBox();
      assert.ok(best && best.x + best.width <= width);
      assert.ok((await page.locator("#matrix thead th").count()) >= 20);
      const spilling = (/** @type {Element[]} */ boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).length;
      assert.equal(await page.locator("#matrix :is(th, td, button)").evaluateAll(spilling), 0);
    }));

  it(`the whole usual line-up fits a wide screen, and scrolls on a narrow one, at ${width} px`, () =>
    visit(browser, width, `${own}#show=all`, async (page) => {
      assert.ok((await page.locator("#matrix thead th").count()) >= 20);
      const spills = await page.locator("#pane").evaluate((box) => box.scrollWidth > box.clientWidth + 1);
      assert.equal(spills, width < 1000);
    }));

  it(`a recommendation's report gives its advice and replays, at ${width} px`, () =>
    visit(browser, width, own.replace("/own/", "/advised/"), async (page) => {
      assert.match(await page.innerText("#advice"), /To ship in a Bevy game/);
      await follow(page, "pivot", "equator-lap (radius 10 m)");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }));
}
