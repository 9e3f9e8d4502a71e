// Downloads: the answer as a picture, and the puzzle as text.
import { ask } from "../shared/api.js";
import { download, upload } from "../shared/files.js";

const stemOf = (puzzle) => puzzle.file.name.replace(/\.[^.]*$/, "") + (puzzle.pages > 1 ? `-${puzzle.page}` : "");

export function saveText(puzzle) {
  download(`${stemOf(puzzle)}.txt`, new Blob([puzzle.answer.text], { type: "text/plain" }));
}

/** The server draws what is on show, by the code behind `wordbot solve --out`. `lit` is a word's turn, or null. */
export async function savePicture(puzzle, lit, crop) {
  const words = puzzle.words.toSorted((one, other) => one.turn - other.turn);
  const visible = words.filter(({ hidden }) => !hidden).map(({ turn }) => turn);
  const shown = puzzle.showsOneWord ? visible.filter((turn) => turn === lit) : visible;
  const dimmed = lit === null ? [] : shown.filter((turn) => turn !== lit);
  const { grid, rules, wrap } = puzzle.answer;
  const view = new Blob([JSON.stringify({ grid, rules, wrap, centres: puzzle.centres, words, shown, dimmed, crop })]);
  const picture = await ask("/api/solve/picture", upload(puzzle.file, { view, page: puzzle.page ?? 1 }));
  download(`${stemOf(puzzle)}-solved.png`, picture);
}
