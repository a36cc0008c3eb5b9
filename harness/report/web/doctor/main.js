// Shows what the address names: the map, a place on it, or the replay of a find.

import { adjust, startAddress, state, watch } from "#report/address.js";
import { startCopying } from "#report/copy.js";
import { loadMap } from "#report/doctor/map.js";
import { byId, fill, make, prefersStillness, prose } from "#report/dom.js";
import { Clock } from "#report/replay/clock.js";
import { PINS } from "#report/replay/overlay.js";
import { CUT_OFF, UNREACHED } from "#report/replay/painter.js";
import { loadScene } from "#report/replay/scene.js";
import { Stage } from "#report/replay/stage.js";

/** @type {DoctorData} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const [picture, slider] = [byId("stage", HTMLElement), byId("time", HTMLInputElement)];
const stage = new Stage(picture, (view) => adjust({ view }));
const map = loadMap(data);
const clock = new Clock(() => {
  stage.draw(clock.time);
  slider.valueAsNumber = clock.time;
  byId("clock", HTMLElement).textContent = `${clock.time.toFixed(2)} s`;
  byId("play", HTMLElement).textContent = clock.isPlaying ? "Pause" : "Play";
});

/** From above, so that a pit does not hide what is in it. */
const OVERHEAD = "-14_42_1";

/** @type {(colour: string, text: string) => HTMLElement} */
const key = (colour, text) => make("span", { style: `border-color: ${colour}` }, prose(text));

/** @type {(name: string) => number} Not a number if the address has none. */
const number = (name) => Number.parseInt(state().get(name) ?? "");

let latest = 0;

async function show() {
  const [asked, replay, pin] = [(latest += 1), data.finds[number("find")], data.pins[number("place") - 1]];
  picture.setAttribute("aria-busy", "true");
  const scene = replay ? await loadScene(replay, replay.cast) : (await map)(pin);
  if (asked !== latest) return;
  for (const place of document.querySelectorAll(".place")) {
    place.setAttribute("aria-current", String(place.id === `place-${number("place")}`));
  }
  const marks = [
    key(PINS.broken, "broken"),
    key(PINS.rough, "rough"),
    key(UNREACHED.colour, "never reached"),
    key(CUT_OFF, "no way from the start"),
  ];
  const takes = scene.takes.map(({ colour, contestant }, index) =>
    key(colour, `${index ? "cured: " : ""}${contestant.name}`),
  );
  fill(
    byId("legend", HTMLElement),
    replay ? takes : [...marks, pin ? make("a", { href: "#place=&view=" }, "Show all") : "Drag to orbit."],
  );
  byId("transport", HTMLElement).hidden = !replay;
  Object.assign(slider, { max: scene.duration, step: 1 / scene.rate });
  clock.duration = scene.duration;
  stage.show(scene);
  // A trial that is a whole walk has its trouble near the end.
  clock.pause((replay?.cast[0].cell.failed_at ?? 0) - 4);
  if (replay && !prefersStillness()) clock.play();
  picture.setAttribute("aria-busy", "false");
}

byId("play", HTMLElement).addEventListener("click", () => (clock.isPlaying ? clock.pause() : clock.play()));
slider.addEventListener("input", () => clock.pause(slider.valueAsNumber));
watch(["place", "find"], () => void show());
watch(["view"], () => stage.look(state().get("view") ?? OVERHEAD));
startCopying();
startAddress();
