// Which puzzle is wanted. The address holds all of it, so a reload or a shared link deals the same one.

const USUAL = { category: "animals", level: "easy", mode: "line" };
const NAMES = ["category", "level", "mode", "seed", "words", "part"];
const SEEDS = 1_000_000;

export const freshSeed = () => 1 + Math.floor(Math.random() * SEEDS);

/** The seed is the date, so everyone has the same puzzle on the same day. */
export function dailyOrder(day = new Date()) {
  const seed = day.getFullYear() * 10_000 + (day.getMonth() + 1) * 100 + day.getDate();
  return { category: "mix", level: "medium", mode: "line", seed, words: "", part: "" };
}

export function isDaily(order) {
  return Object.entries(dailyOrder()).every(([name, value]) => String(order[name] ?? "") === String(value));
}

export const usualOrder = () => ({ ...USUAL, seed: freshSeed() });

/** Null if the address names no puzzle. */
export function orderInAddress() {
  const query = new URLSearchParams(location.search);
  if (query.has("daily")) return dailyOrder();
  const given = NAMES.filter((name) => query.get(name)).map((name) => [name, query.get(name)]);
  return given.length ? { ...usualOrder(), ...Object.fromEntries(given) } : null;
}

export function asQuery(order) {
  return new URLSearchParams(NAMES.map((name) => [name, order[name] ?? ""]).filter(([, value]) => value !== ""));
}

export const sameOrder = (one, other) => String(asQuery(one)) === String(asQuery(other));

export function putInAddress(order) {
  const query = asQuery(order);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (!NAMES.includes(name) && name !== "daily") query.set(name, value);
  }
  history.replaceState(null, "", `?${query}`);
}
