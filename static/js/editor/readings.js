// The readings over the source phrases, for a person who has chosen a script to see them in.
// The server gives {script, phrases: [[{text, kind}]], given, matches, accepted}. It sends that with
// each pair and each edit, as `work.readings`. For any other work it is asked.
import { isComposing } from "../keyboard.js";
import { request, sendWithEachRequest } from "./server.js";
import { recall, remember } from "./storage.js";
import { element } from "./words.js";
import { serialized } from "./work.js";

export class Readings {
  /** The answer to the last question: {key, reply, readings}. */
  #asked = null;

  constructor(editor) {
    this.editor = editor;
    // A practice set has no such choice.
    this.choice = editor.find("#reading-script");
    if (!this.choice) return;
    const remembered = recall("readingScript");
    this.#use([...this.choice.options].some(({ value }) => value === remembered) ? remembered : "");
    this.choice.addEventListener("change", () => this.choose(this.choice.value));
  }

  /** "tailo", "poj" or "han", or "" while readings are hidden. */
  get script() {
    return this.choice?.value ?? "";
  }

  /** Those of the work on screen, or null if they are hidden or have not come yet. */
  get current() {
    const { readings } = this.editor.session.work;
    if (!this.script) return null;
    if (readings?.script === this.script) return readings;
    return this.#asked?.key === this.#key ? this.#asked.readings : null;
  }

  choose(script) {
    remember("readingScript", script);
    this.#use(script);
    this.editor.show();
    this.editor.focus();
  }

  chooseNext() {
    const { options, selectedIndex } = this.choice;
    this.choose(options[(selectedIndex + 1) % options.length].value);
  }

  /** Everything but the chips, which the board draws. */
  show() {
    if (!this.choice) return;
    const { editor, current, script } = this;
    if (script && !current) this.load();
    this.choice.closest("label").hidden = !(script || editor.session.work.reading || "isProposing" in this.choice.dataset);
    editor.find("#reading-bar").hidden = !script || script === "han";
    editor.find("[data-command=acceptReadings]")?.toggleAttribute("hidden", !current?.accepted);
    editor.find("#unmatched").hidden = !current || current.matches;
    editor.find("#unmatched .corpus-text").textContent = current?.matches === false ? current.given : "";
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

  #use(script) {
    this.choice.value = script;
    sendWithEachRequest("X-Readings", script);
  }

  #ask(values = {}) {
    const { pair, work } = this.editor.session;
    return request("POST", `${pair.url}readings/`, { ...values, script: this.script, work: serialized(work) });
  }
}
