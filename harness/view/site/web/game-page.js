// What the game asks of its page.

import { address, byId, showStatus } from "./shell.js";

export { fail } from "./shell.js";

/** @returns {string[]} */
export function commandLine() {
  const area = address().get("area");
  return ["galaxy", ...(area ? [`--area=${area}`] : []), ...(address().has("autoplay") ? ["--autoplay"] : [])];
}

/**
 * @param {string} area
 * @param {string} technique
 * @param {string} stance
 * @param {number} coins
 * @param {boolean} hasWon
 * @param {Float32Array} place
 */
export function showState(area, technique, stance, coins, hasWon, place) {
  showStatus([`${area}, by ${technique}. Coins: ${coins}.${hasWon ? " You have won." : ""}`]);
  Object.assign(byId("status").dataset, { stance, place: place.join() });
}
