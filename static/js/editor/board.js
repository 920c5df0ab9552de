// Draws a work as two rows of chips with lines between them.
import { gapsOf } from "./spacing.js";
import { element, percent, word } from "./words.js";
import { doubts, groupOf, linkKey, marker, partners } from "./work.js";

const SVG = "http://www.w3.org/2000/svg";
const MOST_IN_A_COLUMN = 3;
export const JUMP_KEYS = "QWERTYUIOP";

export class Board {
  #paths = [];
  #lit = [new Set(), new Set()];
  #svg = document.createElementNS(SVG, "svg");

  /** `onChip(kind, place, event)` makes the chips buttons, and hears of clicks and hovering. */
  constructor(root, languages, onChip = null) {
    Object.assign(this, { root, languages, onChip });
    this.#svg.ariaHidden = "true";
    // The chips too, because they change width when a slice of the font arrives.
    this.resizes = new ResizeObserver(() => this.#placeLines());
  }

  /** `kinds` gives a class to the lines of some links, by their keys. `readings` are as in readings.js. */
  show(work, { topSide = 0, showsDoubts = false, isConfirmed = false, kinds = {}, readings = null } = {}) {
    // Chips keep their places while links change, so that nothing moves under the mouse.
    const needsChips = work.sides !== this.work?.sides || topSide !== this.topSide || readings !== this.readings;
    Object.assign(this, { work, topSide, kinds, readings });
    if (needsChips) this.#layOut();
    this.root.classList.toggle("confirmed", isConfirmed);
    this.doubts = showsDoubts ? doubts(work) : [];
    this.chips.forEach((row, side) => row.forEach((chip, position) => this.#mark(chip, side, position)));
    for (const gap of [0, 1].flatMap((side) => gapsOf(work, side))) this.#markGap(gap, showsDoubts);
    this.#drawLines();
  }

  /** Writes each gap's `key` at it. `areLetters` hides the phrases' own letters, which then do not work. */
  showGapKeys(gaps, areLetters) {
    this.root.classList.toggle("gap-letters", areLetters);
    for (const gap of this.gaps.flat()) delete gap.dataset.key;
    for (const { side, unit, key } of gaps) this.gaps[side][unit].dataset.key = key;
  }

  chip({ side, position }) {
    return this.chips[side][position];
  }

  light(place) {
    this.#lit = place ? groupOf(this.work, place) : [new Set(), new Set()];
    this.chips.forEach((row, side) =>
      row.forEach((chip, position) => chip.classList.toggle("lit", this.#lit[side].has(position))),
    );
    for (const { path, link } of this.#paths) {
      path.classList.toggle("lit", link.some((position, side) => this.#lit[side].has(position)));
    }
  }

  #layOut() {
    this.chips = this.work.sides.map((phrases, side) =>
      phrases.map((phrase, position) => this.#newChip(phrase, { side, position })),
    );
    this.gaps = this.chips.map((row, side) => {
      const gaps = row.flatMap((chip) => [...chip.querySelectorAll(".gap")]);
      // The end of the sentence is no gap.
      gaps.pop()?.remove();
      gaps.forEach((gap, unit) => Object.assign(gap.dataset, { side, unit }));
      return gaps;
    });
    const rows = [this.topSide, 1 - this.topSide];
    const columns = columnsOf(this.work).map((column) =>
      element(
        "div",
        { className: "column" },
        ...rows.map((side) => element("div", {}, ...this.chips[side].slice(...column[side]))),
      ),
    );
    this.root.classList.remove("long");
    this.root.replaceChildren(this.#svg, ...columns);
    // Smaller chips spare most sentences a second band.
    this.root.classList.toggle("long", columns.at(-1).offsetTop > columns[0].offsetTop);
    this.resizes.disconnect();
    for (const watched of [this.root, ...this.chips.flat()]) this.resizes.observe(watched);
  }

  #newChip(phrase, place) {
    const parts = phrase.pieces.flatMap((piece) => [piece, element("span", { className: "gap", ariaHidden: "true" })]);
    parts.at(-1)?.classList.add("boundary");
    const chip = element(
      this.onChip ? "button" : "span",
      { className: "chip" },
      element("span", { className: "text", lang: this.languages[place.side] }, ...(parts.length ? parts : [phrase.text])),
      element("span", { className: "marker" }),
    );
    if (this.readings && place.side === 0) chip.prepend(this.#newReading(place.position));
    chip.dataset.side = place.side;
    chip.dataset.number = place.position + 1;
    if (!this.onChip) return chip;
    chip.tabIndex = -1;
    const key = place.side !== this.topSide && JUMP_KEYS[place.position];
    if (key) chip.append(element("span", { className: "key", ariaHidden: "true" }, key));
    for (const kind of ["click", "dblclick", "pointerenter", "pointerleave"]) {
      chip.addEventListener(kind, (event) => this.onChip(kind, place, event));
    }
    return chip;
  }

  #newReading(position) {
    const { script, phrases } = this.readings;
    const parts = phrases[position].map(({ text, kind }) =>
      element("span", { className: kind, title: word(`${kind}Reading`) }, text),
    );
    const lang = this.languages[0] + (script === "han" ? "" : "-Latn");
    return element("span", { className: "reading", lang }, ...parts);
  }

  #mark(chip, side, position) {
    const isUnlinked = !partners(this.work, side, position).length;
    const doubt = this.doubts.find(({ link }) => link[side] === position);
    chip.querySelector(".marker").textContent = marker(this.work, side, position, this.topSide);
    chip.classList.toggle("unlinked", isUnlinked);
    chip.classList.toggle("doubtful", Boolean(doubt) && side !== this.topSide);
    const chances = this.work.links
      .filter((link) => link[side] === position)
      .map((link) => [link[1 - side] + 1, this.work.proposal.chances[linkKey(link)]])
      .filter(([, chance]) => chance !== undefined)
      .map(([number, chance]) => `${number}: ${percent(chance)}`);
    chip.title = [isUnlinked ? word("unlinked") : doubt && word("doubtful"), ...chances]
      .filter(Boolean)
      .join(" · ");
  }

  #markGap({ side, unit, isBoundary, isDoubtful, chance }, showsDoubts) {
    const gap = this.gaps[side][unit];
    const isMarked = gap.classList.toggle("doubtful", showsDoubts && isDoubtful);
    const doubt = isMarked && word(isBoundary ? "doubtfulBoundary" : "missingBoundary", { percent: percent(isBoundary ? chance : 1 - chance) });
    gap.title = doubt || (this.onChip ? word(isBoundary ? "joinHere" : "cutHere") : "");
  }

  #drawLines() {
    const kinds = new Map(this.work.links.map((link) => [link.join(), { link, kind: this.kinds[linkKey(link)] ?? "" }]));
    for (const { link, isLinked } of this.doubts) {
      kinds.set(link.join(), { link, kind: isLinked ? "doubtful" : "near-miss" });
    }
    this.#paths = [...kinds.values()].map(({ link, kind }) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("class", kind);
      return { path, link };
    });
    this.#svg.replaceChildren(...this.#paths.map(({ path }) => path));
    this.#placeLines();
  }

  #placeLines() {
    const origin = this.root.getBoundingClientRect();
    const boxes = this.chips.map((row) => row.map((chip) => chip.getBoundingClientRect()));
    const bands = this.chips.map((row) => row.map((chip) => chip.closest(".column").offsetTop));
    // A boundary fills the space up to the next chip, unless that is in another band.
    const spaces = this.gaps.flat().filter((gap) => gap.matches(".boundary")).map((gap) => {
      const { side, number } = gap.closest(".chip").dataset;
      const [own, next] = [boxes[side][number - 1], boxes[side][number]];
      return { gap, start: own.right - gap.parentNode.getBoundingClientRect().right, width: next.left - own.right };
    });
    for (const { gap, start, width } of spaces) {
      Object.assign(gap.style, { marginLeft: `${start}px`, width: width > 0 ? `${width}px` : "" });
    }
    for (const { path, link } of this.#paths) {
      const [top, bottom] = [this.topSide, 1 - this.topSide].map((side) => boxes[side][link[side]]);
      const [x1, x2] = [top, bottom].map((box) => box.left + box.width / 2 - origin.left);
      const [y1, y2] = [top.bottom - origin.top, bottom.top - origin.top];
      const bend = Math.min(30, Math.abs(y2 - y1) / 2);
      path.setAttribute("d", `M${x1} ${y1}C${x1} ${y1 + bend} ${x2} ${y2 - bend} ${x2} ${y2}`);
      path.classList.toggle("far", bands[0][link[0]] !== bands[1][link[1]]);
    }
  }
}

/**
 * Cuts both sides into columns, each [[start, end] of the source, [start, end] of the target].
 * The longest run of links that do not cross starts the columns, so those links stand upright
 * and any other catches the eye.
 */
function columnsOf({ sides, links }) {
  const chains = [];
  for (const link of links) {
    const before = chains.filter(({ last }) => last[0] < link[0] && last[1] < link[1]);
    const longest = before.reduce((a, b) => (b.length > a.length ? b : a), { length: 0 });
    chains.push({ last: link, length: longest.length + 1, previous: longest });
  }
  const cuts = [sides.map((phrases) => phrases.length)];
  let chain = chains.reduce((a, b) => (b.length > a.length ? b : a), { length: 0 });
  for (; chain.length; chain = chain.previous) cuts.unshift(chain.last);

  const columns = [];
  let start = [0, 0];
  for (const cut of cuts) {
    while (start[0] < cut[0] || start[1] < cut[1]) {
      const end = start.map((position, side) => Math.min(cut[side], position + MOST_IN_A_COLUMN));
      columns.push(start.map((position, side) => [position, end[side]]));
      start = end;
    }
  }
  return columns;
}
