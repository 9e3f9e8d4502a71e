// The dialog that corrects a letter or a word.
import { byId, tell } from "../shared/dom.js";

const [dialog, form, canvas] = ["correction", "correct", "glyph"].map(byId);
const { text, keep } = form.elements;
let apply = null;

/** `then(text, keep)` makes the change. If it throws, the dialog stays open and says why. */
export function askCorrection({ title, help, value, glyph = null }, then) {
  apply = then;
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
  try {
    const afterwards = await apply(text.value.trim().normalize(), keep.checked && !canvas.hidden);
    dialog.close();
    afterwards?.();
  } catch (error) {
    tell(byId("correction-problem"), error.message);
  }
});
