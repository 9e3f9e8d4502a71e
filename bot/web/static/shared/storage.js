// Small records kept in the browser. Where storage is switched off or full, they last as long as the page.

export class Stored {
  #key;
  #area;
  #unsaved = {};

  /** A record in "sessionStorage" is the tab's own, and lasts until that is closed. */
  constructor(key, area = "localStorage") {
    [this.#key, this.#area] = [key, area];
  }

  get(name) {
    return this.#all()[name];
  }

  set(name, value) {
    try {
      window[this.#area].setItem(this.#key, JSON.stringify({ ...this.#all(), [name]: value }));
      delete this.#unsaved[name];
    } catch {
      this.#unsaved[name] = value;
    }
  }

  #all() {
    try {
      return { ...JSON.parse(window[this.#area].getItem(this.#key)), ...this.#unsaved };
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
