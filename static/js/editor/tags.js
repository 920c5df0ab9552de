// The words with their parts of speech, for a person who has turned them on.
// The server gives, for each side, [{text, start, end, tag, kind}], where places count units. It sends that
// with each pair and each edit, as `work.tagged`. For any other work it is asked.
import { isComposing } from "../keyboard.js";
import { request, sendWithEachRequest } from "./server.js";
import { remember } from "./storage.js";
import { element, word } from "./words.js";
import { serialized } from "./work.js";

const MOVES = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const PLAIN = { ...MOVES, Space: "accept", Delete: "clear", Backspace: "clear", Escape: "leave" };
const SHIFTED = { ArrowLeft: "shorten", ArrowRight: "lengthen", KeyA: "acceptAll" };

export class Tags {
  /** Whether the keys are the panel's, and not the board's. */
  isActive = false;
  #areShown = false;
  /** The word that the keys act on, by one of its units, since an edit may cut the words anew. */
  #cursor = { side: 0, unit: 0 };
  /** The answer to the last question: {key, tagged}. */
  #asked = null;

  constructor(editor) {
    this.editor = editor;
    // A practice set has no tags.
    this.panel = editor.find("#tags");
    if (!this.panel) return;
    // The choice is the browser's, and would give a corpus that has no tagger an empty panel.
    this.#areShown = editor.prefers("showsTags") && "hasTagger" in this.panel.dataset;
    sendWithEachRequest("X-Tags", () => (this.#areShown ? "yes" : ""));
    this.panel.addEventListener("keydown", (event) => this.#onKey(event));
    editor.board.root.addEventListener("pointerdown", () => (this.isActive = false));
    this.panel.addEventListener("pointerdown", () => (this.isActive = true));
  }

  /** Those of the work on screen, or null if they have not come yet. */
  get #current() {
    return this.editor.session.work.tagged ?? (this.#asked?.key === this.#key ? this.#asked.tagged : null);
  }

  /** Shows the panel and gives it the keys. If it has them already, it is hidden. */
  toggle({ byKey = false } = {}) {
    this.#areShown = this.isActive = byKey ? !this.isActive : !this.#areShown;
    remember("showsTags", this.#areShown);
    this.editor.show();
    this.editor.focus();
  }

  reset() {
    this.#cursor = { side: 0, unit: 0 };
  }

  /** Gives whether the panel took the focus. */
  focus() {
    if (this.isActive) (this.panel.querySelector(".cursor") ?? this.panel).focus({ preventScroll: true });
    return this.isActive;
  }

  show() {
    if (!this.panel) return;
    const { pair, work } = this.editor.session;
    const hidden = !this.#areShown && !work.tags && !("hasTagger" in this.panel.dataset);
    Object.assign(this.editor.find("[data-command=toggleTags]"), { hidden, ariaPressed: String(this.#areShown) });
    this.panel.hidden = !this.#areShown;
    if (!this.#areShown) return;
    this.panel.querySelector(".tree-link").href = pair.url.replace("/align/", "/trees/");
    if (!this.#current) this.#load();
    const hadFocus = this.panel.contains(document.activeElement);
    const chosen = this.#word;
    this.panel.querySelectorAll(".tagged").forEach((row, side) => {
      const cells = (this.#current?.[side] ?? []).map((own) => this.#cell(own, side, own === chosen));
      row.replaceChildren(...cells);
    });
    if (hadFocus) this.focus();
  }

  /** `name` is a tag, or one of the other things that the panel's keys do. */
  obey(name) {
    const words = this.#current?.[this.#cursor.side];
    const own = this.#word;
    if (name === "leave") return this.#leave();
    if (name === "up" || name === "down") return this.#moveTo(Number(name === "down"), 0);
    if (!own) return;
    const { side } = this.#cursor;
    const { start, end, tag } = own;
    if (name === "left") return this.#moveTo(side, Math.max(0, start - 1));
    if (name === "right") return this.#moveTo(side, Math.min(end, words.at(-1).start));
    if (name === "acceptAll") {
      return this.#send(this.#current.flatMap((all, n) => all.filter((w) => w.tag).map((w) => [n, w.start, w.end, w.tag])));
    }
    if (name === "clear") return this.#send([[side, start, end, ""]]);
    if (name === "lengthen" || name === "shorten") {
      const newEnd = name === "lengthen" ? end + 1 : end - 1;
      this.#cursor = { side, unit: start };
      return newEnd > start && newEnd <= words.at(-1).end && this.#send([[side, start, newEnd, tag || "X"]]);
    }
    const isLast = own === words.at(-1);
    if (!isLast) this.#cursor = { side, unit: end };
    else if (side === 0) this.#cursor = { side: 1, unit: 0 };
    this.#send([[side, start, end, name === "accept" ? tag : name]]);
  }

  get #word() {
    const words = this.#current?.[this.#cursor.side] ?? [];
    return words.find(({ end }) => end > this.#cursor.unit) ?? words.at(-1);
  }

  #cell({ text, start, tag, kind }, side, isChosen) {
    const title = tag ? word(`${kind}Tag`) : "";
    const properties = { type: "button", className: `${kind} ${isChosen ? "cursor" : ""}`, tabIndex: isChosen ? 0 : -1, title };
    const cell = element("button", properties, element("span", { lang: this.editor.languages[side] }, text));
    cell.append(element("small", {}, tag ? tag + (kind === "doubtful" ? "?" : "") : "–"));
    cell.onclick = () => this.#moveTo(side, start);
    return cell;
  }

  #moveTo(side, unit) {
    this.#cursor = { side, unit };
    this.isActive = true;
    this.show();
    this.focus();
  }

  #leave() {
    this.isActive = false;
    this.editor.focus();
  }

  #send(spans) {
    if (!this.editor.isReadOnly) this.editor.editText({ edit: "tags", spans: JSON.stringify(spans) });
  }

  #onKey(event) {
    if (isComposing(event) || event.altKey || event.ctrlKey || event.metaKey || !event.target.matches("#tags, .tagged *")) return;
    const button = !event.shiftKey && this.panel.querySelector(`[data-code=${event.code || "none"}]`);
    const name = button ? button.dataset.argument : (event.shiftKey ? SHIFTED : PLAIN)[event.code];
    // The other letters and the digits would act on the board, where the person is not looking.
    const isShared = event.shiftKey || !/^(Key[^ZB]|Digit)/.test(event.code);
    if (!name && isShared) return;
    event.preventDefault();
    if (name && (!event.repeat || event.code in MOVES)) this.editor.run("tag", name);
  }

  get #key() {
    const { pair, work } = this.editor.session;
    return pair.id + serialized({ ...work, links: [] });
  }

  async #load() {
    if (this.#asked?.key === this.#key) return;
    const { pair, work } = this.editor.session;
    const asked = (this.#asked = { key: this.#key, tagged: null });
    const reply = await request("POST", `${pair.url}tags/`, { work: serialized(work) });
    if (asked !== this.#asked || !this.editor.session) return;
    if (!reply.ok) {
      this.#asked = null;
      return this.editor.report(reply);
    }
    asked.tagged = reply.json.tagged;
    this.show();
  }
}
