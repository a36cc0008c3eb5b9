// Downloading a program and starting it, or saying why that cannot be done.

import { byId, fail, notify } from "./shell.js";

const NO_WEBGL = `This page needs WebGL 2, and this browser does not offer it.
Turn on hardware acceleration in its settings, or try a current Firefox, Chrome or Safari.
The report works without it.`;

const LOST_WEBGL = "The browser has taken away this page's graphics, as it may when memory is short. Reload the page.";
/** How long a download may bring nothing before the page says so, ms. */
const PATIENCE = 10_000;

/** The programs take every key that reaches their canvas, so those that are the browser's must not. */
function keepTheBrowsersKeys() {
  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.key)) event.stopPropagation();
    },
    { capture: true },
  );
}

/** The programs cancel each finger's events, and Firefox then drops those of the others that moved with it. */
function keepEveryFinger() {
  for (const kind of /** @type {const} */ (["pointerdown", "pointermove"])) {
    addEventListener(kind, (event) => event.pointerType === "touch" && (event.preventDefault = () => {}), true);
  }
}

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function download(name) {
  /** @type {{ default: number }} */
  const { default: size } = await import(`./${name}-size.js`);
  let watch = 0;
  const stalled = () => notify("The download has stalled. Check your connection, or reload the page.");
  const wait = () => {
    clearTimeout(watch);
    watch = window.setTimeout(stalled, PATIENCE);
    if (byId("notice").textContent?.includes("stalled")) notify("");
  };
  let received = 0;
  const meter = new TransformStream({
    transform(chunk, stream) {
      wait();
      received += chunk.length;
      byId("progress").setAttribute("value", String(received / size));
      byId("step").textContent = `Loading: ${(received / 1e6).toFixed(1)} of ${(size / 1e6).toFixed(1)} MB`;
      stream.enqueue(chunk);
    },
  });
  wait();
  try {
    const { ok, body, status, statusText } = await fetch(`${name}.bin`);
    if (!ok || !body) throw new Error(`${name}.bin: ${status} ${statusText}`);
    return await new Response(body.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } finally {
    clearTimeout(watch);
  }
}

/** @param {() => Promise<unknown>} load */
export async function attempt(load) {
  if (!document.createElement("canvas").getContext("webgl2")) return fail(NO_WEBGL);
  byId("stage").addEventListener("webglcontextlost", () => fail(LOST_WEBGL));
  await load().catch((error) => fail(`It could not be loaded: ${error}`));
}

/** @param {"game" | "viewer"} name */
export function launch(name) {
  // The program reads the address once. Its own changes to it make no such event.
  addEventListener("hashchange", () => location.reload());
  keepTheBrowsersKeys();
  keepEveryFinger();
  // Where a pixel ratio is emulated, this size is in the wrong pixels. Without it, the programs work that out.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  return attempt(async () => {
    const [program, bytes] = await Promise.all([import(`./${name}.js`), download(name)]);
    byId("step").textContent = "Starting";
    byId("progress").removeAttribute("value");
    await program.default({ module_or_path: bytes });
  });
}
