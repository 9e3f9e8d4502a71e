// The user's changes to each puzzle, kept as the puzzle before and after, so that they can be made again when it is
// read anew: after a reload, on coming back to a page of a PDF, or once the typed text has been changed a little.
import { tab } from "./memory.js";

const MAX_PUZZLES = 100;
const MIN_SAME_TILES = 0.75; // of a grid, for it to be the same puzzle

const all = () => tab.get("edits") ?? [];

function samePuzzle(one, other) {
  const [tiles, others] = [one.grid.flat(), other.grid.flat()];
  const sameShape = one.grid.length === other.grid.length && tiles.length === others.length;
  const sameTiles = tiles.filter((tile, at) => tile === others[at]).length;
  return one.origin === other.origin && sameShape && sameTiles >= MIN_SAME_TILES * tiles.length;
}

/** `edits.before` is the puzzle as it was read: its origin, grid, words, rules and wrap. */
export function keepEdits(edits) {
  const others = all().filter(({ before }) => !samePuzzle(before, edits.before));
  tab.set("edits", [edits, ...others].slice(0, MAX_PUZZLES));
}

export const forgetEdits = () => tab.set("edits", []);

/** The kept edits of a puzzle that was just read. Wherever it now reads otherwise than before, that stands. */
export function editsFor(read) {
  const edits = all().find(({ before }) => samePuzzle(before, read));
  if (!edits) return null;
  const { before, after } = edits;
  const isAsBefore = (row, column) => read.grid[row][column] === before.grid[row][column];
  const [old, fresh] = [new Set(before.words), new Set(read.words)];
  const kept = after.words.filter((word) => fresh.has(word) || !old.has(word));
  return {
    ...edits,
    corrected: edits.corrected.filter((cell) => isAsBefore(...cell.split(","))),
    after: {
      grid: read.grid.map((tiles, row) => tiles.map((tile, at) => (isAsBefore(row, at) ? after.grid[row][at] : tile))),
      words: [...new Set([...kept, ...read.words.filter((word) => !old.has(word))])],
      rules: (after.rules === before.rules ? read : after).rules,
      wrap: (after.wrap === before.wrap ? read : after).wrap,
    },
  };
}
