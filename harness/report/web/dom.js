// Making elements. Strings always become text nodes, so a user's text is never read as markup.

const SHAPES = new Set(["svg", "path", "text"]);

/** @typedef {Node | string | null | false} Child */

/**
 * An attribute that is `false` is left out.
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElement}
 */
export function make(tag, attributes, ...children) {
  const space = SHAPES.has(tag) ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const node = /** @type {HTMLElement} */ (document.createElementNS(space, tag));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, String(value));
  }
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

/**
 * Replaces an element's children. If the focus was among them, it goes to the new one with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...make("div", {}, ...children).childNodes);
  if (key) keyed(parent, key)?.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} parent
 * @param {string} key
 * @returns {HTMLElement | null}
 */
export function keyed(parent, key) {
  return parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/**
 * A message, with what it has between backticks set as code.
 * @param {string} text
 * @returns {Child[]}
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/**
 * Three significant figures.
 * @param {number} value
 * @returns {string}
 */
export function figure(value) {
  return String(Number(value.toPrecision(3)));
}

/**
 * @param {string[]} items
 * @returns {string}
 */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** @returns {boolean} */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
