// The rules and the score of one puzzle. Knows nothing of the page.

export class Game {
  found = [];
  bonusFound = [];
  hinted = [];
  wrong = 0;

  constructor({ rules, grid, words, bonus }) {
    Object.assign(this, { rules, grid });
    const withLetters = (word) => ({ ...word, letters: this.spelt(word.cells) });
    this.words = words.map(withLetters);
    this.bonus = bonus.map(withLetters);
  }

  get left() {
    return this.words.filter((word) => !this.found.includes(word));
  }

  get won() {
    return this.left.length === 0;
  }

  spelt(cells) {
    return cells.map(([row, column]) => this.grid[row][column]).join("");
  }

  /** Returns the verdict (found, bonus, again or wrong) and the word. A line counts from either end. */
  offer(cells) {
    const spellings = [this.spelt(cells)];
    if (this.rules === "line") spellings.push(this.spelt([...cells].reverse()));
    const among = (words) => spellings.map((letters) => words.find((word) => word.letters === letters)).find(Boolean);
    const word = among(this.left) ?? among(this.words) ?? among(this.bonus);
    if (!word) {
      this.wrong += 1;
      return { verdict: "wrong" };
    }
    const [verdict, taken] = this.words.includes(word) ? ["found", this.found] : ["bonus", this.bonusFound];
    if (taken.includes(word)) return { verdict: "again", word };
    taken.push(word);
    return { verdict, word };
  }

  /** The next word that is neither found nor hinted at, if there is one. */
  hint() {
    const word = this.left.find((word) => !this.hinted.includes(word));
    if (word) this.hinted.push(word);
    return word;
  }
}
