// Small records kept in the browser. Where storage is switched off or full, they last as long as the page.

export class Stored {
  #key;
  #unsaved = {};

  constructor(key) {
    this.#key = key;
  }

  get(name) {
    return this.#all()[name];
  }

  set(name, value) {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ ...this.#all(), [name]: value }));
    } catch {
      this.#unsaved[name] = value;
    }
  }

  #all() {
    try {
      return { ...JSON.parse(localStorage.getItem(this.#key)), ...this.#unsaved };
    } catch {
      return this.#unsaved;
    }
  }
}

const settings = new Stored("wordbot.settings.v1");

/** The address has the last word, and is not remembered. */
export function setting(name) {
  return new URLSearchParams(location.search).get(name) ?? settings.get(name);
}

export function changeSetting(name, value) {
  settings.set(name, value);
  const address = new URL(location);
  address.searchParams.delete(name);
  history.replaceState(null, "", address);
}
