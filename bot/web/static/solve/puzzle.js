// A solved puzzle and the user's corrections to it. Knows nothing of the page.
import { ask, post } from "../shared/api.js";
import { upload } from "../shared/files.js";

const GLYPH_BYTES = 28 * 28;

export class Puzzle {
  corrected = new Set(); // of "row,column"

  static async read(file, page) {
    return new Puzzle(file, await ask("/api/solve", upload(file, page ? { page } : {})));
  }

  constructor(file, answer) {
    const { picture, centres, page, pages } = answer;
    Object.assign(this, { file, answer, picture, centres, page, pages });
    this.doubtful = new Set(answer.doubtful.map(String));
    this.struck = new Set(answer.words.filter(({ status }) => status === "struck").map(({ text }) => text));
  }

  /** What to list and draw, with the missing words first. */
  get words() {
    const { words, suggestions = [] } = this.answer;
    const all = [...words, ...suggestions].map((word, turn) => {
      return { ...word, turn, status: this.struck.has(word.text) ? "struck" : word.status };
    });
    return [...all.filter(isLost), ...all.filter((word) => !isLost(word))];
  }

  /** Those about the picture still hold after solving again. */
  get warnings() {
    return [...new Set([...(this.picture?.warnings ?? []), ...this.answer.warnings])];
  }

  get list() {
    return this.answer.listed ? this.answer.words.map(({ text }) => text) : [];
  }

  /** Solve again. If the change is refused, this throws and the puzzle stays as it was. */
  async change(changes) {
    const { source, grid, rules, wrap } = this.answer;
    this.answer = await post("/api/solve/again", { source, grid, rules, wrap, words: this.list, ...changes });
  }

  async correctLetter([row, column], tile) {
    await this.change({ grid: this.answer.grid.with(row, this.answer.grid[row].with(column, tile)) });
    this.doubtful.delete(String([row, column]));
    this.corrected.add(String([row, column]));
  }

  correctWord(old, text) {
    return this.change({ words: this.list.map((word) => (word === old ? text : word)).filter(Boolean) });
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
