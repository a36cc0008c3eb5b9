// The reader's game, and what to pick for it.

import { go, state, watch } from "#report/address.js";
import { data, unshown } from "#report/data.js";
import { byId, fill, listed, make, prose } from "#report/dom.js";
import { advise } from "#report/scorecard.js";

/** @import { Candidate, Game } from "#report/scorecard.js" */
/** @import { Child } from "#report/dom.js" */

/** @type {Given[]} */
const PROVISIONS = ["colliders", "centres", "fields"];

/** @type {Record<string, string>} */
const TARGETS = { bevy: "Bevy", unity: "Unity", godot: "Godot", three: "three.js" };

/** The most failures that are named for one technique. */
const FEW = 3;

/**
 * @param {Scorecard} scorecard
 * @returns {Game}
 */
function gameInAddress({ worlds, moves }) {
  const now = state();
  const own = worlds.filter((tag) => now.getAll("worlds").includes(tag));
  const engine = data.engines.indexOf(now.get("on") ?? "");
  return {
    worlds: own.length ? own : worlds.slice(0, 1),
    moves: moves.filter((tag) => now.getAll("moves").includes(tag)),
    jumps: now.get("jumps") !== "no",
    given: PROVISIONS.find((given) => given === now.get("given")) ?? "fields",
    target: Object.keys(TARGETS).find((target) => target === now.get("for")) ?? "",
    engines: engine < 0 ? [...data.engines.keys()] : [engine],
  };
}

/**
 * @param {Game} game
 * @returns {string}
 */
function command(game) {
  const own = game.worlds.length ? [] : data.courses.map((course) => `--course ${course.argument}`);
  const words = [
    "gravlab recommend --quick",
    game.worlds.length && `--worlds ${game.worlds}`,
    game.moves.length && `--moves ${game.moves}`,
    ...own,
    !game.jumps && "--jump-height 0",
    game.given !== "fields" && `--given ${game.given}`,
    game.engines.length === 1 && `--engine ${data.engines[game.engines[0]]}`,
    game.target && `--for ${game.target}`,
    data.flags,
  ];
  return words.filter(Boolean).join(" ");
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function cardLink(name) {
  const card = data.contestants.find((each) => each.name === name)?.card;
  return make("a", { href: `#${new URLSearchParams({ at: `card-${card}` })}` }, name);
}

/**
 * @param {Candidate} candidate
 * @param {Game} game
 * @returns {Child[]}
 */
function failureLinks({ controller, failures, given }, { engines }) {
  const named = failures.slice(0, FEW).flatMap(({ course, grade }, index) => {
    const scored = data.scorecard?.courses.indexOf(course);
    const own = unshown.find(
      (each) => each.scored === scored && each.course.given === given && each.contestants.includes(controller),
    );
    const address = new URLSearchParams({ course: (own?.course ?? data.courses[course.shown ?? 0]).id, controller });
    if (engines.length === 1) address.set("engine", data.engines[engines[0]]);
    return [index > 0 && ", ", make("a", { href: `#${address}` }, course.name), ` (${grade})`];
  });
  return [...named, failures.length > FEW && ` and ${failures.length - FEW} more`];
}

/**
 * @param {Candidate} candidate
 * @param {Game} game
 * @returns {HTMLElement}
 */
function row(candidate, game) {
  const { controller, grades, given, lines } = candidate;
  const parts = Object.entries(grades).map(([grade, count]) =>
    make("span", { class: grade, style: `flex: ${count}` }, count > 0 && String(count)),
  );
  const said = `${grades.clean} clean, ${grades.rough} rough, ${grades.broken} broken`;
  return make(
    "li",
    { "data-controller": controller },
    make("b", {}, cardLink(controller)),
    make("span", { class: "bar", role: "img", "aria-label": said, title: said }, parts),
    make("span", { class: "note" }, lines !== null && `${lines} lines, `, `given ${given}`),
    make("span", { class: "note" }, candidate.failures.length ? failureLinks(candidate, game) : "Fits."),
  );
}

/** @type {(controller: string, target: string) => string | undefined} */
const startOf = (controller, target) =>
  new Map(data.contestants.find(({ name }) => name === controller)?.starts).get(target);

/**
 * @param {ReturnType<typeof advise>} advice
 * @param {string} target
 * @returns {HTMLElement[]}
 */
function picks({ best, pick, courses, equals }, target) {
  /** @type {(id: string, candidate: Candidate) => HTMLElement} */
  const named = (id, { controller }) => make("b", { id }, cardLink(controller));
  const { clean, rough, broken } = best.grades;
  if (!pick) {
    const tally = `: ${clean} clean, ${rough} rough, ${broken} broken.`;
    return [make("p", {}, "Every technique breaks a course. The nearest is ", named("nearest", best), tally)];
  }
  const these = courses === 1 ? "the one course" : `all ${courses} courses`;
  const record = rough
    ? `breaks none of this game's courses, and is rough on ${rough}`
    : `is clean on ${these} for this game`;
  const ship = make("p", {}, "In a Bevy game, ship ", named("ship", best), `. It ${record}.`);
  if (target === "bevy") return [ship];

  const reason = equals > 1 ? `Of the ${equals} that do as well, it has the least code.` : "No other does as well.";
  const isOnAMover = data.contestants.find(({ name }) => name === pick.controller)?.mover;
  const moving = isOnAMover ? ": its rule for down, on the engine's own mover" : ", with its own way of moving";
  if (!target)
    return [ship, make("p", {}, "To port to another engine, take ", named("pick", pick), `${moving}. ${reason}`)];
  return [
    make("p", {}, `In ${TARGETS[target]}, take `, named("pick", pick), `. It ${record}. ${reason}`),
    make(
      "p",
      { id: "start" },
      prose(startOf(pick.controller, target) ?? ""),
      " The command under the ranking gives the rest.",
    ),
  ];
}

/**
 * @param {Scorecard} scorecard
 * @param {HTMLFormElement} form
 */
function show(scorecard, form) {
  const game = gameInAddress(scorecard);
  /** @type {Record<string, string[]>} */
  const ticked = {
    worlds: game.worlds,
    moves: game.moves,
    jumps: game.jumps ? ["yes"] : [],
    given: [game.given],
    for: [game.target],
    on: [game.engines.length === 1 ? data.engines[game.engines[0]] : ""],
  };
  for (const input of form.querySelectorAll("input")) input.checked = ticked[input.name].includes(input.value);

  const techniques = scorecard.techniques.filter(({ controller }) => !game.target || startOf(controller, game.target));
  const advice = techniques.length ? advise({ ...scorecard, techniques }, game) : null;
  const hint = advice
    ? `No course tries ${listed(advice.untried)} in this game. Tick spheres and jumps, or untick that.`
    : `The port for ${TARGETS[game.target]} has none of this report's rules for down.`;
  const answer = advice?.untried.length === 0 ? advice : null;
  fill(byId("picks", HTMLElement), answer ? picks(answer, game.target) : make("p", {}, hint));
  fill(byId("ranking", HTMLElement), answer?.ranking.map((each) => row(each, game)) ?? []);
  byId("recommend", HTMLElement).textContent = command(game);
}

export function startAnswer() {
  const { scorecard } = data;
  if (!scorecard) return;
  const form = byId("game", HTMLFormElement);
  form.addEventListener("change", () => {
    const ticks = new FormData(form);
    /** @type {(name: string) => string[]} */
    const all = (name) => ticks.getAll(name).map(String);
    const jumps = ticks.has("jumps") || scorecard.worlds.length === 0 ? null : "no";
    go({ worlds: all("worlds"), moves: all("moves"), jumps, given: all("given"), on: all("on"), for: all("for") });
    // Unticking the last world ticks the first again, which may leave the address as it was.
    show(scorecard, form);
  });
  watch(["worlds", "moves", "jumps", "given", "on", "for"], () => show(scorecard, form));
}
