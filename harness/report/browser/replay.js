// The replay, against traces.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { apart, folder, follow, shell } from "./fixture.js";

/** @import { Page } from "playwright-core" */
/** @import { Test } from "./report.test.js" */

/**
 * Each row of the trace of the run that is open, by the page's own command.
 * @param {Page} page
 * @returns {Promise<Record<string, number>[]>}
 */
async function trace(page) {
  shell(`${await page.innerText("#run")} --trace trace.csv`);
  const [header, ...rows] = readFileSync(join(folder, "trace.csv"), "utf8").trim().split("\n");
  const names = header.split(",");
  return rows.map((row) => Object.fromEntries(row.split(",").map((text, column) => [names[column], Number(text)])));
}

/**
 * What the replay draws from, at some times.
 * @param {Page} page
 * @param {string} name
 * @param {number[]} times
 * @returns {Promise<{ hero: Pose, bodies: Pose[], trails: number }[]>}
 */
function drawn(page, name, times) {
  return page.evaluate(
    async ({ name, times }) => {
      const { data, watched } = await import("#report/data.js");
      const { loadScene } = await import("#report/replay/scene.js");
      const { stretches } = await import("#report/replay/overlay.js");
      const course = /** @type {Course} */ (data.courses.find((each) => each.name === name));
      const ours = data.contestants.findIndex((each) => each.name === "gravity-field");
      const scene = await loadScene(course, [watched(course, ours, 0)]);
      return times.map((time) => ({
        hero: scene.takes[0].hero.at(time),
        bodies: scene.things.map(({ track }) => track.at(time)),
        trails: stretches(scene, scene.takes[0], time).length,
      }));
    },
    { name, times },
  );
}

/** @param {Test} test */
export function replayTests(test) {
  test("at every tick the replay is within 1 cm of the trace", async (page) => {
    for (const [name, course] of [
      ["hybrid", "planet-hop"],
      ["down-ray", "cube-corner"],
      ["avian-slide", "teleport"],
      ["pivot", "far-from-origin"],
      ["summed-gravity", "orbiting-planet"],
      ["gravity-field", "jump-at-144-hz"],
    ]) {
      await follow(page, name, course);
      const rows = await trace(page);
      const replayed = await page.locator("#time").evaluate((/** @type {HTMLInputElement} */ slider) => {
        // Nothing need be painted to read a place.
        const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
        stage.hidden = true;
        const texts = Array.from({ length: Number(slider.max) + 1 }, (_, tick) => {
          slider.valueAsNumber = tick;
          slider.dispatchEvent(new Event("input"));
          return document.querySelector("#places data")?.textContent ?? "";
        });
        stage.hidden = false;
        return texts;
      });
      assert.equal(replayed.length, rows.length);
      const gaps = rows.map(({ x, y, z }, tick) => apart([x, y, z], replayed[tick].split(",").map(Number)));
      assert.ok(Math.max(...gaps) < 0.01, `${name} on ${course}: ${Math.max(...gaps)} m`);
    }
  });

  test("it opens just before the trouble, and the plots follow it and lead it", async (page) => {
    await follow(page, "pivot", "cube-edges", "engine=rapier");
    const { failed_at: trouble } = JSON.parse(shell(`${await page.innerText("#run")} --format json`)).results[0];
    const time = async () => Number.parseFloat(await page.innerText("#clock"));
    assert.ok((await time()) < trouble && (await time()) > trouble - 1);
    const cursor = await page.locator(".cursor").first().getAttribute("d");
    await page.click("#play");
    await page.waitForFunction((then) => document.querySelector(".cursor")?.getAttribute("d") !== then, cursor);
    await page.click("#trouble");
    assert.ok(Math.abs((await time()) - trouble) < 0.011);
    await page.locator(".plot svg").first().click();
    const ticks = Number(await page.locator("#time").getAttribute("max"));
    assert.ok(Math.abs((await time()) - ticks / 120) < 0.1);
  });

  test("the level is drawn", async (page) => {
    await follow(page, "gravity-field", "equator-lap", "t=1");
    const [red, green] = await page.locator("#time").evaluate((slider) => {
      // A WebGL picture can be read only in the task that draws it.
      slider.dispatchEvent(new Event("input"));
      const solids = /** @type {HTMLCanvasElement} */ (document.querySelector("#stage canvas"));
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
      pen.drawImage(solids, -solids.width / 2, -solids.height / 2);
      return [...pen.getImageData(0, 0, 1, 1).data];
    });
    assert.ok(green > red + 20, "a green planet is in the middle");
  });

  test("moving bodies move, loose ones go as in the run, and a teleport is a cut", async (page) => {
    // The lift has risen 3 m after a second.
    const [start, risen] = await drawn(page, "stop-start-lift", [0, 1]);
    assert.ok(Math.abs(risen.bodies[1].position[1] - start.bodies[1].position[1] - 3) < 0.01);

    await follow(page, "gravity-field", "push-crate", "engine=rapier");
    const { time, prop1_x, prop1_y, prop1_z } = (await trace(page))[100];
    const [pushed] = await drawn(page, "push-crate", [time]);
    assert.ok(apart(pushed.bodies[1].position, [prop1_x, prop1_y, prop1_z]) < 0.01);

    await follow(page, "gravity-field", "teleport", "engine=rapier");
    const path = (await trace(page)).map(({ x, y, z }) => [x, y, z]);
    const tick = path.findIndex((place, row) => apart(place, path[row + 1]) > 5);
    const [during, after] = await drawn(page, "teleport", [(tick + 0.5) / 60, (tick + 9) / 60]);
    assert.ok(apart(during.hero.position, path[tick]) < 0.01);
    assert.deepEqual([during.trails, after.trails], [1, 2]);
  });
}
