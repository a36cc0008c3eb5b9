// The results.

import { byId } from "#report/dom.js";

/** @type {ReportData} */
export const data = JSON.parse(byId("data", HTMLScriptElement).text);

/**
 * The engine on which a contestant did worse.
 * @param {Standing} standing
 * @returns {number}
 */
export function worseEngine({ cells }) {
  const weights = cells.map((cell) => (cell.grade === null ? -1 : (cell.severity ?? Infinity)));
  return weights.indexOf(Math.max(...weights));
}

/**
 * @typedef {object} Watched One contestant's run.
 * @property {Contestant} contestant
 * @property {number} engine
 * @property {Cell} cell
 */

/**
 * A rival runs on its own engine, whichever is asked for.
 * @param {Course} course
 * @param {number} contestant
 * @param {number} wanted
 * @returns {Watched}
 */
export function watched(course, contestant, wanted) {
  const standing = course.standings[contestant];
  const engine = standing.cells[wanted].run === null ? worseEngine(standing) : wanted;
  return { contestant: data.contestants[contestant], engine, cell: standing.cells[engine] };
}

/**
 * @param {Course[]} courses
 * @param {number} contestant
 * @param {Grade | null} grade
 * @returns {number}
 */
export function count(courses, contestant, grade) {
  return courses.filter((course) => course.standings[contestant].grade === grade).length;
}

/** The contestants' indices: the most clean first, and then the most rough. */
export const bestFirst = [...data.contestants.keys()].sort((a, b) => {
  /** @type {(grade: Grade) => number} */
  const more = (grade) => count(data.courses, b, grade) - count(data.courses, a, grade);
  return more("clean") || more("rough");
});
