// Puts a session on screen, and turns keys and clicks into commands.
import { READING_MS } from "../keyboard.js";
import { Board } from "./board.js";
import { commands } from "./commands.js";
import { onGapClick } from "./gap-clicks.js";
import { GapKeys } from "./gap-keys.js";
import { showKept } from "./kept.js";
import { commandOf } from "./keys.js";
import { Lines } from "./lines.js";
import { Readings } from "./readings.js";
import { report, request } from "./server.js";
import { Session } from "./session.js";
import { carriedOver, followed } from "./spacing.js";
import { showStatus } from "./status.js";
import { recall, remember } from "./storage.js";
import { Tags } from "./tags.js";
import { Uses } from "./uses.js";
import { partners, plainLine, serialized, withLinks } from "./work.js";

export class Editor {
  session = null;
  cursor = { side: 1, position: 0 };
  /** Whether the cursor's phrase was clicked, so that a click on the other side links the two. */
  isArmed = false;
  /** From when the pair has been drawn for long enough to be read. */
  isSeen = false;
  #isLeaving = false;
  #hovered = null;
  /** A change of text that the server is working out. Commands wait for it, and are dropped if it fails. */
  #textEdit = null;

  /** `host` is the page, the sheet or practice: {bringsNext, hides, left(), back(), reopen(), …}. */
  constructor(host) {
    this.host = host;
    this.root = document.getElementById("editor");
    const { sourceLanguage, targetLanguage } = this.root.dataset;
    this.languages = [sourceLanguage, targetLanguage];
    this.board = new Board(this.find("#board"), this.languages, (...heard) => this.#onChip(...heard));
    this.lcsBoard = new Board(this.find("#lcs .board"), this.languages);
    this.lines = new Lines(this.find("#lines"), this);
    this.gapKeys = new GapKeys(this);
    this.readings = new Readings(this);
    this.tags = new Tags(this);
    this.uses = this.find("#uses") && new Uses(this.find("#uses div"));
    for (const name of host.hides ?? []) this.find(`[data-command=${name}]`)?.remove();

    document.addEventListener("keydown", (event) => this.#onKey(event));
    onGapClick(this.board.root, (gap) => {
      this.gapKeys.close();
      this.focus();
      this.run("toggleGap", gap);
    });
    this.root.addEventListener("click", ({ target }) => {
      this.gapKeys.close();
      const { command, argument } = target.closest("[data-command]")?.dataset ?? {};
      if (!command) return;
      this.focus();
      this.run(command, argument);
    });
    addEventListener("beforeunload", (event) => this.session?.hasUnsavedWork && event.preventDefault());
    addEventListener("pagehide", () => this.session?.keep());
    addEventListener("storage", () => showKept(this));
  }

  /** While the server is asked for something that replaces the work on screen, which takes no edits. */
  get isLeaving() {
    return this.#isLeaving;
  }

  set isLeaving(value) {
    this.#isLeaving = value;
    for (const box of this.lines.boxes) box.readOnly = value || "readOnly" in this.root.dataset;
  }

  get isReadOnly() {
    return "readOnly" in this.root.dataset || this.root.dataset.task === "answered";
  }

  /** Whether closing the pair now would lose the answer to a request. */
  get isBusy() {
    return this.isLeaving || Boolean(this.#textEdit);
  }

  /** Whether the last thing saved was a change of boundary, which only the server can undo. */
  get canUndoCut() {
    return this.find("#undo-cut")?.dataset.version === String(this.session.pair.version);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  prefers(name) {
    return Boolean(recall(name));
  }

  togglePreference(name) {
    remember(name, !this.prefers(name));
    this.show();
  }

  /** The numbered side, which is the upper row. */
  get topSide() {
    return Number(this.prefers("numbersTarget"));
  }

  /** Takes the server's fragment for a pair, or without one, the pair that is in the page. */
  open(html = null) {
    if (html) htmx.swap(this.find("#pair"), html, { swapStyle: "outerHTML" });
    const payload = this.find("#pair-payload");
    this.close();
    this.root.classList.toggle("no-pair", !payload);
    if (!payload) return showKept(this);
    const session = new Session(JSON.parse(payload.textContent), () => session === this.session && this.show());
    this.session = session;
    this.root.dataset.task = session.pair.task ?? "align";
    this.overlayBoard = session.pair.overlay && new Board(this.find("#overlay"), this.languages);
    this.show();
    showKept(this);
    this.moveTo(this.placesToCheck()[0] ?? { side: 1 - this.topSide, position: 0 }, { scrolls: false });
    requestAnimationFrame(() =>
      setTimeout(() => {
        if (session !== this.session) return;
        this.isSeen = true;
        showStatus(this);
      }, READING_MS),
    );
  }

  close() {
    this.session?.keep();
    Object.assign(this, { session: null, isSeen: false, isLeaving: false, isArmed: false, number: null });
    this.#hovered = null;
    this.gapKeys.close();
    this.tags.reset();
    this.report(null);
  }

  show() {
    const { work, pair, isEdited } = this.session;
    const hadFocus = this.board.root.contains(document.activeElement);
    const isConfirmed = pair.state === "reviewed" && !isEdited;
    const showsDoubts = pair.state !== "reviewed";
    this.board.show(work, { topSide: this.topSide, showsDoubts, isConfirmed, readings: this.readings.current });
    this.board.showGapKeys(this.gapKeys.shown, this.gapKeys.round > 0);
    if (pair.overlay) this.overlayBoard?.show(pair.overlay.work, { ...pair.overlay, topSide: this.topSide });
    this.readings.show();
    this.tags.show();
    this.find("#lcs").hidden = !this.prefers("showsLcs");
    if (this.prefers("showsLcs")) this.lcsBoard.show(withLinks(work, work.lcs), { topSide: this.topSide });
    this.lines.show();
    showStatus(this);
    this.#showCursor();
    if (hadFocus) this.focus();
  }

  /** The lower row's doubtful and unlinked phrases, in order. */
  placesToCheck() {
    const { work } = this.session;
    const side = 1 - this.topSide;
    const needsCheck = (position) =>
      !partners(work, side, position).length || this.board.doubts.some(({ link }) => link[side] === position);
    return [...work.sides[side].keys()].filter(needsCheck).map((position) => ({ side, position }));
  }

  moveTo(place, { scrolls = true } = {}) {
    this.cursor = place;
    this.isArmed = false;
    this.#hovered = this.number = null;
    this.#showCursor();
    this.focus();
    if (scrolls) this.board.chip(this.cursor).scrollIntoView({ block: "nearest" });
  }

  disarm() {
    if (!this.isArmed) return;
    this.isArmed = false;
    this.#showCursor();
  }

  focus() {
    if (this.session && !this.tags.focus()) this.board.chip(this.cursor).focus({ preventScroll: true });
  }

  report(reply) {
    report(this.find("#problem"), reply);
    this.find("#problem .typed").hidden = !this.session?.work.typed;
    // The notice stays at the foot of the screen, where it could cover the line that it is about.
    if (reply && this.session?.work.typed) this.find(".tools").scrollIntoView({ block: "nearest" });
  }

  /** A request during which the editor takes no keys, so that its answer is about this pair. */
  async requestHeld(method, url, values) {
    this.isLeaving = true;
    const reply = await request(method, url, values);
    this.isLeaving = false;
    this.report(reply.ok ? null : reply);
    return reply;
  }

  async requestEdit(values, work = this.session.work) {
    const reply = await request("POST", `${this.session.pair.url}edit/`, { ...values, work: serialized(work) });
    if (!reply.ok) return reply;
    const hasOwnReading = work.hasOwnReading || values.edit.endsWith("-reading");
    const hasOwnTags = work.hasOwnTags || values.edit === "tags";
    return { ...reply, json: { ...carriedOver(work, reply.json, values), hasOwnReading, hasOwnTags } };
  }

  /** Has the server change the text, the reading or the tags at the cursor. `note` names what was typed for this change. */
  editText(change, note = null, { keepsCursor = false } = {}) {
    const { session } = this;
    this.isLeaving = true;
    this.#waitFor(
      this.requestEdit({ ...this.cursor, ...change }).then((reply) => {
        this.isLeaving = false;
        this.report(reply.ok ? null : reply);
        if (reply.ok) {
          if (keepsCursor) this.cursor = followed(this.cursor, session.work, reply.json);
          session.change(reply.json);
          session.setNote(note, null);
        }
        showKept(this);
        return reply.ok;
      }),
    );
  }

  run(name, argument) {
    if (this.#textEdit) return this.#textEdit.then((ok) => ok && this.run(name, argument));
    const command = commands[name];
    const goesOn = this.root.dataset.task === "answered" && name === "confirm";
    const isBarred = (this.isReadOnly && !command.onlyLooks && !goesOn) || this.host.hides?.includes(name);
    // A key that waited for a text edit may find that the one before it has opened a dialog.
    const isHeld = this.isLeaving || this.find("dialog[open]");
    if (isBarred || isHeld || (!this.session && name !== "back")) return;
    if (this.session?.work.typed && command.needsLinesRead) return this.#runAfterLines(name, argument);
    if (name !== "digit") this.number = null;
    if (name !== "pick" && name !== "escape") this.disarm();
    command(this, argument);
  }

  /** A change to the work as it was before the typing would throw the typing away. */
  #runAfterLines(name, argument) {
    const phrases = () => [0, 1].map((side) => plainLine(this.session.work, side)).join("\n");
    const before = phrases();
    // If the phrases change, another one may stand where the person clicked.
    const isAimed = name === "pick" || name === "toggleGap";
    this.#waitFor(this.lines.settle().then((ok) => ok && (!isAimed || phrases() === before)));
    this.run(name, argument);
  }

  #waitFor(edit) {
    this.#textEdit = edit.finally(() => (this.#textEdit = null));
  }

  #showCursor() {
    const { sides } = this.session.work;
    const side = sides[this.cursor.side].length ? this.cursor.side : 1 - this.cursor.side;
    this.cursor = { side, position: Math.max(0, Math.min(this.cursor.position, sides[side].length - 1)) };
    const current = this.board.chip(this.cursor);
    for (const chip of this.board.chips.flat()) {
      chip.classList.toggle("cursor", chip === current);
      chip.classList.toggle("armed", chip === current && this.isArmed);
      chip.tabIndex = chip === current ? 0 : -1;
    }
    this.board.light(this.#hovered ?? this.cursor);
    this.uses?.show(this.session, this.cursor);
  }

  #onKey(event) {
    const command = !event.defaultPrevented && !this.root.closest("[hidden]") && commandOf(event, this.gapKeys.round > 0);
    if (!command) return;
    event.preventDefault();
    // A held Z stops at the pair as it was opened, short of undoing a cut.
    if (command[0] === "undo" && event.repeat && !this.session?.undos.length) return;
    if (command[0] === "confirm") {
      // A run of quick presses is one press, however long it goes on.
      const isHasty = event.timeStamp - this.lastEnter < READING_MS;
      this.lastEnter = event.timeStamp;
      if (isHasty && !this.session?.isWorkedOn) return;
    }
    this.#obey(...command);
  }

  /** The letters at the gaps stay until a key does something else. */
  #obey(name, argument) {
    if (name === "ignore") return;
    if (name === "showGapKeys") return this.gapKeys.nextRound();
    if (name === "gapKey") return this.gapKeys.press(argument);
    const onlyCloses = name === "escape" && this.gapKeys.round > 0;
    this.gapKeys.close();
    if (!onlyCloses) this.run(name, argument);
  }

  #onChip(kind, place, { target }) {
    if (kind.endsWith("click") && target.closest(".gap")) return;
    if (kind === "click") this.run("pick", { ...place, work: this.board.work });
    else if (kind === "dblclick") place.side === this.cursor.side && this.run(target.closest(".reading") ? "correctReading" : "retype");
    else if (this.session) {
      this.#hovered = kind === "pointerenter" ? place : null;
      this.board.light(this.#hovered ?? this.cursor);
    }
  }
}
