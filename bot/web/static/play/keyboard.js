// Playing by keyboard: a cursor, and a key that taps the cell under it.
import { onGrid } from "./selection.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function listenToKeyboard(board, picker) {
  board.tiles.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) {
      const cell = board.cursor.map((index, axis) => index + STEPS[event.key][axis]);
      if (onGrid(cell, picker.side)) board.moveCursor(cell);
      picker.preview(board.cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      picker.tap(board.cursor);
    } else if (event.key === "Escape") {
      picker.cancel();
    } else {
      return;
    }
    event.preventDefault();
  });
}
