// Vectors, rotations and poses.

/** @type {(a: Vector, b: Vector, times?: number) => Vector} `a`, plus so many times `b`. */
export const add = (a, b, times = 1) => [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];

/** @type {(a: Vector, times: number) => Vector} */
export const scale = (a, times) => add([0, 0, 0], a, times);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(...add(a, b, -1));

/** @type {(a: Vector) => Vector} Zero becomes Y. */
export const unit = (a) => (Math.hypot(...a) > 0 ? scale(a, 1 / Math.hypot(...a)) : [0, 1, 0]);

/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mix = (a, b, share) => add(a, add(b, a, -1), share);

/** @type {(rotation: Quaternion, a: Vector) => Vector} */
export function turn([x, y, z, w], a) {
  const twice = scale(cross([x, y, z], a), 2);
  return add(add(a, twice, w), cross([x, y, z], twice));
}

/** @type {(pose: Pose, point: Vector) => Vector} */
export const toWorld = ({ position, rotation }, point) => add(position, turn(rotation, point));

/** @type {(pose: Pose, point: Vector) => Vector} */
export const toLocal = ({ position, rotation: [x, y, z, w] }, point) => turn([-x, -y, -z, w], add(point, position, -1));

/**
 * The middle of the box round some points, and how far the farthest is from it.
 * @param {Vector[]} points
 * @returns {{ centre: Vector, radius: number }}
 */
export function bounds(points) {
  /** @type {(pick: (a: number, b: number) => number) => Vector} */
  const corner = (pick) => points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  const centre = mix(corner(Math.min), corner(Math.max), 0.5);
  return { centre, radius: points.reduce((most, point) => Math.max(most, distance(point, centre)), 0) };
}
