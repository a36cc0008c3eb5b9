// The dialog for one result: which run the address names, and its replay, plots and clock.

import { adjust, go, opening, state, watch } from "#report/address.js";
import { bestFirst, data, runs, watched, worseEngine } from "#report/data.js";
import { byId, fill, make, prefersStillness } from "#report/dom.js";
import { limitRows, moveCursors, plots, pointedAt } from "#report/plots.js";
import { Clock } from "#report/replay/clock.js";
import { loadScene, MAX_TAKES } from "#report/replay/scene.js";
import { Stage } from "#report/replay/stage.js";
import { distance } from "#report/replay/vector.js";
import { showCommands, showVerdict } from "#report/verdict.js";

/** @import { Watched } from "#report/data.js" */
/** @import { Scene } from "#report/replay/scene.js" */

/** How long before the trouble a replay opens, s. */
const RUN_UP = 0.75;

const dialog = byId("detail", HTMLDialogElement);
const slider = byId("time", HTMLInputElement);
const graphs = byId("plots", HTMLElement);
const stage = new Stage(byId("stage", HTMLElement), (view) => adjust({ view }));
const clock = new Clock(draw);

/** @type {{ course: Course, cast: Watched[], scene?: Scene } | null} */
let shown = null;

/** @returns {{ course: Course, cast: Watched[] } | null} */
function runInAddress() {
  const now = state();
  const course = runs.find(({ id }) => id === now.get("course"));
  if (!course) return null;
  const named = now.getAll("controller").map((wanted) => data.contestants.findIndex(({ name }) => name === wanted));
  const [lead = bestFirst[0], ...others] = new Set(named.filter((index) => index >= 0));
  const asked = data.engines.indexOf(now.get("engine") ?? "");
  const first = watched(course, lead, asked < 0 ? worseEngine(course.standings[lead]) : asked);
  const rest = others.map((index) => watched(course, index, first.engine)).filter(({ cell }) => cell.run !== null);
  return { course, cast: [first, ...rest].slice(0, MAX_TAKES) };
}

/** @returns {string} The clock's time, as the address and the viewer take it. */
function timeText() {
  return String(Number(clock.time.toFixed(3)));
}

function draw() {
  if (!shown?.scene) return;
  const { course, cast, scene } = shown;
  stage.draw(clock.time);
  moveCursors(graphs, clock.time / scene.duration);
  slider.valueAsNumber = clock.time * course.tick_rate;
  slider.setAttribute("aria-valuetext", `${clock.time.toFixed(2)} s`);
  byId("clock", HTMLElement).textContent = `${clock.time.toFixed(2)} s`;
  byId("play", HTMLElement).textContent = clock.isPlaying ? "Pause" : "Play";
  const places = scene.takes.map(({ contestant, hero, colour }, index) => {
    const { position } = hero.at(clock.time);
    const place = position.map((part) => part.toFixed(3));
    const twin = scene.takes
      .slice(0, index)
      .find((each) => distance(each.hero.at(clock.time).position, position) < scene.level.radius / 2);
    return make(
      "span",
      { style: `border-color: ${colour}` },
      `${contestant.name} at `,
      make("data", {}, place.join(", ")),
      twin ? make("b", {}, `, in the same place as ${twin.contestant.name}`) : null,
    );
  });
  fill(byId("places", HTMLElement), places);
  // While it plays, a command that kept changing could not be selected.
  if (!clock.isPlaying) showCommands(course, cast, timeText());
}

/** @returns {number} */
function beforeTrouble() {
  return Math.max(0, (shown?.cast[0].cell.failed_at ?? 0) - RUN_UP);
}

/** @returns {number} Not a number if the address has no time. */
function timeInAddress() {
  return Number.parseFloat(state().get("t") ?? "");
}

async function open() {
  const [before, wanted] = [shown, runInAddress()];
  shown = wanted;
  if (!wanted) {
    clock.pause();
    dialog.close();
    return;
  }
  const { course, cast } = wanted;
  const isNew = before?.course !== course || !before.scene;
  showVerdict(course, cast);
  showCommands(course, cast, (timeInAddress() || cast[0].cell.failed_at || 0).toFixed(2));
  byId("replay", HTMLElement).hidden = cast[0].cell.run === null;
  dialog.setAttribute("aria-busy", "true");
  if (!dialog.open) dialog.showModal();
  if (isNew) {
    dialog.scrollTop = 0;
    stage.show(null);
    fill(graphs);
    fill(byId("limits", HTMLElement));
  }
  if (cast[0].cell.run !== null) {
    const scene = await loadScene(course, cast);
    if (shown !== wanted) return;
    shown.scene = scene;
    stage.show(scene);
    fill(graphs, plots(scene.takes, scene.duration));
    fill(byId("limits", HTMLElement), limitRows(scene.takes[0].run));
    slider.max = String(course.ticks);
    clock.duration = scene.duration;
    if (!Number.isNaN(timeInAddress())) clock.pause(timeInAddress());
    else if (isNew) clock.pause(beforeTrouble());
    // On a low screen, after many reasons or from far down the list of others, the picture would be out of sight.
    const picture = byId("stage", HTMLElement);
    const { top, height } = picture.getBoundingClientRect();
    if (top + height / 2 < 0 || (isNew && top + height / 2 > innerHeight)) picture.scrollIntoView({ block: "nearest" });
    if (isNew && Number.isNaN(timeInAddress()) && !prefersStillness()) clock.play();
    draw();
  }
  dialog.setAttribute("aria-busy", "false");
}

/** @param {number} time */
function scrub(time) {
  const rate = shown?.course.tick_rate ?? 1;
  clock.pause(Math.round(time * rate) / rate);
}

function rememberTime() {
  adjust({ t: clock.isPlaying ? null : timeText() });
}

function startControls() {
  byId("play", HTMLElement).addEventListener("click", () => {
    if (clock.isPlaying) scrub(clock.time);
    else clock.play();
    rememberTime();
  });
  byId("trouble", HTMLElement).addEventListener("click", () => {
    scrub(shown?.cast[0].cell.failed_at ?? 0);
    rememberTime();
  });
  const speed = byId("speed", HTMLSelectElement);
  speed.addEventListener("input", () => adjust({ speed: speed.selectedIndex ? speed.value : null }));
  watch(["speed"], () => {
    speed.selectedIndex = Math.max(
      0,
      [...speed.options].findIndex(({ value }) => value === state().get("speed")),
    );
    clock.speed = Number(speed.value);
  });
  slider.addEventListener("input", () => scrub(slider.valueAsNumber / (shown?.course.tick_rate ?? 1)));
  slider.addEventListener("change", rememberTime);
  for (const kind of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
    graphs.addEventListener(kind, (event) => {
      const share = pointedAt(event);
      // A finger that only comes down may be about to scroll.
      const isDragging = kind === "pointerup" || (event.buttons === 1 && event.pointerType !== "touch");
      if (share === null || !isDragging) return;
      scrub(share * clock.duration);
      if (kind === "pointerup") rememberTime();
    });
  }
}

function startClosing() {
  const close = () => go(opening(null, []));
  byId("close", HTMLElement).addEventListener("click", close);
  dialog.addEventListener("close", () => shown && !dialog.open && close());
  /** @type {(event: MouseEvent) => boolean} */
  const isOutside = ({ target, clientX, clientY }) => {
    const box = dialog.getBoundingClientRect();
    return (
      target === dialog && (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom)
    );
  };
  // A drag that only ends outside is a selection or an orbit.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
  dialog.addEventListener("click", (event) => beganOutside && isOutside(event) && close());
}

export function startResult() {
  startControls();
  startClosing();
  watch(["course", "controller", "engine"], () => void open());
  watch(["view"], () => stage.look(state().get("view")));
  watch(["t"], () => {
    const isElsewhere = !Number.isNaN(timeInAddress()) && (clock.isPlaying || state().get("t") !== timeText());
    if (shown?.scene && isElsewhere) clock.pause(timeInAddress());
  });
}
