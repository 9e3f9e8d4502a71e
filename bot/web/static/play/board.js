// Draws the grid: letters in front, and the lines behind them. One unit of the drawing is one cell.
import { byId, html, svg } from "../shared/dom.js";
import { stroke } from "../shared/strokes.js";

const WIDTHS = { line: 0.68, path: 0.3 };
const TILE_MARGIN = 0.06;

export class Board {
  tiles = byId("tiles");
  cursor = [0, 0];
  #marks = byId("marks");
  #picked = null;
  #rules = "line";

  show({ grid, rules }) {
    this.#rules = rules;
    this.tiles.closest(".stage").style.setProperty("--columns", grid.length);
    const cell = (tile, row, column) => html("div", { role: "gridcell", id: `cell-${row}-${column}` }, tile);
    const rows = grid.map((tiles, row) => tiles.map((tile, column) => cell(tile, row, column)));
    this.tiles.replaceChildren(...rows.map((cells) => html("div", { role: "row" }, ...cells)));
    this.#marks.setAttribute("viewBox", `0 0 ${grid.length} ${grid.length}`);
    this.#marks.replaceChildren(...(rules === "path" ? grid.flatMap((row, y) => row.map((_, x) => face(x, y))) : []));
    this.moveCursor([0, 0]);
  }

  moveCursor(cell) {
    this.cursor = cell;
    this.flag("cursor", [cell]);
    this.tiles.setAttribute("aria-activedescendant", `cell-${cell.join("-")}`);
  }

  /** Give a class to these cells, and take it from the rest. */
  flag(name, cells) {
    const ids = new Set(cells.map((cell) => `cell-${cell.join("-")}`));
    for (const cell of this.tiles.querySelectorAll("[role=gridcell]")) cell.classList.toggle(name, ids.has(cell.id));
  }

  pick(cells, paint) {
    this.#picked?.remove();
    this.#picked = cells.length ? this.mark(cells, paint) : null;
    this.#picked?.classList.add("picked");
  }

  mark(cells, paint) {
    const centres = cells.map(([row, column]) => [column + 0.5, row + 0.5]);
    return this.#marks.appendChild(stroke(centres, cells.length > 1 ? WIDTHS[this.#rules] : WIDTHS.line, paint));
  }

  flash(cells, paint) {
    const line = this.mark(cells, paint);
    line.classList.add("fading");
    line.addEventListener("animationend", () => line.remove());
  }
}

function face(x, y) {
  const side = 1 - 2 * TILE_MARGIN;
  return svg("rect", { class: "tile", x: x + TILE_MARGIN, y: y + TILE_MARGIN, width: side, height: side, rx: 0.16 });
}
