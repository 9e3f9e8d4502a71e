// The Play page: wires the controls to the dealer.
import { post } from "../shared/api.js";
import { byId, tell } from "../shared/dom.js";
import { changeSetting, setting } from "../shared/storage.js";
import { showTheme } from "../shared/theme.js";
import { listenToKeyboard } from "./keyboard.js";
import { asQuery, dailyOrder, freshSeed, orderInAddress, putInAddress, sameOrder, usualOrder } from "./order.js";
import { offerOwnList } from "./own-list.js";
import { listenToPointer } from "./pointer.js";
import { exposeGame } from "./probe.js";
import { Round, savedRound } from "./round.js";
import { form, gesture, showGesture, showOrder } from "./settings.js";

const round = new Round();
let wanted = usualOrder(); // the latest order; the answer to an earlier one may still be on its way

/** Returns whether a new game began. If none does, the controls go back to the game in play. */
async function deal(changes, isWanted = () => true) {
  const order = (wanted = { ...wanted, seed: freshSeed(), ...changes });
  try {
    const puzzle = await post("/api/deal", Object.fromEntries(asQuery(order)));
    if (order === wanted && isWanted()) begin({ order, puzzle });
  } finally {
    if (order === wanted && order !== round.order) {
      wanted = round.order ?? usualOrder();
      if (round.order) showOrder(round);
    }
  }
  return order === round.order;
}

function begin(dealt) {
  round.start(dealt);
  wanted = round.order;
  putInAddress(round.order);
  showOrder(round);
  tell(byId("problem"), null);
}

/** On a phone the controls stand below the puzzle. */
function bringIntoView(began) {
  if (!began) return;
  scrollTo(0, 0);
  byId("board").scrollIntoView({ block: "nearest" });
}

function showProblem(error) {
  tell(byId("problem"), error.message);
  byId("problem").scrollIntoView({ block: "nearest" });
}

const dealOrTell = (changes) => deal(changes).then(bringIntoView, showProblem);
const nextPart = ({ part, parts }) => (parts > 1 ? { part: (part % parts) + 1 } : {});
const dealNext = () => dealOrTell(nextPart(round.puzzle ?? {}));
const focusBoard = () => round.board.tiles.focus({ preventScroll: true });
const onClick = (id, action) => byId(id).addEventListener("click", action);

/** Go on with the tab's unfinished game, unless the address asks for another that can be dealt. */
async function open() {
  const [asked, saved] = [orderInAddress(), savedRound()];
  const fallBack = () => (saved ? begin(saved) : deal({}).catch(showProblem));
  if (!asked || (saved && sameOrder(asked, saved.order))) return fallBack();
  try {
    await deal(asked);
  } catch (error) {
    await fallBack();
    showProblem(error);
  }
}

form.addEventListener("change", ({ target: { name, value } }) => {
  if (name !== "gesture") return dealOrTell({ [name]: value, ...(name === "level" ? {} : { words: "", part: "" }) });
  changeSetting(name, value);
  round.picker.cancel();
  showGesture(value);
});
onClick("new", dealNext);
onClick("again", () => dealNext().then(focusBoard));
onClick("close-won", () => {
  byId("won").hidden = true;
  focusBoard();
});
onClick("daily", () => dealOrTell(dailyOrder()));
for (const help of ["hint", "reveal"]) {
  onClick(help, () => {
    round[help]();
    focusBoard();
  });
}
offerOwnList(
  () => round.order?.words,
  async (words, isWanted) => {
    const began = await deal({ mode: "line", words, part: "" }, isWanted);
    setTimeout(bringIntoView, 0, began); // once the dialog has closed, which scrolls back to its button
  },
);
listenToPointer(round.board.tiles, round.picker, gesture);
listenToKeyboard(round.board, round.picker);

exposeGame(round, (changes = {}) => {
  if (changes.theme) showTheme(changes.theme);
  if (changes.gesture) showGesture(changes.gesture);
  return deal(changes);
});

showGesture(setting("gesture"));
open();
