// The cells being picked. A cell is [row, column]; a spot is the same with fractions, whole at a cell's centre.

export const same = (one, other) => one?.[0] === other[0] && one?.[1] === other[1];
export const nearest = (spot) => spot.map(Math.round);
export const onGrid = (cell, side) => cell.every((index) => index >= 0 && index < side);

const EIGHTH = Math.PI / 4;
const TILE_REACH = 0.42; // of a cell, from its centre: less than a half, so a diagonal can pass between two tiles

/** A straight line from the first cell, in whichever of the eight directions is closest. */
export class LineSelection {
  cells = [];

  constructor(side) {
    this.side = side;
  }

  reach(spot) {
    const [start] = this.cells;
    const [down, right] = [spot[0] - start[0], spot[1] - start[1]];
    const angle = Math.round(Math.atan2(down, right) / EIGHTH) * EIGHTH;
    const step = nearest([Math.sin(angle), Math.cos(angle)]);
    const steps = Math.round((down * step[0] + right * step[1]) / (step[0] ** 2 + step[1] ** 2));
    const line = Array.from({ length: steps + 1 }, (_, at) => [start[0] + step[0] * at, start[1] + step[1] * at]);
    this.cells = line.filter((cell) => onGrid(cell, this.side));
  }

  preview(spot) {
    this.reach(spot);
  }

  /** Returns whether the tap ends the word. */
  tap(cell) {
    this.reach(cell);
    return true;
  }
}

/** A chain of neighbouring tiles, each used once. Going back a tile takes the last one off. */
export class PathSelection {
  cells = [];

  constructor(side) {
    this.side = side;
  }

  reach(spot) {
    const cell = nearest(spot);
    if (Math.hypot(spot[0] - cell[0], spot[1] - cell[1]) > TILE_REACH || !onGrid(cell, this.side)) return;
    if (same(this.cells.at(-2), cell)) this.cells.pop();
    else if (this.#follows(cell)) this.cells.push(cell);
  }

  preview() {}

  tap(cell) {
    const at = this.cells.findIndex((picked) => same(picked, cell));
    if (at === this.cells.length - 1) return true;
    if (at >= 0) this.cells.length = at + 1;
    else this.cells = this.#follows(cell) ? [...this.cells, cell] : [cell];
    return false;
  }

  #follows(cell) {
    const touches = this.cells.at(-1).every((index, axis) => Math.abs(index - cell[axis]) <= 1);
    return touches && !this.cells.some((picked) => same(picked, cell));
  }
}
