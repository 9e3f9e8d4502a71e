// The Label page. Actions wait their turn, so a fast typist's keys each meet the group that they were meant for.
import { ask, post } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { onFiles, upload } from "../shared/files.js";
import { takeTurns } from "../shared/turns.js";
import { showBars } from "./bars.js";
import { NewLetters } from "./new-letters.js";
import { StoredLetters } from "./stored-letters.js";
import { listenToTyping } from "./typing.js";

const page = byId("labeller");
const desk = {
  state: null,
  async change(action, details) {
    try {
      desk.state = await post(`/api/label/${action}`, details);
    } catch (error) {
      desk.state = await ask("/api/label"); // a refusal may mean that the page is out of date
      throw error;
    }
  },
};
const [fresh, stored] = [new NewLetters(desk), new StoredLetters(desk)];
let view = fresh;

const isFinished = () => page.classList.contains("finished");
const enqueue = takeTurns(page, draw);
const inTurn = (action) => enqueue(() => isFinished() || action());

function draw() {
  if (!desk.state || isFinished()) return;
  const shown = view.draw();
  for (const id of ["nothing", "bench", "next", "done", "overview", "pictures"]) byId(id).hidden = !shown.includes(id);
  for (const { name } of [fresh, stored]) byId(`view-${name}`).setAttribute("aria-pressed", name === view.name);
  for (const keys of document.querySelectorAll("[data-view]")) keys.hidden = keys.dataset.view !== view.name;
  byId("undo").disabled = !desk.state.can_undo;
  showBars(desk.state, view.current);
  if (shown[0] === "done") byId("done").focus({ preventScroll: true });
  // On a phone the focus would bring up the keyboard, which is not wanted after a tap on a button.
  else if (matchMedia("(pointer: fine), (pointer: none)").matches) byId("letter").focus({ preventScroll: true });
}

function switchTo(other, ...where) {
  view = other;
  return view.enter(...where);
}

async function undo() {
  if (!desk.state.can_undo) return;
  await desk.change("undo");
  const { undone } = desk.state;
  view = undone.group === null ? stored : fresh;
  await view.undone(undone);
}

async function addPictures(files) {
  const problems = [];
  for (const file of files) {
    try {
      desk.state = await ask("/api/label/pictures", upload(file));
    } catch (error) {
      problems.push(error.message);
    }
  }
  switchTo(fresh);
  if (problems.length) throw new Error(problems.join("\n"));
}

async function finish() {
  await post("/api/label/finish");
  page.classList.add("finished");
  byId("done").hidden = false;
  byId("done-heading").textContent = "Finished. You can close this page.";
}

const act = (name, ...details) => inTurn(name === "undo" ? undo : () => view[name]?.(...details));

listenToTyping(byId("letter"), act);
onFiles((files) => inTurn(() => addPictures(files)));
byId("undo").addEventListener("click", () => act("undo"));
for (const button of document.querySelectorAll(".finish")) button.addEventListener("click", () => inTurn(finish));
for (const other of [fresh, stored]) {
  byId(`view-${other.name}`).addEventListener("click", () => inTurn(() => switchTo(other)));
}
page.addEventListener("click", ({ target }) => {
  const clicked = target.closest("[data-action], [data-pick], [data-group], [data-class], [data-picture]")?.dataset ?? {};
  if (clicked.action) act(clicked.action);
  if (clicked.pick) act("pick", Number(clicked.pick));
  if (clicked.group) act("goTo", clicked.group);
  if (clicked.picture) act("takeOut", clicked.picture);
  if (clicked.class) inTurn(() => switchTo(stored, clicked.class));
});

inTurn(async () => {
  desk.state = await ask("/api/label");
  await switchTo(new URLSearchParams(location.search).has("stored") ? stored : fresh);
});
