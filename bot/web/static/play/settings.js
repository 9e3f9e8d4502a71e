// The panel of settings, and the headings that follow from them.
import { byId } from "../shared/dom.js";
import { isDaily } from "./order.js";
import { say } from "./round.js";

const HOW_TO = {
  "line drag": "Drag across a word, from either end.",
  "line tap": "Tap one end of a word, then the other.",
  "path drag": "Link four or more touching tiles.",
  "path tap": "Tap touching tiles, then the last one again.",
};

export const form = byId("settings");
const fields = form.elements;

export const gesture = () => fields.gesture.value;

export function showGesture(chosen) {
  fields.gesture.value = chosen === "tap" ? "tap" : "drag";
  say(HOW_TO[`${fields.mode.value} ${gesture()}`]);
}

export function showOrder({ order, puzzle: { part, parts } }) {
  const paths = order.mode === "path";
  fields.mode.value = order.mode;
  fields.level.value = order.level;
  fields.category.value = order.words ? "own" : order.category;
  fields.category.disabled = paths;
  const level = form.querySelector("[name=level]:checked").parentElement.textContent;
  const topic = paths ? "Word paths" : fields.category.selectedOptions[0].text;
  const today = new Date().toLocaleDateString("en", { month: "long", day: "numeric" });
  byId("title").textContent = isDaily(order) ? "Daily puzzle" : topic;
  const number = parts > 1 ? `part ${part} of ${parts}` : `no. ${order.seed}`;
  byId("subtitle").textContent = `${level} · ${isDaily(order) ? today : number}`;
  byId("new").textContent = parts > 1 ? "Next part" : "New puzzle";
  showGesture(gesture());
}
