// Values at each tick, and between ticks.

/**
 * @param {Columns} packed
 * @returns {number[][]}
 */
export function unpack({ unit, columns }) {
  return columns.map((column) => {
    let [value, change] = [0, 0];
    return column.map((next) => unit * (value += change += next));
  });
}

/**
 * @typedef {object} Timing
 * @property {number} rate Ticks a second.
 * @property {number[]} cuts The ticks that are not travelled through.
 */

export class Series {
  /**
   * @param {Columns} packed
   * @param {Timing} timing
   */
  constructor(packed, { rate, cuts }) {
    this.columns = unpack(packed);
    this.rate = rate;
    this.cuts = new Set(cuts);
  }

  /**
   * @param {number} time
   * @returns {number[]}
   */
  at(time) {
    // A time in the address is rounded to a millisecond.
    const nearest = Math.round(time * this.rate);
    const ticks = Math.abs(time - nearest / this.rate) < 0.00051 ? nearest : time * this.rate;
    const tick = Math.floor(ticks);
    const share = this.cuts.has(tick) ? 0 : ticks - tick;
    return this.columns.map((column) => {
      const [from, to] = [tick, tick + 1].map((row) => column[Math.min(row, column.length - 1)]);
      return from + (to - from) * share;
    });
  }

  /**
   * @param {number} time
   * @returns {Vector}
   */
  vectorAt(time) {
    return /** @type {Vector} */ (this.at(time));
  }
}

export class Track {
  /**
   * @param {Path} path
   * @param {Timing} timing
   */
  constructor(path, timing) {
    this.position = new Series(path.position, timing);
    this.rotation = new Series(path.rotation, timing);
  }

  /**
   * @param {number} time
   * @returns {Pose}
   */
  at(time) {
    const parts = this.rotation.at(time);
    const rotation = /** @type {Quaternion} */ (parts.map((part) => part / Math.hypot(...parts)));
    return { position: this.position.vectorAt(time), rotation };
  }
}
