// The report, against the native viewer. It needs a display, and the viewer built beside the command.

import assert from "node:assert/strict";
import { after, it } from "node:test";

import { apart, launch, opened, places, report, shell, visit } from "./fixture.js";

const browser = await launch();
after(() => browser.close());
const address = report("hop", "--course planet-hop");
const RUNS = "course=planet-hop&controller=hybrid&controller=rapier-kcc&engine=avian";

it("the printed viewer command opens the same runs at the same time", () =>
  visit(browser, 1280, `${address}#${RUNS}`, async (page) => {
    await opened(page, "hybrid and rapier-kcc on planet-hop");
    await page.locator("#time").fill("58");
    const said = shell(`${await page.innerText("#watch")} --screenshot view.png --size 400x400`);
    const seen = [...said.matchAll(/^(.+) is at (.+) at (.+) s$/gm)];
    assert.deepEqual(
      seen.map(([, run, , time]) => [run, time]),
      ["hybrid on planet-hop (avian)", "rapier-kcc on planet-hop (rapier)"].map((run) => [run, (58 / 60).toFixed(3)]),
    );
    for (const [index, place] of (await places(page)).entries()) {
      assert.ok(apart(place, seen[index][2].split(",").map(Number)) < 0.01);
    }
  }));
