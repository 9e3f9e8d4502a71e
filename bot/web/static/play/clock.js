// The timer. It stands still while the page is out of sight.

const TICK_MS = 250;

export function asTime(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clock {
  #display;
  #ms = 0;
  #last = 0;
  #running = false;
  #inSight = !document.hidden;

  constructor(display) {
    this.#display = display;
    setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => {
      this.#tick();
      this.#inSight = !document.hidden;
    });
  }

  /** The time taken so far, in milliseconds. */
  get ms() {
    this.#tick();
    return Math.round(this.#ms);
  }

  start(ms) {
    [this.#ms, this.#last, this.#running] = [ms, performance.now(), true];
    this.#tick();
  }

  stop() {
    this.#tick();
    this.#running = false;
  }

  #tick() {
    const now = performance.now();
    if (this.#running && this.#inSight) this.#ms += now - this.#last;
    this.#last = now;
    const time = asTime(this.#ms);
    if (this.#display.textContent !== time) this.#display.textContent = time;
  }
}
