// The dialog for a pasted word list.
import { byId, tell } from "../shared/dom.js";

/** `current()` gives the list in play, and `make(words, isWanted)` deals a puzzle or throws. */
export function offerOwnList(current, make) {
  const [dialog, words, problem] = ["own-dialog", "own-words", "own-problem"].map(byId);
  let opened = 0; // times

  byId("own").addEventListener("click", () => {
    words.value ||= current() ?? "";
    tell(problem, null);
    opened += 1;
    dialog.showModal();
  });
  byId("own-cancel").addEventListener("click", () => dialog.close());
  byId("own-make").addEventListener("click", async () => {
    const asked = opened;
    const isWanted = () => dialog.open && asked === opened;
    try {
      await make(words.value.trim() || ",", isWanted); // "," has no words, which the dealer explains
      if (isWanted()) dialog.close();
    } catch (error) {
      if (isWanted()) tell(problem, error.message);
    }
  });
}
