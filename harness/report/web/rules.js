// The rules of `gravlab recommend --quick`, over stored grades. A browser test holds the two together.

/**
 * @typedef {object} Game
 * @property {string[]} worlds
 * @property {string[]} moves
 * @property {boolean} jumps
 * @property {Given} given The most that it will author.
 * @property {number[]} engines
 *
 * @typedef {{ clean: number, rough: number, broken: number }} Tally
 *
 * @typedef {object} Candidate
 * @property {string} controller
 * @property {number | null} lines
 * @property {Given} given
 * @property {Tally} grades
 * @property {number} glaring How many courses are broken, or so rough that no player could miss it.
 * @property {Tally} heldOut
 * @property {{ course: ScoredCourse, grade: Grade }[]} failures The broken first.
 */

/** @type {Given[]} */
export const PROVISIONS = ["colliders", "centres", "fields"];

/**
 * The indices of the courses that matter to a game.
 * @param {Scorecard} scorecard
 * @param {Game} game
 * @returns {number[]}
 */
function coursesFor({ courses, worlds }, game) {
  if (worlds.length === 0) return [...courses.keys()];
  const stated = new Set([...game.worlds, ...game.moves]);
  const hasLevels = stated.has("flat") || stated.has("decks");
  const isRound = !hasLevels || ["spheres", "cubes", "fields"].some((tag) => stated.has(tag));
  /** @type {Record<string, boolean | undefined>} */
  const implied = { spheres: isRound, jumps: game.jumps, flat: hasLevels };
  return [...courses.keys()].filter((index) => {
    const course = courses[index];
    return (
      course.needs.every((tag) => implied[tag] ?? stated.has(tag)) &&
      (isRound || course.is_level) &&
      (!stated.has("side-on") || course.fits_a_plane)
    );
  });
}

/**
 * On the engine where it did worse. What it cannot attempt is broken.
 * @param {Marks} marks
 * @param {number} course
 * @param {number[]} engines
 * @returns {Grade}
 */
function gradeOf(marks, course, engines) {
  const letters = engines.map((engine) => marks[engine][course]);
  if (letters.includes("b")) return "broken";
  if (letters.includes("r") || letters.includes("g")) return "rough";
  return letters.includes("c") ? "clean" : "broken";
}

/**
 * @param {Grade[]} grades
 * @returns {Tally}
 */
function tally(grades) {
  const total = { clean: 0, rough: 0, broken: 0 };
  for (const grade of grades) total[grade] += 1;
  return total;
}

/**
 * Sorts by each number of a key in turn. Equals keep their order.
 * @param {Candidate[]} candidates
 * @param {(candidate: Candidate) => number[]} key
 * @returns {Candidate[]}
 */
function sorted(candidates, key) {
  return candidates.toSorted(
    (a, b) =>
      key(a)
        .map((value, index) => value - key(b)[index])
        .find(Boolean) ?? 0,
  );
}

/**
 * A technique, given the least that lets it do its best.
 * @param {Scorecard} scorecard
 * @param {ScoredTechnique} technique
 * @param {Game} game
 * @param {number[]} courses
 * @returns {Candidate}
 */
function candidate(scorecard, { controller, lines_of_code: lines, provisions }, game, courses) {
  /** @type {(marks: Marks) => Grade[]} */
  const graded = (marks) => courses.map((course) => gradeOf(marks, course, game.engines));
  const allowed = provisions.filter(({ given }) => PROVISIONS.indexOf(given) <= PROVISIONS.indexOf(game.given));
  // One that does not read fields takes all that it can use, and a user's own courses are played as they are marked.
  const tried = provisions.length === PROVISIONS.length && scorecard.worlds.length > 0 ? allowed : allowed.slice(-1);
  const each = tried.map(({ given, courses: marks, variations }) => {
    const grades = graded(marks);
    const failures = ["broken", "rough"].flatMap((wanted) =>
      grades.flatMap((grade, index) => (grade === wanted ? { course: scorecard.courses[courses[index]], grade } : [])),
    );
    const glaring = courses.filter(
      (course, index) => grades[index] === "broken" || game.engines.some((engine) => marks[engine][course] === "g"),
    ).length;
    const heldOut = tally(variations.flatMap(graded));
    return { controller, lines, given, grades: tally(grades), glaring, heldOut, failures };
  });
  return sorted(each, ({ grades }) => [grades.broken, grades.rough])[0];
}

/**
 * @param {Scorecard} scorecard
 * @param {Game} game
 * @returns {{ courses: number, untried: string[], ranking: Candidate[], best: Candidate, pick: Candidate | null }}
 */
export function advise(scorecard, game) {
  const courses = coursesFor(scorecard, game);
  const untried = game.moves.filter((move) => !courses.some((index) => scorecard.courses[index].tags.includes(move)));
  const candidates = scorecard.techniques.map((technique) => candidate(scorecard, technique, game, courses));
  /** @type {(candidate: Candidate) => number[]} */
  const merit = ({ grades, glaring }) => [grades.broken, glaring, grades.rough];
  const ranking = sorted(candidates, (each) => [...merit(each), each.lines ?? -1]);
  const [best] = sorted(ranking, (each) => [...merit(each), each.heldOut.broken, each.heldOut.rough]);
  return { courses: courses.length, untried, ranking, best, pick: best.grades.broken ? null : ranking[0] };
}
