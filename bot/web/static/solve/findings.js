// The panel beside the drawing: the summary, the warnings and the words.
import { byId, counted, html, svg } from "../shared/dom.js";
import { colour } from "../shared/strokes.js";
import { light } from "./drawing.js";
import { isLost } from "./puzzle.js";

const PENCIL = "M4 20l1-4.5L16 4.5a2.5 2.5 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5";
const NOTES = { missing: "missing", undecided: "undecided", struck: "done" };
const list = byId("words");

export function showFindings(puzzle, correct) {
  const { words, answer } = puzzle;
  byId("summary").textContent = summary(words, answer);
  byId("warnings").replaceChildren(...puzzle.warnings.map((warning) => html("p", { class: "warning" }, warning)));
  list.replaceChildren(...words.map((word) => entry(word, answer.listed && correct)));
  const { rules, wrap } = byId("rules").elements;
  [rules.value, wrap.checked] = [answer.rules, answer.wrap];
  if (!answer.listed && answer.rules === "path") point(words[0]?.turn);
}

function summary(words, { listed, rules }) {
  if (!listed) return counted(words.length, rules === "path" ? "word" : "suggestion");
  return `${words.filter((word) => !isLost(word)).length} of ${counted(words.length, "word")} found`;
}

function entry(word, correct) {
  const note = word.near_miss ? `missing; the grid has ${word.near_miss}` : (NOTES[word.status] ?? "");
  const name = html("button", { class: "entry" }, html("span", {}, word.text), html("small", {}, note));
  const item = html("li", { class: word.status, "data-turn": word.turn }, name);
  item.style.setProperty("--mark", colour(word.turn));
  if (correct) {
    const pencil = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: PENCIL }));
    const button = html("button", { class: "icon", title: "Correct", "aria-label": `Correct ${word.text}` }, pencil);
    button.addEventListener("click", () => correct(word.text));
    item.append(button);
  }
  return item;
}

function point(turn) {
  for (const item of list.children) item.classList.toggle("lit", item.dataset.turn === String(turn));
  light(turn);
}

const pointAt = ({ target }) => point(target.closest("li")?.dataset.turn);
list.addEventListener("pointerover", (event) => event.pointerType !== "touch" && pointAt(event));
list.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && point(null));
list.addEventListener("focusin", pointAt);
list.addEventListener("click", pointAt);
list.addEventListener("focusout", () => point(null));
