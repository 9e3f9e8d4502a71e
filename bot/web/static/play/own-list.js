// The dialog for a pasted word list.
import { byId, tell } from "../shared/dom.js";

/** `current()` gives the list in play, and `make(words)` deals a puzzle or throws. */
export function offerOwnList(current, make) {
  const [dialog, words, problem] = ["own-dialog", "own-words", "own-problem"].map(byId);

  byId("own").addEventListener("click", () => {
    words.value ||= current() ?? "";
    tell(problem, null);
    dialog.showModal();
  });
  byId("own-cancel").addEventListener("click", () => dialog.close());
  byId("own-make").addEventListener("click", async () => {
    try {
      await make(words.value.trim() || ","); // a list with nothing in it, for the dealer to explain
      dialog.close();
    } catch (error) {
      tell(problem, error.message);
    }
  });
}
