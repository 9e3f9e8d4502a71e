// The translucent round-ended line over a word.
import { svg } from "./dom.js";

const COLOURS = 9; // --mark-0 to --mark-8

export const colour = (turn) => `var(--mark-${turn % COLOURS})`;

export function stroke(points, width, paint) {
  const line = svg("polyline", {
    class: "stroke",
    points: [points[0], ...points].join(" "), // the first point twice, so that one alone is a dot
    fill: "none",
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
  line.style.stroke = paint;
  return line;
}
