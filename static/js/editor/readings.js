// The readings over the source phrases, for a person who has turned them on.
// The server gives {script, phrases: [[{text, kind}]], given, matches, accepted}. It sends that with
// each pair and each edit, as `work.readings`. For any other work it is asked.
import { isComposing } from "../keyboard.js";
import { request, sendWithEachRequest } from "./server.js";
import { recall, remember } from "./storage.js";
import { element } from "./words.js";
import { serialized } from "./work.js";

export class Readings {
  #areShown = false;
  /** The answer to the last question: {key, reply, readings}. */
  #asked = null;

  constructor(editor) {
    this.editor = editor;
    // A practice set has no readings.
    this.bar = editor.find("#reading-bar");
    if (!this.bar) return;
    this.#areShown = editor.prefers("showsReadings");
    this.choice = this.bar.querySelector("select");
    if (!this.choice.hidden) this.choice.value = recall("readingScript") ?? "tailo";
    this.choice.addEventListener("change", () => this.choose(this.choice.value));
    sendWithEachRequest("X-Readings", () => this.script);
  }

  /** "tailo", "poj" or "han", or "" while readings are hidden. */
  get script() {
    return this.#areShown ? this.choice.value : "";
  }

  /** Those of the work on screen, or null if they are hidden or have not come yet. */
  get current() {
    const { readings } = this.editor.session.work;
    if (!this.script) return null;
    if (readings?.script === this.script) return readings;
    return this.#asked?.key === this.#key ? this.#asked.readings : null;
  }

  toggle() {
    this.#areShown = !this.#areShown;
    remember("showsReadings", this.#areShown);
    this.editor.show();
  }

  choose(script) {
    this.choice.value = script;
    remember("readingScript", script);
    this.editor.show();
    this.editor.focus();
  }

  /** Everything but the chips, which the board draws. */
  show() {
    if (!this.bar) return;
    const { editor, current, script } = this;
    if (script && !current) this.load();
    // Where none can be proposed, only a pair that has a reading offers to show it.
    const hidden = this.choice.hidden && !script && !editor.session.work.reading;
    Object.assign(editor.find("[data-command=toggleReadings]"), { hidden, ariaPressed: String(this.#areShown) });
    this.bar.hidden = !script;
    editor.find("[data-command=acceptReadings]")?.toggleAttribute("hidden", !current?.accepted);
    editor.find("#unmatched").hidden = !current || current.matches;
    editor.find("#unmatched span").textContent = current?.given ?? "";
  }

  /** Gives the server's reply, if it had to be asked. A failed question is repeated only with `again`. */
  load({ again = false } = {}) {
    if (this.current) return null;
    if (again || this.#asked?.key !== this.#key) {
      const asked = { key: this.#key, readings: null };
      asked.reply = this.#ask().then((reply) => {
        if (reply.ok) asked.readings = reply.json;
        if (reply.ok && asked === this.#asked && this.editor.session) this.editor.show();
        return reply;
      });
      this.#asked = asked;
    }
    return this.#asked.reply;
  }

  /** Puts the likely readings of a phrase into the open dialog. ↓ and ↑ take them in turn. */
  async offerLikely(position) {
    const form = this.editor.find("#correctReading-dialog form");
    const { text: input } = form.elements;
    const list = element("div", { className: "likely" });
    form.querySelector(".likely").replaceWith(list);
    form.querySelector(".phrase").textContent = this.editor.session.work.sides[0][position].text;
    const take = (text) => {
      input.value = text;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const likely = [];
    input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || isComposing(event) || !likely.length) return;
      event.preventDefault();
      const index = likely.indexOf(input.value);
      take(likely.at(index < 0 ? Math.min(step, 0) : (index + step) % likely.length));
    };
    const reply = await this.#ask({ position });
    likely.push(...(reply.json?.likely ?? []));
    list.append(...likely.map((text) => element("button", { value: "ok", onclick: () => take(text) }, text)));
  }

  get #key() {
    const { pair, work } = this.editor.session;
    return JSON.stringify([pair.id, this.script, work.sides[0].map(({ text }) => text), work.reading]);
  }

  #ask(values = {}) {
    const { pair, work } = this.editor.session;
    return request("POST", `${pair.url}readings/`, { ...values, script: this.script, work: serialized(work) });
  }
}
