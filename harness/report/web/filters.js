// Which courses and contestants the grid shows.

import { adjust, go, state, watch } from "#report/address.js";
import { bestFirst, data } from "#report/data.js";
import { byId } from "#report/dom.js";

/** Each is the id of a control, and its key in the address. */
export const FILTERS = ["search", "need", "contestant", "show"];

/**
 * Lower case, with no hyphens and no plurals.
 * @param {string} text
 * @returns {string[]}
 */
function words(text) {
  return text
    .toLowerCase()
    .split(/[\s_,.-]+/)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=...)(?:(?<=sh|x)es|s)$/, ""));
}

/**
 * Those whose name or tags have every word. Failing that, those whose description does.
 * @param {Course[]} courses
 * @param {string} search
 * @returns {Course[]}
 */
function found(courses, search) {
  /** @type {(text: string) => boolean} */
  const matches = (text) => words(search).every((word) => text.toLowerCase().includes(word));
  const named = courses.filter((course) => matches(`${course.name} ${course.tags}`));
  return named.length ? named : courses.filter((course) => matches(`${course.name} ${course.tags} ${course.about}`));
}

/**
 * A filter's value. One that its control does not offer is no filter.
 * @param {string} key
 * @returns {string}
 */
function valueOf(key) {
  const [value, control] = [state().get(key) ?? "", byId(key, HTMLElement)];
  const isOffered =
    !(control instanceof HTMLSelectElement) || [...control.options].some((each) => each.value === value);
  return isOffered ? value : "";
}

/** @returns {{ courses: Course[], columns: number[], need: string, isNarrowed: boolean }} */
export function filtered() {
  const [search, need, contestant, show] = FILTERS.map(valueOf);
  const columns = bestFirst.filter((index) => !contestant || data.contestants[index].name === contestant);
  /** @type {Record<string, ((standing: Standing) => boolean) | undefined>} */
  const tests = {
    failures: ({ grade }) => grade === "rough" || grade === "broken",
    broken: ({ grade }) => grade === "broken",
    split: (standing) => standing.is_split,
  };
  const test = tests[show] ?? (() => true);
  const courses = found(data.courses, search).filter(
    (course) => (!need || course.tags.includes(need)) && columns.some((index) => test(course.standings[index])),
  );
  return { courses, columns, need, isNarrowed: Boolean(search.trim() || need || show) };
}

export function startFilters() {
  byId("filters", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
  for (const key of FILTERS) {
    const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(key, HTMLElement));
    control.addEventListener("input", () => {
      // A search is one step for Back, however many letters it has.
      const step = key === "search" && state().has(key) ? adjust : go;
      step({ [key]: control.value, open: null });
    });
    watch([key], () => (control.value = valueOf(key)));
  }
}
