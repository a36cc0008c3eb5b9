// The results.

import { pageData } from "#report/blobs.js";

/** @type {ReportData} */
export const data = await pageData();

/** @type {Cell} */
const UNKEPT = {
  grade: null,
  severity: null,
  graded: "",
  reasons: [],
  failed_at: null,
  blame: null,
  marginal: null,
  run: null,
};

/** The ranking's failures on courses as the table does not have them. Only those who fail have a run. */
export const unshown = data.unshown.map(({ scored, contestants, course }) => {
  const absent = { ...course.standings[0], grade: null, cells: data.engines.map(() => UNKEPT) };
  const standings = data.contestants.map(({ name }) => course.standings[contestants.indexOf(name)] ?? absent);
  return { scored, contestants, course: { ...course, standings } };
});

/** Every course that can be opened. */
export const runs = [...data.courses, ...unshown.map(({ course }) => course)];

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
