// The Solve page: takes a puzzle in, and solves it again after each change.
import { ask, post } from "../shared/api.js";
import { byId, counted, html } from "../shared/dom.js";
import { onFiles, upload } from "../shared/files.js";
import { takeTurns } from "../shared/turns.js";
import { askCorrection } from "./correction.js";
import { draw, focusCell, onCell } from "./drawing.js";
import { showFindings } from "./findings.js";
import { Puzzle } from "./puzzle.js";
import { savePicture, saveText } from "./saving.js";

const [page, typed] = [byId("solver"), byId("text")];
let puzzle = null;
let filledIn = ""; // the last text that a file put in the box; what the user typed is never replaced
const inTurn = takeTurns(page, show);

function show() {
  page.classList.toggle("solved", puzzle !== null);
  byId("nothing").hidden = puzzle !== null;
  byId("answer").hidden = byId("findings").hidden = puzzle === null;
  if (!puzzle) return;
  const pages = Array.from({ length: puzzle.pages }, (_, at) => html("option", { value: at + 1 }, `Page ${at + 1}`));
  byId("page").replaceChildren(...pages);
  Object.assign(byId("page"), { value: puzzle.page, hidden: puzzle.pages < 2 });
  byId("name").textContent = puzzle.answer.source;
  const doubts = puzzle.doubtful.size ? `${counted(puzzle.doubtful.size, "doubtful letter")}, in amber. ` : "";
  byId("tip").textContent = `${doubts}Choose a letter to correct it.`;
  byId("to-labeller").hidden = puzzle.doubtful.size === 0;
  for (const option of document.querySelectorAll(".pictured")) option.hidden = !puzzle.picture;
  draw(puzzle);
  showFindings(puzzle, correctWord);
}

async function read(file) {
  try {
    puzzle = await Puzzle.read(file);
    const isUsersOwn = typed.value.trim() && typed.value !== filledIn;
    if (!isUsersOwn) filledIn = typed.value = puzzle.picture ? "" : puzzle.answer.text;
  } finally {
    scrollTo(0, 0); // on a phone the answer, or the error, stands above the buttons
  }
}

function solveTyped() {
  if (typed.value.trim()) return read(new File([typed.value], "Typed puzzle"));
  if (!puzzle) throw new Error("There is nothing to solve yet. Type a puzzle, or choose a file.");
}

function correctLetter(place) {
  const [row, column] = place;
  const glyph = puzzle.glyph(place);
  const help = "One letter, two as in QU, or a dot for a hole.";
  const asked = { title: `Row ${row + 1}, column ${column + 1}`, help, value: puzzle.answer.grid[row][column], glyph };
  askCorrection(asked, async (tile, keep) => {
    await puzzle.correctLetter(place, tile);
    show();
    if (keep) {
      const { command } = await post("/api/label/keep", { glyph: btoa(glyph), label: tile });
      byId("tip").textContent = `Label kept. To teach it to the model, run: ${command}`;
    }
    return () => focusCell(place);
  });
}

function correctWord(word) {
  const asked = { title: "Correct the word", help: "Leave it empty to take the word off the list.", value: word };
  askCorrection(asked, (text) => puzzle.correctWord(word, text).then(show));
}

async function openInLabeller() {
  await ask("/api/label/pictures", upload(puzzle.file));
  location.assign("/label");
}

const on = (id, type, action) => byId(id).addEventListener(type, action);

onFiles(([file]) => inTurn(() => read(file)));
onCell(correctLetter);
on("solve", "click", () => inTurn(solveTyped));
on("text", "keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && inTurn(solveTyped));
on("clear", "click", () => inTurn(() => ([puzzle, typed.value] = [null, ""])));
on("page", "change", ({ target: { value } }) => inTurn(async () => (puzzle = await Puzzle.read(puzzle.file, value))));
on("as-read", "change", show);
on("whole", "change", show);
on("to-labeller", "click", () => inTurn(openInLabeller));
on("save-picture", "click", () => savePicture(puzzle));
on("save-text", "click", () => saveText(puzzle));
on("rules", "change", ({ target: { name, value, checked } }) => {
  inTurn(() => puzzle.change({ [name]: name === "wrap" ? checked : value }));
});
on("add", "submit", (event) => {
  event.preventDefault();
  const word = event.target.elements.word.value;
  event.target.reset();
  inTurn(() => puzzle.addWords(word));
});
for (const button of document.querySelectorAll("[data-example]")) {
  const address = button.dataset.example;
  const fetched = async () => new File([await (await fetch(address)).blob()], address.split("/").pop());
  button.addEventListener("click", () => inTurn(async () => read(await fetched())));
}
