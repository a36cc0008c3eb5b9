// A run's readings over time, and its limits.

import { data } from "#report/data.js";
import { figure, make } from "#report/dom.js";

/** @import { Take } from "#report/replay/scene.js" */

/** The frame within a picture of 360 by 124. Values are labelled above their rules, so no label is cut off. */
const [LEFT, RIGHT, TOP, BOTTOM] = [4, 356, 16, 106];

/**
 * @param {number} share Of the course's length.
 * @returns {number}
 */
function across(share) {
  return LEFT + (RIGHT - LEFT) * share;
}

/**
 * @param {string} name
 * @returns {HTMLElement[]}
 */
function explained(name) {
  const { unit, about } = data.metrics[name];
  return [make("b", {}, unit ? `${name} (${unit})` : name), make("span", { class: "note" }, about)];
}

/**
 * @param {string} name
 * @param {Take[]} takes The first is the one that was chosen.
 * @param {number} duration
 * @returns {HTMLElement}
 */
function plot(name, takes, duration) {
  const [{ run, cell }] = takes;
  const bounds = run.limits.filter((limit) => limit.metric === name).map((limit) => limit.bound);
  const shown = [
    0,
    ...bounds,
    ...takes.flatMap((take) => take.run.plots[name] ?? []).filter((value) => value !== null),
  ];
  // So that a rounding error is not drawn as a mountain.
  const floor = { clearance: 0.1, lean: 5 }[name] ?? 0;
  const [least, most] = [Math.min(...shown), Math.max(...shown, floor)];
  /** @type {(value: number) => number} */
  const down = (value) => BOTTOM - ((BOTTOM - TOP) * (value - least)) / (most - least || 1);
  /** @type {(kind: string, value: number) => HTMLElement} */
  const level = (kind, value) => make("path", { class: kind, d: `M${LEFT} ${down(value)}H${RIGHT}` });
  /** @type {(text: string, x: number, y: number, anchor: string) => HTMLElement} */
  const label = (text, x, y, anchor) => make("text", { x, y, "text-anchor": anchor }, text);

  const lines = takes.map(({ run: { plots }, colour }, index) => {
    // A lone reading is a dot: a line of no length with round ends.
    const pieces = (plots[name] ?? []).map((value, part, values) =>
      value === null
        ? ""
        : `${(values[part - 1] ?? null) === null ? "M" : "L"}${across((part + 0.5) / values.length)} ${down(value)}h0`,
    );
    return make("path", { class: index ? "other" : "own", stroke: colour, d: pieces.join("") });
  });
  const values = [...new Set([least, most])];
  const drawing = make(
    "svg",
    { viewBox: "0 0 360 124", role: "img", "aria-label": `${name} over time` },
    values.map((value) => level("rule", value)),
    bounds.map((value) => level("limit", value)),
    cell.failed_at !== null &&
      make("path", { class: "moment", d: `M${across(cell.failed_at / duration)} ${TOP}V${BOTTOM}` }),
    lines.reverse(),
    values.map((value) => label(figure(value), LEFT, down(value) - 4, "start")),
    ["start", "middle", "end"].map((anchor, half) =>
      label(`${figure((half * duration) / 2)} s`, across(half / 2), 121, anchor),
    ),
    make("path", { class: "cursor" }),
  );
  return make("figure", { class: "plot", "data-metric": name }, make("figcaption", {}, explained(name)), drawing);
}

/**
 * The limits that it broke, then how it lay to the ground. Each has a reading for the chosen contestant.
 * @param {Take[]} takes
 * @param {number} duration
 * @returns {HTMLElement[]}
 */
export function plots(takes, duration) {
  const [{ run }] = takes;
  const broken = run.limits.filter((limit) => limit.is_broken).map((limit) => limit.metric);
  const names = [...new Set([...broken, "lean", "clearance"])].filter((name) => name in run.plots);
  return names.map((name) => plot(name, takes, duration));
}

/**
 * @param {HTMLElement} parent
 * @param {number} share Of the course's length.
 */
export function moveCursors(parent, share) {
  for (const cursor of parent.querySelectorAll(".cursor")) cursor.setAttribute("d", `M${across(share)} 4V${BOTTOM}`);
}

/**
 * The share of the course's length that a pointer is at, if it is on a plot.
 * @param {PointerEvent} event
 * @returns {number | null}
 */
export function pointedAt({ target, clientX }) {
  const box = target instanceof Element && target.closest("svg")?.getBoundingClientRect();
  return box ? ((360 * (clientX - box.left)) / box.width - LEFT) / (RIGHT - LEFT) : null;
}

/**
 * @param {Run} run
 * @returns {HTMLElement[]}
 */
export function limitRows({ limits }) {
  return limits
    .toSorted((a, b) => Number(b.is_broken) - Number(a.is_broken))
    .map(({ metric, value, asked, is_broken }) =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }, explained(metric)),
        make("td", {}, value ?? "no reading"),
        make("td", {}, asked),
        make("td", { class: is_broken && "bad" }, is_broken ? "✗ not met" : "✓ met"),
      ),
    );
}
