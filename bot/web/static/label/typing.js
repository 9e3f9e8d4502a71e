// The labeller's keys. Letters come from the text box, not from key codes, so any layout, dead key or IME works.

const KEYS = {
  Enter: "confirm",
  Backspace: "undo",
  Delete: "remove",
  Escape: "letGo",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};
const SIGNS = { " ": "skip", "-": "reject" }; // taken as text too: a phone's keyboard names no keys
const IME_KEY_CODE = 229; // Safari's mark on the Enter that ends a composition

/** The key that types Z, wherever it is. A layout with no Latin letters has it where QWERTY does. */
const isZ = ({ key, code }) => (/^[ -~]$/.test(key) ? key.toLowerCase() === "z" : code === "KeyZ");

/** Calls `act(name)`, or `act("label", text)`. */
export function listenToTyping(box, act) {
  const take = () => {
    const text = box.value;
    box.value = "";
    if (Object.hasOwn(SIGNS, text)) act(SIGNS[text]);
    else if (text.trim()) act("label", text.trim());
  };
  box.addEventListener("input", (event) => event.isComposing || take());
  box.addEventListener("compositionend", take);

  addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const pressesButton = event.target.matches("button, a") && (event.key === "Enter" || event.key === " ");
    const action = command ? isZ(event) && !event.shiftKey && "undo" : !event.altKey && KEYS[event.key];
    if (pressesButton) return;
    if (action) {
      event.preventDefault();
      // A key held a moment too long must not accept or remove what the user has not seen.
      if (!event.repeat || event.key.startsWith("Arrow")) act(action);
    } else if (event.repeat && event.target === box) {
      event.preventDefault();
    } else if (!command && (event.key.length === 1 || event.key === "Dead")) {
      box.focus(); // the letter then lands in the box, wherever the focus had strayed
    }
  });
}
