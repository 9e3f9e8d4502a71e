// One puzzle from deal to win: answers each move with a line, a sound and a word.
import { byId } from "../shared/dom.js";
import { colour } from "../shared/strokes.js";
import { bestTime, offerTime } from "./best.js";
import { Board } from "./board.js";
import { asTime, Clock } from "./clock.js";
import { Picker } from "./picker.js";
import { showScore } from "./score.js";
import { sound } from "./sounds.js";

const SHORTEST_PATH = 4; // letters
const REFUSED = "var(--quiet)";

export class Round {
  board = new Board();
  picker = new Picker(
    (cells) => this.#picked(cells),
    (cells) => this.#offered(cells),
  );
  game = null;
  order = null;
  #clock = new Clock(byId("time"));

  start(game, order) {
    Object.assign(this, { game, order });
    document.body.classList.toggle("paths", game.rules === "path");
    byId("won").hidden = true;
    this.board.show(game);
    this.picker.reset(game.rules, game.grid.length);
    showScore(game, this.board);
    this.#showBest();
    this.#clock.start();
  }

  hint() {
    const word = this.game?.hint();
    if (!word) return;
    const [row, column] = word.cells[0];
    showScore(this.game, this.board);
    this.board.moveCursor([row, column]);
    const name = this.game.rules === "path" ? `A word of ${word.letters.length} letters` : word.text;
    say(`${name} starts in row ${row + 1}, column ${column + 1}.`);
  }

  #picked(cells) {
    this.board.pick(cells, colour(this.game.found.length));
    if (cells.length) sound("select", cells.length);
    if (this.game.rules === "path") say(this.game.spelt(cells), "spelling");
  }

  #offered(cells) {
    const { game, board } = this;
    const { verdict, word } = game.offer(cells);
    if (verdict === "wrong" || verdict === "again") {
      board.flash(cells, REFUSED);
      say(verdict === "again" ? "You have that one already." : refusal(game, cells));
      return sound("wrong");
    }
    if (game.rules === "line") board.mark(cells, colour(game.found.length - 1));
    else board.flash(cells, "var(--good)");
    showScore(game, board);
    say(verdict === "bonus" ? `Bonus word: ${word.text}` : `Found ${word.text}`);
    if (verdict === "found" && game.won) this.#finish();
    else sound("right");
  }

  #finish() {
    const ms = this.#clock.stop();
    let note = `You found all ${this.game.words.length}.`;
    if (this.game.hinted.length) note += " A game with hints sets no best time.";
    else if (offerTime(this.order, ms)) note += " That is your best time!";
    byId("won-time").textContent = asTime(ms);
    byId("won-note").textContent = note;
    byId("won").hidden = false;
    this.#showBest();
    sound("finish");
  }

  #showBest() {
    const ms = bestTime(this.order);
    byId("best").textContent = ms === null ? "–" : asTime(ms);
  }
}

function refusal(game, cells) {
  if (game.rules === "line") return "That isn't on the list.";
  return game.spelt(cells).length < SHORTEST_PATH ? "Too short." : "Not in the dictionary.";
}

export function say(message, manner = "") {
  Object.assign(byId("say"), { textContent: message, className: `say ${manner}` });
}
