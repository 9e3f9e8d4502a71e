// The dialog that corrects a letter or a word.
import { byId, tell } from "../shared/dom.js";

const [dialog, form, canvas] = ["correction", "correct", "glyph"].map(byId);
const { text, keep } = form.elements;
let asked = null; // the correction that the dialog is open for

/**
 * `prepare(text)` changes nothing, and returns the function that does. `keepLabel(text)` is called between the two, if
 * the box is ticked, and `done()` last. If one throws, the dialog stays open and says why.
 */
export function askCorrection({ title, help, value, glyph = null, ...steps }) {
  asked = steps;
  keep.checked = false;
  byId("correction-title").textContent = title;
  byId("correction-help").textContent = help;
  canvas.hidden = byId("keep").hidden = glyph === null;
  if (glyph) paint(glyph);
  tell(byId("correction-problem"), null);
  text.value = value;
  dialog.showModal();
  text.select();
}

function paint(glyph) {
  const pixels = [...glyph].flatMap((ink) => [...Array(3).fill(ink.charCodeAt(0)), 255]);
  canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(pixels), canvas.width), 0, 0);
}

byId("correction-cancel").addEventListener("click", () => dialog.close());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [steps, typed] = [asked, text.value.trim().normalize()];
  const isCancelled = () => !dialog.open || steps !== asked;
  try {
    const commit = await steps.prepare(typed);
    if (isCancelled()) return;
    if (keep.checked) await steps.keepLabel(typed);
    commit();
    if (!isCancelled()) dialog.close();
    steps.done();
  } catch (error) {
    if (!isCancelled()) tell(byId("correction-problem"), error.message);
  }
});
