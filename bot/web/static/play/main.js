// The Play page: wires the controls to the dealer.
import { ask } from "../shared/api.js";
import { byId, tell } from "../shared/dom.js";
import { changeSetting, setting } from "../shared/storage.js";
import { showTheme } from "../shared/theme.js";
import { Game } from "./game.js";
import { listenToKeyboard } from "./keyboard.js";
import { asQuery, dailyOrder, freshSeed, orderInAddress, putInAddress, usualOrder } from "./order.js";
import { offerOwnList } from "./own-list.js";
import { listenToPointer } from "./pointer.js";
import { exposeGame } from "./probe.js";
import { Round } from "./round.js";
import { form, gesture, showGesture, showOrder } from "./settings.js";

const round = new Round();
let wanted = null; // the latest order; the answer to an earlier one may still be on its way

async function deal(changes) {
  const order = (wanted = { ...wanted, seed: freshSeed(), ...changes });
  try {
    const puzzle = await ask(`/api/deal?${asQuery(order)}`);
    if (order !== wanted) return;
    round.start(new Game(puzzle), order);
  } catch (error) {
    wanted = round.order ?? usualOrder();
    throw error;
  }
  putInAddress(order);
  showOrder(order);
  tell(byId("problem"), null);
}

const showProblem = (error) => tell(byId("problem"), error.message);
const dealOrTell = (changes) => deal(changes).catch(showProblem);

form.addEventListener("change", ({ target: { name, value } }) => {
  if (name !== "gesture") return dealOrTell({ [name]: value, ...(name === "level" ? {} : { words: "" }) });
  changeSetting(name, value);
  round.picker.cancel();
  showGesture(value);
});
byId("new").addEventListener("click", () => dealOrTell({}));
byId("again").addEventListener("click", () => dealOrTell({}).then(() => round.board.tiles.focus()));
byId("daily").addEventListener("click", () => dealOrTell(dailyOrder()));
byId("hint").addEventListener("click", () => {
  round.hint();
  round.board.tiles.focus({ preventScroll: true });
});
offerOwnList(
  () => round.order?.words,
  (words) => deal({ mode: "line", words }),
);
listenToPointer(round.board.tiles, round.picker, gesture);
listenToKeyboard(round.board, round.picker);

exposeGame(round, (changes = {}) => {
  if (changes.theme) showTheme(changes.theme);
  if (changes.gesture) showGesture(changes.gesture);
  return deal(changes);
});

showGesture(setting("gesture"));
deal(orderInAddress()).catch((error) => dealOrTell({}).then(() => showProblem(error)));
