// A bar for each class, to show which letters are rare.
import { byId, counted, html, tell } from "../shared/dom.js";
import { NOT_A_LETTER, signOf } from "./bench.js";

const RARE = 0.25; // of the commonest letter's count

export function showBars({ classes, missing }, current) {
  const lacking = missing.length ? `Still missing: ${missing.join(" ")}` : null;
  for (const id of ["missing", "done-missing"]) tell(byId(id), lacking);
  const most = Math.max(0, ...classes.filter(({ label }) => label !== NOT_A_LETTER).map(({ count }) => count));
  const bars = classes.map(({ label, count }) => {
    const facts = { "data-class": label, "aria-current": label === current, title: `${label}: ${count}`, tabindex: -1 };
    const bar = html("progress", { max: most || 1, value: count, "aria-hidden": true });
    const rare = label !== NOT_A_LETTER && count < RARE * most;
    return html("button", { ...facts, class: rare ? "rare" : "" }, signOf(label), bar, html("small", {}, count));
  });
  byId("bars").replaceChildren(...bars);
  byId("total").textContent = counted(classes.reduce((sum, { count }) => sum + count, 0), "glyph");
}
