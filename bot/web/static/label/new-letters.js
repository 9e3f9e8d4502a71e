// The view that walks through the groups of look-alikes. Each method is one of the user's actions.
import { byId, counted, html } from "../shared/dom.js";
import { NOT_A_LETTER, showBench, signOf } from "./bench.js";
import { closeUp, showPictures } from "./pictures.js";

export class NewLetters {
  name = "new";
  #at = null; // the id of the group in hand; null when none is left
  #picked = null; // the place of one of its glyphs, or null for all of them

  constructor(desk) {
    this.desk = desk;
  }

  get #groups() {
    return this.desk.state.groups;
  }

  get #group() {
    return this.#groups.find(({ id }) => id === this.#at);
  }

  enter() {
    if (!this.#group || !isOpen(this.#group)) this.#advance();
  }

  goTo(id) {
    [this.#at, this.#picked] = [id, null];
  }

  async label(text) {
    if (!this.#group) return;
    const glyph = this.#group.glyphs[this.#picked]?.key;
    await this.desk.change("name", { group: this.#at, glyph, label: text, replacing: this.#group.label });
    this.goTo(this.desk.state.at);
    if (!glyph || !this.#group || !isOpen(this.#group)) this.#advance();
  }

  accept() {
    if (this.#group?.label) return this.#advance();
    if (this.#group && !this.#group.guess) throw new Error("There is no guess to accept. Type this group's letter.");
    return this.label(this.#group?.guess);
  }

  reject = () => this.label(NOT_A_LETTER);
  confirm = () => (this.#picked === null ? this.accept() : this.pull());
  letGo = () => (this.#picked = null);
  left = () => this.#step(-1);
  right = () => this.#step(1);
  up = () => this.#turn(-1);
  down = () => this.#turn(1);

  async skip() {
    if (!this.#group) return;
    await this.desk.change("skip", { group: this.#at });
    this.#advance();
  }

  async pull() {
    await this.desk.change("pull", { group: this.#at, glyph: this.#group.glyphs[this.#picked].key });
    this.goTo(this.desk.state.at);
  }

  async takeOut(picture) {
    await this.desk.change("take-out", { picture });
    this.#picked = null;
    this.enter();
  }

  pick(at) {
    this.#picked = at === this.#picked || this.#group.glyphs.length < 2 ? null : at;
  }

  undone({ group }) {
    this.goTo(group);
  }

  /** Returns the ids of the sections to show. */
  draw() {
    if (!this.#group) this.#advance(); // a label removed elsewhere opens a group again
    const [groups, group, { pictures }] = [this.#groups, this.#group, this.desk.state];
    if (!groups.length) return ["nothing"];
    const labelled = groups.filter(({ label }) => label).length;
    byId("groups").replaceChildren(...groups.map((each) => chip(each, each === group, pictures)));
    byId("tally").textContent = `${labelled} of ${groups.length} labelled`;
    Object.assign(byId("progress"), { max: groups.length, value: groups.length - groups.filter(isOpen).length });
    byId("done-heading").textContent = `${counted(labelled, "group")} labelled`;
    if (!group?.glyphs[this.#picked]) this.#picked = null;
    const whole = this.#picked === null;
    showPictures(pictures, whole ? (group?.glyphs ?? []) : [group.glyphs[this.#picked]]);
    if (!group) return ["done", "overview", "pictures"];
    const label = group.label ?? group.guess;
    const percent = Math.floor(group.confidence * 100);
    const guess = group.guess ? `${group.script} ${group.guess}?\n${percent}% sure` : "No guess";
    const bench = {
      heading: `Group ${groups.indexOf(group) + 1} of ${groups.length}`,
      note: counted(group.glyphs.reduce((sum, { count }) => sum + count, 0), "cell"),
      prompt: whole ? "Type its letter" : "This one only",
      label,
      confidence: group.label ? "Your label" : guess,
      glyphs: group.glyphs,
      picked: this.#picked,
      actions: [whole ? label && "accept" : "pull", "skip", "reject"],
    };
    showBench(bench, pictures);
    return ["bench", "overview", "pictures"];
  }

  #advance() {
    const from = this.#groups.indexOf(this.#group) + 1;
    this.goTo([...this.#groups.slice(from), ...this.#groups.slice(0, from)].find(isOpen)?.id ?? null);
  }

  #turn(way) {
    const [count, at] = [this.#groups.length, this.#groups.indexOf(this.#group)];
    if (count) this.goTo(this.#groups.at(at < 0 ? Math.min(way, 0) : (at + way) % count).id);
  }

  #step(way) {
    const count = this.#group?.glyphs.length ?? 0;
    if (count > 1) this.#picked = ((this.#picked ?? (way > 0 ? -1 : 0)) + way + count) % count;
  }
}

const isOpen = (group) => !group.label && !group.skipped;

function chip(group, current, pictures) {
  const state = group.label ? "labelled" : group.skipped ? "skipped" : "open";
  const facts = { class: state, "data-group": group.id, "aria-current": current, title: state, tabindex: -1 };
  return html("button", facts, closeUp(group.glyphs[0], pictures), signOf(group.label ?? group.guess ?? "?"));
}
