// The two bracket lines. The server reads what is typed, and the chips follow.
import { bracketLine } from "./work.js";

const PAUSE_MS = 200;

export class Lines {
  /** While someone types in one box: the work that they started from, and what they typed. */
  #typing = null;
  #timer = null;

  constructor(root, editor) {
    this.editor = editor;
    this.boxes = [...root.querySelectorAll("textarea")];
    this.boxes.forEach((box, side) => {
      box.addEventListener("input", (event) => this.#onInput(side, event.isComposing));
      box.addEventListener("compositionend", () => this.#onInput(side, false));
      box.addEventListener("focus", () => editor.disarm());
      box.addEventListener("blur", () => this.#onBlur());
    });
  }

  /** Typed lines keep their meaning even if another tab turns the numbering round. */
  get #numberedSide() {
    return this.editor.session.work.numberedSide ?? this.editor.topSide;
  }

  show() {
    const { work } = this.editor.session;
    if (work !== this.#typing?.latest) this.#typing = null;
    this.boxes.forEach((box, side) => {
      if (!work.typed) box.ariaInvalid = "false";
      if (this.#typing?.typed[side] != null) return;
      box.value = work.typed?.[side] ?? bracketLine(work, side, this.#numberedSide);
    });
  }

  /** Reads what has been typed. Gives false if it cannot be read, and then says why. */
  async settle() {
    clearTimeout(this.#timer);
    const { session } = this.editor;
    // The pause after typing can outlast a row of the sheet.
    if (!session?.work.typed) return true;
    const { work } = session;
    const values = { edit: "lines", side: this.#numberedSide, position: 0 };
    if (work.typed[0] != null) values.source_line = work.typed[0];
    if (work.typed[1] != null) values.target_line = work.typed[1];
    const reply = await this.editor.requestEdit(values, work.typedOver);
    if (this.editor.session !== session) return false;
    if (session.work !== work) return this.settle();

    this.editor.report(reply.ok ? null : reply);
    this.boxes.forEach((box, side) => (box.ariaInvalid = String(reply.json?.side === side)));
    if (reply.ok) this.#change(reply.json, true);
    return reply.ok;
  }

  #onInput(side, isComposing) {
    const { work } = this.editor.session;
    const amends = Boolean(this.#typing);
    this.#typing ??= { start: work.typed ? work.typedOver : work, typed: work.typed ?? [null, null] };
    this.#typing.typed = this.#typing.typed.with(side, this.boxes[side].value);
    const { typed, start } = this.#typing;
    this.#change({ ...work, typed, typedOver: start, numberedSide: this.#numberedSide }, amends);
    clearTimeout(this.#timer);
    if (!isComposing) this.#timer = setTimeout(() => this.settle(), PAUSE_MS);
  }

  #change(work, amends) {
    if (this.#typing) this.#typing.latest = work;
    this.editor.session.change(work, { amends });
  }

  #onBlur() {
    // Switching to another window, or to an input method's own, is not leaving the box.
    if (!document.hasFocus() || !this.editor.session) return;
    this.#typing = null;
    this.show();
  }
}
