// What the page keeps for its tab, through a reload or a visit to another page: its fields, and the open file.
import { Stored } from "../shared/storage.js";

const NAME = "wordbot.solve.v1";
const MAX_FILES = 5; // of all tabs together: one that is closed can't tidy up

export const tab = new Stored(NAME, "sessionStorage");

/** Give a text box or a checkbox its last value. Returns a function to call when a script has changed it. */
export function keepField(name, field) {
  const property = field.type === "checkbox" ? "checked" : "value";
  const keep = () => tab.set(name, field[property]);
  field[property] = tab.get(name) ?? field[property];
  field.addEventListener("input", keep);
  return keep;
}

/** A file is too large for the tab's own storage, so it goes in a cache. Null forgets it. */
export async function keepFile(file) {
  const old = tab.get("file");
  const key = `/kept/${crypto.randomUUID()}`;
  tab.set("file", file && { key, name: file.name });
  try {
    const cache = await caches.open(NAME);
    if (old) await cache.delete(old.key);
    if (file) await cache.put(key, new Response(file));
    for (const stale of (await cache.keys()).slice(0, -MAX_FILES)) await cache.delete(stale);
  } catch {
    // Storage is full or switched off. After a reload, keptFile says so.
  }
}

/** Null if no file was open. */
export async function keptFile() {
  const kept = tab.get("file");
  if (!kept) return null;
  try {
    return new File([await (await caches.match(kept.key)).blob()], kept.name);
  } catch {
    tab.set("file", null);
    throw new Error(`The browser did not keep ${kept.name}. Open it again, and your corrections come back.`);
  }
}
