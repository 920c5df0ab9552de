// The keys of gaps. The most doubtful have one each. Space shows a letter at the others.
// They depend on the text alone, so a key means the same gap however the spacing changes.
import { gapsOf } from "./spacing.js";
import { DOUBTFUL_BELOW } from "./work.js";

export const DOUBT_KEYS = { Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Slash: "/" };
// Z stays Undo, and 0 and 1 look like O and I.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY23456789";

/** Gaps with their `key`. `round` counts the presses of Space: a long pair's surest gaps come in later rounds. */
export function keyedGaps(work, topSide, round) {
  const inOrder = [topSide, 1 - topSide].flatMap((side) => gapsOf(work, side));
  const withKeys = (gaps, keys) =>
    inOrder.filter((gap) => gaps.includes(gap)).map((gap, index) => ({ ...gap, key: keys[index] }));

  const ranked = inOrder.toSorted((a, b) => a.sureness - b.sureness);
  const signs = Object.values(DOUBT_KEYS);
  const doubtful = ranked.slice(0, signs.length).filter(({ sureness }) => sureness < DOUBTFUL_BELOW);
  const start = doubtful.length + (round - 1) * LETTERS.length;
  const lettered = round ? ranked.slice(start, start + LETTERS.length) : [];
  return { doubtful: withKeys(doubtful, signs), lettered: withKeys(lettered, LETTERS) };
}

export class GapKeys {
  round = 0;

  constructor(editor) {
    this.editor = editor;
  }

  get #keyed() {
    return keyedGaps(this.editor.session.work, this.editor.topSide, this.round);
  }

  /** The gaps that a key would change now. */
  get shown() {
    return this.editor.isReadOnly ? [] : Object.values(this.#keyed).flat();
  }

  /** After the last round, the letters go away. */
  nextRound() {
    if (!this.editor.session || this.editor.isReadOnly) return;
    this.round += 1;
    if (!this.#keyed.lettered.length) this.round = 0;
    this.editor.show();
  }

  close() {
    if (!this.round) return;
    this.round = 0;
    if (this.editor.session) this.editor.show();
  }

  /** Runs at once, even while an edit is under way, since the key is about the letters on screen. */
  press(key) {
    const gap = this.editor.session && this.shown.find((each) => each.key === key);
    if (gap) this.editor.run("toggleGap", gap);
  }
}
