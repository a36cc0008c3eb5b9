// What the report's Rust side writes for its script.

type Vector = [number, number, number];
type Quaternion = [number, number, number, number];
type Grade = "clean" | "rough" | "broken";
type Given = "colliders" | "centres" | "fields";

interface Pose {
  position: Vector;
  rotation: Quaternion;
}

/** Read at once. Everything large is in a blob, which is read when it is needed. */
interface ReportData {
  engines: string[];
  contestants: Contestant[];
  courses: Course[];
  /** `scored` is an index among the scorecard's courses. The course has a standing for each of these contestants. */
  unshown: { scored: number; contestants: string[]; course: Course }[];
  metrics: Record<string, { unit: string; about: string }>;
  scorecard: Scorecard | null;
  /** The user's settings, as flags. */
  flags: string;
  /** The address of a viewer for the browser, if the report was given one. */
  viewer: string | null;
}

interface Contestant {
  /** The contestant on whose card it is described. */
  card: string;
  /** Each game engine that it is offered for, with where to begin there. */
  starts: [string, string][];
  /** What moves it, if that is no part of its own technique. */
  mover: string | null;
  name: string;
  colour: string;
  /** Its name, quoted for a shell. */
  argument: string;
  badges: string[];
  /** Its runs are traces from another engine, the same under each engine here. */
  is_recorded: boolean;
}

interface Course {
  /** Its name, made unique. */
  id: string;
  name: string;
  about: string;
  tags: string[];
  given: Given;
  argument: string;
  flags: string;
  /** The same as KEY=VALUE, if it is a built-in course. */
  changes: string[] | null;
  ticks: number;
  tick_rate: number;
  /** The blob of its `Level`. */
  level: number;
  /** One for each contestant. */
  standings: Standing[];
}

/** How a contestant did on a course, on the engine where it did worse. */
interface Standing {
  text: string;
  tone: string;
  meaning: string;
  grade: Grade | null;
  is_split: boolean;
  /** One for each engine. */
  cells: Cell[];
}

interface Cell {
  grade: Grade | null;
  severity: number | null;
  /** The grade in words. */
  graded: string;
  reasons: string[];
  failed_at: number | null;
  blame: string | null;
  marginal: boolean | null;
  /** The blob of its `Run`, if it could attempt the course. */
  run: number | null;
}

/** Whole numbers of `unit`, each written as the change in its change. It stays at its last value. */
interface Columns {
  unit: number;
  columns: number[][];
}

interface Path {
  position: Columns;
  rotation: Columns;
}

interface Level {
  bodies: LevelBody[];
  checkpoints: { name: string; within: number; position: Columns }[];
  /** The ticks that begin with a teleport. */
  cuts: number[];
  /** The body that the character starts on. */
  home: number;
  /** The camera's first right and up, in world space. */
  right: Vector;
  up: Vector;
  height: number;
  radius: number;
}

interface LevelBody {
  role: "planet" | "prop" | "wall" | "loose";
  side: "outside" | "inside" | "both";
  /** A radius, or the blob of a `Mesh`. */
  shape: { sphere: number } | { mesh: number };
  /** For a loose prop or an NPC, only the start. */
  path: Path;
  /** The index of such a body in each run's `props`. */
  prop: number | null;
  removed_at: number | null;
}

interface Mesh {
  vertices: Columns;
  triangles: Columns;
}

interface Run {
  hero: Path;
  /** The intended up. */
  up: Columns;
  props: Path[];
  /** The reading of greatest size in each of the equal parts of the course, by name. */
  plots: Record<string, (number | null)[]>;
  limits: { metric: string; value: string | null; asked: string; bound: number; is_broken: boolean }[];
}

/** Everything that `gravlab recommend --quick` would run, for any game of the default size. */
interface Scorecard {
  /** Empty if the courses are the user's own choice. */
  worlds: string[];
  moves: string[];
  courses: ScoredCourse[];
  /** The least code first. */
  techniques: ScoredTechnique[];
  /** From the least weighty to the most. */
  letters: Letter[];
}

interface ScoredCourse {
  name: string;
  /** The report's course that it is, unless it has been given another size. */
  shown: number | null;
  tags: string[];
  /** A game that states any of `when`, or every game if that is empty, must state one of `needs`. */
  relevance: { when: string[]; needs: string[] }[];
}

interface Letter {
  letter: string;
  grade: Grade;
  /** What it adds to the keys that provisions and techniques are sorted by. */
  rank: number[];
  merit: number[];
}

interface ScoredTechnique {
  controller: string;
  lines_of_code: number | null;
  /** For each provision that it might be given, the least first. */
  provisions: { given: Given; courses: Marks; variations: Marks[] }[];
  /** For each that a game may be willing to author, those that are tried. */
  tried: Record<Given, Given[]>;
}

/** For each engine, a `Letter` for each course. */
type Marks = string[];

/** What `explore` found. */
interface DoctorData {
  level: number;
  /** The blob of a `Mesh` over the ground that nobody reached. */
  unreached: number;
  cut_off: number;
  bounds: [Vector, Vector];
  /** One for each place, the worst first. */
  pins: Pin[];
  finds: (Replay | null)[];
}

interface Pin {
  position: Vector;
  up: Vector;
  grade: Grade;
  number: number;
}

/** A find's trial as it went wrong, and then as it was cured. */
interface Replay {
  level: number;
  ticks: number;
  tick_rate: number;
  /** Where the mishap is, and when it begins. */
  pin: Pin;
  time: number;
  cast: { contestant: Contestant; engine: number; cell: Cell }[];
}
