// What the report shows is what happened, on any screen.

import assert from "node:assert/strict";

import { opened, shell, WAYS } from "./fixture.js";

/** @import { Locator, Page } from "playwright-core" */
/** @import { Test } from "./report.test.js" */

/** @type {(page: Page, part: Locator) => Promise<boolean>} */
async function isInView(page, part) {
  const box = await part.boundingBox();
  return box !== null && box.y + box.height > 40 && box.y < (page.viewportSize()?.height ?? 0) - 20;
}

/** @param {Test} test */
export function truthTests(test) {
  test(
    "each run that is watched has its own grade, reasons and props",
    async (page) => {
      await opened(page, "hybrid and nearest-planet on push-crate");
      assert.deepEqual(await page.locator("#reasons > li > b").allInnerTexts(), ["hybrid", "nearest-planet"]);
      assert.deepEqual(await page.locator("#reasons > li > small").allInnerTexts(), ["broken", "clean"]);
      assert.ok(await isInView(page, page.locator("#stage")));
      const crates = await page.evaluate(async () => {
        const { Painter } = await import("#report/replay/painter.js");
        const draw = Painter.prototype.draw;
        return new Promise((resolve) => {
          /** @this {any} @param {import("#report/replay/scene.js").Scene} scene @param {[any, number]} rest */
          const counted = function (scene, ...rest) {
            let count = 0;
            const gl = /** @type {any} */ (WebGL2RenderingContext.prototype);
            const paint = gl.drawElements;
            gl.drawElements = () => (count += 1);
            draw.call(this, scene, ...rest);
            gl.drawElements = paint;
            resolve(count - scene.takes.length - scene.things.filter(({ body }) => body.prop === null).length);
          };
          Painter.prototype.draw = counted;
          location.hash += "&view=1_1_1";
        });
      });
      assert.equal(crates, 2);
      const [picture, list] = await Promise.all(["#stage", "#companions"].map((id) => page.locator(id).boundingBox()));
      assert.ok(
        picture && list && list.y - picture.y - picture.height < 250,
        "the others are offered near the picture",
      );
      for (const [index, use] of WAYS.entries()) {
        await use(page.locator("#companions input").last());
        const third = page.locator("dialog[aria-busy='false'] #places > span").nth(2);
        await third.waitFor({ state: index % 2 ? "detached" : "visible" });
        await page.locator("dialog[aria-busy='false']").waitFor();
        assert.ok(await isInView(page, page.locator("#stage")));
      }
    },
    "course=push-crate&controller=hybrid&controller=nearest-planet&t=3",
    { hasTouch: true },
  );

  for (const game of ["worlds=decks&given=centres", "worlds=spheres&moves=stairs&on=avian"]) {
    test(
      `each failure in the ranking for ${game} opens a run with that grade`,
      async (page) => {
        const rows = page.locator("#ranking li");
        let count = 0;
        for (const row of [rows.first(), rows.nth(4), rows.last()]) {
          const named = [...(await row.locator(".note").last().innerText()).matchAll(/ \((rough|broken)\)/g)];
          const links = await row.locator(".note a").all();
          assert.equal(links.length, named.length);
          for (const [index, link] of links.entries()) {
            await WAYS[count++ % WAYS.length](link);
            await opened(page, `${await row.getAttribute("data-controller")} on ${await link.innerText()}`);
            assert.match(await page.locator("#engines [aria-pressed=true]").innerText(), new RegExp(named[index][1]));
            const { results } = JSON.parse(shell(`${await page.innerText("#run")} --format json`));
            assert.equal(results[0].grade, named[index][1], "its command gives that grade too");
            if (game.includes("centres") && (await row.getAttribute("data-controller")) === "gravity-field") {
              assert.match(await page.innerText("#run"), /given.c/);
              assert.match(await page.innerText("#about"), /given only c/);
            }
            await page.keyboard.press("Escape");
          }
        }
        assert.ok(count >= WAYS.length);
      },
      game,
      { hasTouch: true },
    );
  }

  test(
    "two runs in one place are said to be",
    async (page) => void (await page.locator("#places").getByText("in the same place as pivot").waitFor()),
    "course=equator-lap&controller=pivot&controller=nearest-planet&t=1",
  );

  test(
    "runs that go their own ways stay in the picture",
    async (page) => {
      await opened(page, "centre-attractor and pivot on torus-tube");
      const offCentre = await page.evaluate(async () => {
        const [{ cameraAt, seen, SPREAD, wholeRun }, { loadScene }, { data, watched }] = await Promise.all([
          import("#report/replay/camera.js"),
          import("#report/replay/scene.js"),
          import("#report/data.js"),
        ]);
        const course = data.courses.filter(({ id }) => id === "torus-tube")[0];
        const index = (/** @type {string} */ name) => data.contestants.findIndex((each) => each.name === name);
        const scene = await loadScene(
          course,
          ["centre-attractor", "pivot"].map((name) => watched(course, index(name), 0)),
        );
        const camera = cameraAt(scene, wholeRun(scene), { yaw: -14, pitch: 12, zoom: 1 }, 6);
        return scene.takes
          .map(({ hero }) => seen(camera, hero.at(6).position))
          .map(([x, y, z]) => Math.hypot(x, y) / -z / SPREAD);
      });
      assert.ok(Math.max(...offCentre) < 1.05, `${offCentre}`);
    },
    "course=torus-tube&controller=centre-attractor&controller=pivot&t=6",
  );

  test(
    "a pick that nobody equals is not said to have the least code",
    async (page) => {
      for (const [index, use] of WAYS.entries()) {
        await use(page.locator("#game input[value=hops]"));
        await page.locator("#recommend", { hasText: "hops" }).waitFor({ state: index % 2 ? "detached" : "visible" });
      }
      const bars = await page.locator("#ranking .bar").evaluateAll((all) => all.map((bar) => bar.ariaLabel));
      const reason = bars[0] === bars[1] ? /has the least code/ : /No other does as well/;
      assert.match(await page.innerText("#picks"), reason);
    },
    "",
    { hasTouch: true },
  );

  test(
    "a misspelt name in the address, and a lost picture, each get a message",
    async (page) => {
      await page.getByRole("alert").getByText("the controller “pivto”").waitFor();
      await opened(page, "gravity-field on cube-edges");
      const canvas = page.locator("#stage canvas").first();
      await canvas.evaluate((own) =>
        /** @type {HTMLCanvasElement} */ (own).getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
      );
      await page.getByRole("alert").getByText("stopped drawing").waitFor();
    },
    "course=cube-edges&controller=pivto",
  );

  test(
    "a link to filtered results opens on them, and no table's text is cramped",
    async (page) => {
      assert.ok(await isInView(page, page.locator("#results")));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.ok(((await page.locator("#repairs summary").first().boundingBox())?.width ?? 0) > 300);
      const spilling = (/** @type {Element[]} */ cells) =>
        cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length;
      assert.equal(await page.locator("#matrix :is(th, td, button)").evaluateAll(spilling), 0);
      const splitWords = await page.locator("#matrix thead").evaluate((head) => {
        const texts = document.createTreeWalker(head, NodeFilter.SHOW_TEXT);
        const split = [];
        for (let text = texts.nextNode(); text; text = texts.nextNode()) {
          for (const { 0: word, index } of (text.textContent ?? "").matchAll(/\w+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) split.push(word);
          }
        }
        return split;
      });
      assert.deepEqual(splitWords, []);
      const isSplit = (/** @type {Element[]} */ all) => all.some((code) => code.getClientRects().length > 1);
      assert.ok(!(await page.locator("code").evaluateAll(isSplit)));
    },
    "need=cubes",
  );
}
