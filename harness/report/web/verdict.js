// What the open result says in words: its grade, its reasons, and who else can be watched.

import { go, toggled } from "#report/address.js";
import { bestFirst, data, watched } from "#report/data.js";
import { byId, fill, listed, make, prose } from "#report/dom.js";
import { MAX_TAKES } from "#report/replay/scene.js";

/** @import { Watched } from "#report/data.js" */

const MEANINGS = {
  clean: "It does the task, within every limit.",
  rough: "It does the task, but breaks a limit on quality. The number is how many times its limit the worst one is.",
  broken: "It does not do the task.",
};

/**
 * @param {Course} course
 * @param {Watched} lead
 * @returns {HTMLElement[]}
 */
function engineTabs(course, lead) {
  const { cells } = course.standings[data.contestants.indexOf(lead.contestant)];
  if (lead.contestant.is_recorded) {
    return [make("button", { class: lead.cell.grade ?? "", "aria-pressed": "true" }, `recorded: ${lead.cell.graded}`)];
  }
  return data.engines.map((engine, index) => {
    const { grade, graded } = cells[index];
    const attributes = { "aria-pressed": String(index === lead.engine), disabled: grade === null, "data-key": engine };
    const tab = make("button", { type: "button", class: grade ?? "", ...attributes }, `${engine}: ${graded}`);
    tab.addEventListener("click", () => go({ engine }));
    return tab;
  });
}

/**
 * @param {Course} course
 * @param {Watched[]} cast
 * @returns {HTMLElement[]}
 */
function companions(course, cast) {
  const kept = bestFirst.filter((index) => course.standings[index].cells[0].graded);
  return kept.map((index) => {
    const { contestant, cell } = watched(course, index, cast[0].engine);
    const place = cast.findIndex((each) => each.contestant === contestant);
    const isFull = cast.length === MAX_TAKES;
    const disabled = place < 0 ? isFull || cell.run === null : cast.length === 1;
    const box = make("input", { type: "checkbox", checked: place >= 0, disabled, "data-key": contestant.name });
    box.addEventListener("change", () =>
      go({ controller: toggled("controller", contestant.name, place < 0), engine: data.engines[cast[0].engine] }),
    );
    const style = place >= 0 && `accent-color: ${contestant.colour}; border-color: ${contestant.colour}`;
    return make(
      "label",
      { class: "chip", style },
      box,
      contestant.name,
      make("small", { class: cell.grade ?? "" }, cell.graded),
    );
  });
}

/** @type {(cell: Cell) => HTMLElement[]} */
function reasons({ reasons, marginal }) {
  const all = marginal ? [...reasons, "marginal: a small change of the start flips this"] : reasons;
  return all.map((reason) => make("li", {}, prose(reason)));
}

/** @type {(run: Watched) => HTMLElement} */
function summary({ contestant, cell }) {
  const grade = make("small", { class: cell.grade ?? "" }, cell.graded);
  return make(
    "li",
    { style: `border-color: ${contestant.colour}` },
    make("b", {}, contestant.name),
    " ",
    grade,
    make("ul", {}, reasons(cell)),
  );
}

/**
 * @param {Course} course
 * @param {Watched[]} cast The first is the one that was chosen.
 */
export function showVerdict(course, cast) {
  const [lead] = cast;
  const { grade, blame } = lead.cell;
  byId("title", HTMLElement).textContent = `${listed(cast.map(({ contestant }) => contestant.name))} on ${course.name}`;
  const remarks = [
    course.given !== "fields" && ` Here everyone is given only ${course.given}, so one that needs more may fail.`,
    !data.courses.includes(course) && " Only the ranking's failures can be watched here.",
  ];
  fill(byId("about", HTMLElement), prose([course.about, ...remarks].filter(Boolean).join("")));
  fill(byId("engines", HTMLElement), engineTabs(course, lead));
  const meaning = grade ? MEANINGS[grade] : "It cannot attempt this course.";
  byId("meaning", HTMLElement).textContent = cast.length > 1 ? `for ${lead.contestant.name}` : meaning;
  fill(byId("reasons", HTMLElement), cast.length > 1 ? cast.map(summary) : reasons(lead.cell));
  fill(byId("blame", HTMLElement), cast.length > 1 ? [] : prose(blame ?? ""));
  fill(byId("companions", HTMLElement), companions(course, cast));
}

/**
 * @param {Course} course
 * @param {Watched[]} cast
 * @param {string} time
 */
export function showCommands(course, cast, time) {
  const flags = `--engine ${data.engines[cast[0].engine]} ${course.flags}`.trim();
  const here = cast.filter(({ contestant }) => !contestant.is_recorded);
  const names = here.map(({ contestant }) => `--controller ${contestant.argument}`).join(" ");
  byId("again", HTMLElement).hidden = here.length === 0;
  byId("run", HTMLElement).textContent = `gravlab run ${here[0]?.contestant.argument} ${course.argument} ${flags}`;
  byId("watch", HTMLElement).textContent = `gravlab-view ${names} --course ${course.argument} ${flags} --at ${time}`;

  const live = byId("live", HTMLAnchorElement);
  const viewer = data.viewer === null ? null : URL.parse(data.viewer, location.href);
  live.hidden = !viewer || course.changes === null || !["http:", "https:", "file:"].includes(viewer.protocol);
  if (!viewer || live.hidden) return;
  viewer.hash = `${new URLSearchParams([
    ["course", course.argument],
    ...here.map(({ contestant }) => ["controller", contestant.name]),
    ["engine", data.engines[cast[0].engine]],
    ...(course.changes ?? []).map((change) => ["set", change]),
    ["t", time],
    ["graded", here.map(({ cell }) => cell.grade).join()],
  ])}`;
  live.href = viewer.href;
}
