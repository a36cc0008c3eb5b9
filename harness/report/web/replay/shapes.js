// The triangles of round things.

/** @typedef {{ vertices: Float32Array, triangles: Uint32Array }} Triangles */

/**
 * A surface of revolution about Y.
 * @param {[number, number][]} profile Each ring's radius and height, from the top.
 * @param {number} sides
 * @returns {Triangles}
 */
function lathe(profile, sides) {
  const corners = [...Array(sides).keys()];
  const vertices = profile.flatMap(([radius, height]) =>
    corners.flatMap((corner) => {
      const angle = (2 * Math.PI * corner) / sides;
      return [radius * Math.sin(angle), height, radius * Math.cos(angle)];
    }),
  );
  const triangles = profile.slice(1).flatMap((_, ring) =>
    corners.flatMap((corner) => {
      const [a, b] = [corner, (corner + 1) % sides].map((each) => ring * sides + each);
      return [a, a + sides, b + sides, a, b + sides, b];
    }),
  );
  return { vertices: new Float32Array(vertices), triangles: new Uint32Array(triangles) };
}

const RINGS = 96;

/** A sphere of radius 1 that is finest at its top. Turned to the character, it serves for a planet of any size. */
export const GLOBE = lathe(
  Array.from({ length: RINGS + 1 }, (_, ring) => {
    const angle = Math.PI * (ring / RINGS) ** 2.5;
    return [Math.sin(angle), Math.cos(angle)];
  }),
  72,
);

/**
 * @param {number} radius
 * @param {number} half Of its straight part.
 * @returns {Triangles}
 */
export function capsule(radius, half) {
  const quarter = Array.from({ length: 9 }, (_, ring) => (ring * Math.PI) / 16);
  /** @type {[number, number][]} */
  const cap = quarter.map((angle) => [radius * Math.sin(angle), half + radius * Math.cos(angle)]);
  /** @type {[number, number][]} */
  const foot = cap.toReversed().map(([out, height]) => [out, -height]);
  return lathe([...cap, ...foot], 24);
}
