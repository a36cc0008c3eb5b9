// Plays one course, and gives its trace.
import { Camera } from "./camera.js";
import { Level } from "./level.js";
import { Physics } from "./physics.js";
import { Player, readInput } from "./player.js";
import { Walker } from "./walker.js";

/** @type {(prefix: string, pose: import("./geometry.js").Pose) => [string, number][]} */
const columns = (prefix, { position, rotation }) =>
  [...position, ...rotation].map((value, index) => [prefix + ["x", "y", "z", "qx", "qy", "qz", "qw"][index], value]);

/** The text of its trace.csv. @param {import("./export.js").Export} exported */
export async function play(exported) {
  const { course, inputs } = exported;
  if (course.character.feel) throw new Error("this recorder gives no feel: export with --set character.feel=instant");
  const physics = await Physics.start();
  const level = new Level(physics, exported);
  const crowd = new physics.Jolt.CharacterVsCharacterCollisionSimple();
  const [hero, player] = [new Walker(level, course, crowd), new Player(level)];
  const npcs = new Map(course.bodies.filter((body) => body.npc).map((body) => [body, new Walker(level, body, crowd)]));
  const camera = course.camera && new Camera(physics, course.camera, hero.pose);

  const row = (/** @type {import("./player.js").Input} */ { walk, turn, jump, stick, thrust }) => [
    ["time", level.time],
    ...columns("", hero.pose),
    ...Object.entries({ walk_right: walk.x, walk_forward: walk.y, turn, jump: Number(jump) }),
    ...Object.entries({ stick_right: stick.x, stick_forward: stick.y, thrust }),
    ...(camera ? columns("camera_", camera.pose) : []),
    ...course.bodies.flatMap((body) =>
      body.trace_columns ? columns(body.trace_columns, (npcs.get(body) ?? level.named(body.name)).pose) : [],
    ),
  ];

  const rows = [row(readInput({}))];
  for (const [tick, scripted] of inputs.entries()) {
    const input = player.ask(readInput(scripted), hero.pose, camera?.pose);
    level.prepare();
    for (const event of course.events.filter((event) => event.tick === tick)) {
      hero.undergo(event);
      if (event.teleport) camera?.cut();
    }
    for (const [{ npc }, walker] of npcs) {
      const isWalking = npc && npc.ticks[0] <= tick && tick < npc.ticks[1];
      walker.step(readInput(isWalking ? { walk_right: npc.walk[0], walk_forward: npc.walk[1] } : {}));
    }
    hero.step(input);
    level.step();
    camera?.follow(hero.pose, hero.upright.up, level.dt);
    rows.push(row(input));
  }
  // The camera starts after the first tick.
  rows[0] = rows[0].map((cell, column) => (String(cell[0]).startsWith("camera_") ? rows[1][column] : cell));
  const lines = [rows[0].map(([name]) => name), ...rows.map((row) => row.map(([, value]) => value))];
  return lines.join("\n") + "\n";
}
