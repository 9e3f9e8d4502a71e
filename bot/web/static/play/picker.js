// Turns the moves of a mouse, a finger or the keyboard into offered words.
import { LineSelection, PathSelection } from "./selection.js";

export class Picker {
  #selection = new LineSelection(0);
  #shown = "";

  /** `onChange(cells)` follows the selection; `onOffer(cells)` gets each finished one of two cells or more. */
  constructor(onChange, onOffer) {
    Object.assign(this, { onChange, onOffer });
  }

  get side() {
    return this.#selection.side;
  }

  get active() {
    return this.#selection.cells.length > 0;
  }

  reset(rules, side) {
    this.#selection = rules === "path" ? new PathSelection(side) : new LineSelection(side);
    this.#changed();
  }

  begin(cell) {
    this.#selection.cells = [cell];
    this.#changed();
  }

  reach(spot) {
    if (this.active) this.#selection.reach(spot);
    this.#changed();
  }

  preview(spot) {
    if (this.active) this.#selection.preview(spot);
    this.#changed();
  }

  tap(cell) {
    if (!this.active) this.begin(cell);
    else if (this.#selection.tap(cell)) this.finish();
    else this.#changed();
  }

  finish() {
    const { cells } = this.#selection;
    this.cancel();
    if (cells.length > 1) this.onOffer(cells);
  }

  cancel() {
    this.#selection.cells = [];
    this.#changed();
  }

  #changed() {
    const now = this.#selection.cells.join(" ");
    if (now !== this.#shown) this.onChange(this.#selection.cells);
    this.#shown = now;
  }
}
