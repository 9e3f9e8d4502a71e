// A solved puzzle and the user's corrections to it. Knows nothing of the page.
import { ask, post } from "../shared/api.js";
import { upload } from "../shared/files.js";
import { editsFor, keepEdits } from "./edits.js";

const GLYPH_BYTES = 28 * 28;

export class Puzzle {
  corrected = new Set(); // of "row,column"
  revealed = new Set(); // the words that were asked for while answers were hidden
  chosen = null; // the word whose line stays lit
  hidesAnswers = false;
  #first; // the answer before any correction
  #asRead;

  /** The file's puzzle, with whatever the user changed when it was last open. */
  static async read(file, page) {
    const puzzle = new Puzzle(file, await ask("/api/solve", upload(file, page ? { page } : {})));
    await puzzle.#redo(editsFor(puzzle.#asRead));
    return puzzle;
  }

  constructor(file, answer) {
    const { picture, centres, page, pages } = answer;
    Object.assign(this, { file, answer, picture, centres, page, pages });
    this.#first = answer;
    this.#asRead = { origin: picture ? `${file.name}/${page}` : "typed", ...this.#question };
  }

  async #redo(edits) {
    if (!edits) return;
    if (JSON.stringify(edits.after) !== JSON.stringify(this.#question)) await this.change(edits.after);
    [this.corrected, this.revealed, this.chosen] = [new Set(edits.corrected), new Set(edits.revealed), edits.chosen];
  }

  keepEdits() {
    const marks = { corrected: [...this.corrected], revealed: [...this.revealed], chosen: this.chosen };
    keepEdits({ before: this.#asRead, after: this.#question, ...marks });
  }

  get #question() {
    const { grid, rules, wrap } = this.answer;
    return { grid, words: this.list, rules, wrap };
  }

  get textAsRead() {
    return this.#first.text;
  }

  get doubtful() {
    return new Set(this.#first.doubtful.map(String).filter((cell) => !this.corrected.has(cell)));
  }

  /** Every word of a path board at once would be a tangle. */
  get showsOneWord() {
    return this.answer.rules === "path" && !this.answer.listed;
  }

  /** What to list and draw, with the missing words first. A word's turn is its place in the answer. */
  get words() {
    const { words, suggestions = [] } = this.answer;
    const { colours } = this.#first;
    const struck = new Map(this.#first.words.filter(({ status }) => status === "struck").map((w) => [w.text, w]));
    const all = [...words, ...suggestions].map((word, turn) => {
      const isBroken = !word.cells.length && struck.get(word.text)?.cells.length > 0;
      const status = struck.has(word.text) && !isBroken ? "struck" : word.status;
      const hidden = this.hidesAnswers && status === "found" && !this.revealed.has(word.text);
      return { ...word, turn, status, hidden, colour: colours[turn % colours.length] };
    });
    return [...all.filter(isLost), ...all.filter((word) => !isLost(word))];
  }

  /** Those about how the file was read still hold after solving again. */
  get warnings() {
    return [...new Set([...this.#first.reading_warnings, ...this.answer.warnings])];
  }

  get list() {
    return this.answer.listed ? this.answer.words.map(({ text }) => text) : [];
  }

  /** Solve again. If the change is refused, this throws and the puzzle stays as it was. */
  async change(changes) {
    this.answer = await this.#solvedWith(changes);
  }

  #solvedWith(changes) {
    return post("/api/solve/again", { source: this.answer.source, ...this.#question, ...changes });
  }

  /** Returns a function that makes the correction. Until that is called, nothing changes. */
  async tryLetter([row, column], tile) {
    const { grid } = this.answer;
    const answer = await this.#solvedWith({ grid: grid.with(row, grid[row].with(column, tile)) });
    return () => {
      this.answer = answer;
      this.corrected.add(String([row, column]));
    };
  }

  /** As `tryLetter`. An empty text takes the word off the list. */
  async tryWord(old, text) {
    const words = this.list.map((word) => (word === old ? text : word)).filter(Boolean);
    const answer = await this.#solvedWith({ words });
    return () => (this.answer = answer);
  }

  /** Reveal a hidden word. Any other is chosen, or let go if it was. */
  pick({ text, hidden }) {
    if (hidden) this.revealed.add(text);
    this.chosen = this.showsOneWord || !(hidden || this.chosen === text) ? text : null;
  }

  addWords(text) {
    return this.change({ words: [...this.list, ...text.split(/[,;]/).filter((word) => word.trim())] });
  }

  /** The cell as the model saw it, a character a pixel; null for a typed puzzle, or where it saw nothing. */
  glyph([row, column]) {
    if (!this.picture) return null;
    const start = (row * this.answer.grid[0].length + column) * GLYPH_BYTES;
    const glyph = atob(this.picture.glyphs).slice(start, start + GLYPH_BYTES);
    return /[^\0]/.test(glyph) ? glyph : null;
  }
}

export const isLost = ({ status }) => status === "missing" || status === "undecided";
