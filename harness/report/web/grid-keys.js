// Arrow keys in the grid. It is one stop for Tab, however many cells it has.

/** @param {HTMLTableElement} table */
export function keepOneStop(table) {
  const stop = table.querySelector("button:focus") ?? table.querySelector("button");
  for (const button of table.querySelectorAll("button[tabindex='0']")) button.setAttribute("tabindex", "-1");
  stop?.setAttribute("tabindex", "0");
}

/** @param {HTMLTableElement} table */
export function startGridKeys(table) {
  /** Rows. */
  const PAGE = 10;
  table.addEventListener("focusin", () => keepOneStop(table));
  table.addEventListener("keydown", (event) => {
    const cell = event.target instanceof Element && event.target.closest("th, td");
    if (!(cell instanceof HTMLTableCellElement) || event.altKey || event.metaKey) return;
    const rows = [...table.tBodies].flatMap((body) => [...body.rows]);
    const [row, column] = [rows.findIndex((each) => each === cell.parentNode), cell.cellIndex];
    /** @type {Record<string, [number, number] | undefined>} */
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE, column],
      PageDown: [row + PAGE, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? Infinity : row, Infinity],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    /** @type {<T>(items: ArrayLike<T>, index: number) => T} */
    const nearest = (items, index) => items[Math.max(0, Math.min(items.length - 1, index))];
    const next = nearest(nearest(rows, move[0]).cells, move[1]).querySelector("button");
    next?.focus({ preventScroll: true });
    // Unlike the focus's own scrolling, this keeps clear of the sticky headers.
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
