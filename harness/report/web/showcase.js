// The replay on the first screen.

import { state, watch } from "#report/address.js";
import { bestFirst, data, watched } from "#report/data.js";
import { byId, fill, make, prefersStillness } from "#report/dom.js";
import { Clock } from "#report/replay/clock.js";
import { loadScene } from "#report/replay/scene.js";
import { Stage } from "#report/replay/stage.js";

/** A course on which failures are plain to see, if the report has it. */
const CLEAREST = "cube-edges";
/** Likewise: one that leans, and one that walks off the edge. */
const PLAINEST = ["centre-attractor", "down-ray"];

const stage = new Stage(byId("showcase-stage", HTMLElement), () => {});

/** The README's animation is recorded by setting this. */
export const clock = new Clock(() => stage.draw(clock.time));

/**
 * The best contestant, and up to two that do otherwise.
 * @param {Course} course
 * @returns {number[]}
 */
function contrasting({ standings }) {
  const [best, ...others] = bestFirst.filter((index) => standings[index].grade !== null);
  const isPlain = (/** @type {number} */ index) => Number(PLAINEST.includes(data.contestants[index].name));
  const unlike = others.filter((index) => standings[index].grade !== standings[best].grade);
  return best === undefined ? [] : [best, ...unlike.sort((a, b) => isPlain(b) - isPlain(a)).slice(0, 2)];
}

export async function startShowcase() {
  const [fullest] = data.courses.toSorted((a, b) => contrasting(b).length - contrasting(a).length);
  const course = data.courses.find(({ name }) => name === CLEAREST) ?? fullest;
  const cast = contrasting(course).map((index) => watched(course, index, 0));
  const figure = byId("showcase", HTMLElement);
  figure.hidden = cast.length === 0;
  if (figure.hidden) return;

  const names = cast.map(({ contestant }) => ["controller", contestant.name]);
  const address = new URLSearchParams([["course", course.id], ...names, ["engine", data.engines[cast[0].engine]]]);
  const scene = await loadScene(course, cast);
  const legend = scene.takes.map(({ contestant, colour, cell }) =>
    make("span", { style: `border-color: ${colour}` }, `${contestant.name}: ${cell.grade}`),
  );
  fill(byId("cast", HTMLElement), legend, make("a", { href: `#${address}` }, `Open ${course.name}`));

  const toggle = byId("showcase-play", HTMLElement);
  let [isWanted, isInSight] = [!prefersStillness(), true];
  const update = () => {
    toggle.textContent = isWanted ? "Pause" : "Play";
    if (isWanted && isInSight && !state().has("course")) clock.play();
    else clock.pause();
  };
  clock.duration = scene.duration;
  stage.show(scene);
  clock.pause(isWanted ? 0 : scene.duration / 4);
  toggle.addEventListener("click", () => {
    isWanted = !isWanted;
    update();
  });
  new IntersectionObserver((sightings) => {
    isInSight = sightings[sightings.length - 1].isIntersecting;
    update();
  }).observe(figure);
  watch(["course"], update);
}
