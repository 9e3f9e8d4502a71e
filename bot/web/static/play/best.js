// Best times, in milliseconds: {"animals/easy": 41250, "path/hard": 312000}. A list of one's own has none.
import { Stored } from "../shared/storage.js";

const times = new Stored("wordbot.best.v1");

function nameOf({ mode, category, level, words }) {
  if (mode === "path") return `path/${level}`;
  return words ? null : `${category}/${level}`;
}

export function bestTime(order) {
  const ms = times.get(nameOf(order));
  return Number.isFinite(ms) && ms >= 0 ? ms : null;
}

/** Returns whether the time is a new best. */
export function offerTime(order, ms) {
  const isBest = nameOf(order) !== null && ms < (bestTime(order) ?? Infinity);
  if (isBest) times.set(nameOf(order), ms);
  return isBest;
}
