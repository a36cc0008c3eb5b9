// Records the report's first replay as a GIF, at the path given.

import { writeFileSync } from "node:fs";

import gifenc from "gifenc";
import { PNG } from "pngjs";

import { launch, report, visit } from "./fixture.js";

const [FRAMES, SECONDS_APART] = [110, 0.08];

const names = ["gravity-field", "centre-attractor", "down-ray"];
const address = report("cube", `--course cube-edges ${names.map((name) => `--controller ${name}`).join(" ")}`);
const browser = await launch();
await visit(
  browser,
  560,
  address,
  async (page) => {
    await page.locator("#cast a").waitFor();
    await page.addStyleTag({
      content:
        ".tools, #cast a { display: none } #showcase { background: #090c1a; padding: 0 0 1px } #cast { justify-content: center }",
    });
    /** @type {PNG[]} */
    const frames = [];
    for (let frame = 0; frame < FRAMES; frame += 1) {
      await page.evaluate(async (time) => {
        const { clock } = await import("#report/showcase.js");
        clock.pause(time);
      }, frame * SECONDS_APART);
      frames.push(PNG.sync.read(await page.locator("#showcase").screenshot()));
    }
    const gif = gifenc.GIFEncoder();
    // One palette, with its last entry for what has not changed since the frame before.
    const palette = gifenc.quantize(frames[FRAMES / 5].data, 127);
    /** @type {Uint8Array | undefined} */
    let last;
    for (const { data, width, height } of frames) {
      const pixels = gifenc.applyPalette(data, palette);
      const changed = pixels.map((colour, index) => (last?.[index] === colour ? palette.length : colour));
      const kept = { transparent: true, transparentIndex: palette.length, dispose: 1 };
      gif.writeFrame(changed, width, height, {
        palette: last ? undefined : [...palette, [0, 0, 0]],
        delay: 1000 * SECONDS_APART,
        ...kept,
      });
      last = pixels;
    }
    gif.finish();
    writeFileSync(process.argv[2], gif.bytes());
  },
  { colorScheme: "dark" },
);
await browser.close();
