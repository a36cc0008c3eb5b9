// GRAVLAB names the command.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, it } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";

const folder = mkdtempSync(join(tmpdir(), "gravlab-jolt-"));
after(() => rmSync(folder, { recursive: true }));

const command = process.env.GRAVLAB ?? "gravlab";
/** @type {(...words: string[]) => string} */
const gravlab = (...words) => execFileSync(command, words, { encoding: "utf8" });
gravlab("export", "--all", "--out", folder);

it("every built-in course's export fits the schema, which names each of its keys", () => {
  /** @type {(_: string, value: any) => unknown} */
  const closed = (_, value) => (value?.properties ? { ...value, additionalProperties: false } : value);
  const schema = JSON.parse(readFileSync(join(folder, "equator-lap/course.schema.json"), "utf8"), closed);
  const fits = new Ajv2020({ allowUnionTypes: true }).compile(schema);
  for (const name of readdirSync(folder)) {
    const course = JSON.parse(readFileSync(join(folder, name, "course.json"), "utf8"));
    assert.ok(fits(course), `${name}: ${JSON.stringify(fits.errors)}`);
  }
});

// Between them they use each part of an export.
const COURSES = [
  ...["cube-edges", "torus-tube", "hollow-sphere", "facets-320", "ship-underway", "blended-fields", "weak-moon"],
  ...["orbiting-planet", "planet-removed", "teleport", "fast-landing", "running-hop", "shaft-planet", "jetpack-hop"],
  ...["push-crate", "meet-npc", "side-on-hop", "stick-over-pole"],
];
for (const course of COURSES) {
  it(`Jolt passes ${course}, on the inputs that the course asks for`, () => {
    execFileSync(process.execPath, [join(import.meta.dirname, "record.js"), join(folder, course)]);
    const scored = spawnSync(command, ["score", join(folder, course), "--format", "json"], { encoding: "utf8" });
    assert.equal(scored.stderr, "");
    assert.deepEqual(JSON.parse(scored.stdout).results[0].reasons, []);
  });
}
