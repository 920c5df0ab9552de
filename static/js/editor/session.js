// One pair while it is open: the work, its undo history, and what the server has of it.
import { dropDraft, keepDraft, ownDraft } from "./drafts.js";
import { request } from "./server.js";
import { newId } from "./storage.js";
import { differs, proposalOf, serialized } from "./work.js";

// After any other failure it is unknown whether this try, or an earlier one, was stored.
const REFUSED = [400, 409];

export class Session {
  undos = [];
  redos = [];
  /** What was typed in dialogs and has not been applied, by name. */
  notes = {};
  /** The server's 409 reply, until the person chooses between the two versions. */
  conflict = null;
  /** The name of a word to show about saving: "saving", "saved", "untouched", "failed" or "recovered". */
  news = null;
  /** Whether the person has changed it since it came on screen, and so has surely seen it. */
  isWorkedOn = false;
  /** Saves go one at a time, each naming the version that the one before returned. */
  lastSave = Promise.resolve();
  #savesUnderWay = 0;
  /** The version that the edits started from. For a draft, it may be older than the pair's. */
  #base;
  /** The last save, until the server has answered it: {id, fields, work}. Its id is never stored. */
  #unanswered = null;

  /** `pair` is what the server is known to have. */
  constructor(pair, onChange = () => {}) {
    Object.assign(this, { pair, onChange, work: pair.work });
    this.#base = pair.version;
    const draft = ownDraft(pair.url);
    if (draft) this.take(draft);
  }

  get isEdited() {
    return differs(this.work, this.pair.work);
  }

  /** Whether the server is known to have the work on screen. */
  get isStored() {
    return !this.isEdited && !this.#unanswered;
  }

  get hasUnsavedWork() {
    return this.#needsDraft || Object.keys(this.notes).length > 0;
  }

  /** Undoing back to the pair as it was opened is an edit too, if another work may have been stored. */
  get #needsDraft() {
    return this.isEdited || Boolean(this.#unanswered && differs(this.work, this.#unanswered.work));
  }

  /** Puts a draft on screen, as a step that can be undone. Gives whether it is now in this tab's own. */
  take({ work, version, sent, notes, hasOnlyNotes }) {
    Object.assign(this.notes, notes);
    if (!hasOnlyNotes && differs(work, this.work)) {
      // If the pair is as the draft's last save left it, that save was stored and only its reply lost.
      const isCurrent = sent === serialized(this.pair.work);
      this.#base = Math.min(this.#base, isCurrent ? this.pair.version : version);
      this.undos.push(this.work);
      Object.assign(this, { work, redos: [], news: "recovered" });
    }
    return this.keep();
  }

  /** Brings this tab's draft up to date. */
  keep() {
    if (!this.hasUnsavedWork) {
      dropDraft(this.pair.url);
      return true;
    }
    const { work, notes } = this;
    const sent = this.#unanswered?.fields.work;
    return keepDraft(this.pair.url, { work, version: this.#base, sent, notes, hasOnlyNotes: !this.#needsDraft });
  }

  setNote(name, note) {
    if (note) this.notes[name] = note;
    else delete this.notes[name];
    this.keep();
  }

  /** With `amends`, the change joins the one before it as a single step to undo. */
  change(work, { amends = false } = {}) {
    if (!this.isEdited) this.#base = this.pair.version;
    if (!amends) this.undos.push(this.work);
    this.redos = [];
    this.#show(work);
  }

  undo() {
    this.#step(this.undos, this.redos);
  }

  redo() {
    this.#step(this.redos, this.undos);
  }

  /** Saves the work on screen with an outcome, and gives the reply. */
  send(values) {
    const { work } = this;
    this.#savesUnderWay += 1;
    this.news = "saving";
    this.#changed();
    this.lastSave = this.lastSave.then(async () => {
      const earlier = await this.catchUp(values, work);
      const reply = earlier?.ok === false ? earlier : await this.#post(this.prepare(values, work));
      if (reply.ok) this.markStored(reply.json);
      this.#savesUnderWay -= 1;
      this.conflict = reply.status === 409 ? { ...reply.json, values } : null;
      if (!reply.ok) this.news = "failed";
      else if (!this.#savesUnderWay) this.news = this.isEdited ? null : this.pair.isProposal ? "untouched" : "saved";
      this.#changed();
      return reply;
    });
    return this.lastSave;
  }

  /**
   * Before a different save, an unanswered one is sent again, to learn the version that it made.
   * As an inquiry, the server does not carry it out now if it did not then. Gives the reply, if any.
   */
  async catchUp(values, work = this.work) {
    const save = this.#unanswered;
    if (!save || this.#repeats(this.#describe(values, work)) || this.pair.task === "practice") return null;
    const { then_next: _, ...fields } = save.fields;
    const reply = await this.#post({ ...fields, request_id: save.id, is_inquiry: true });
    if (reply.ok && reply.json.version !== fields.version) this.markStored(reply.json);
    else if (reply.ok) this.#unanswered = null;
    return reply;
  }

  /** The fields of a save that is about to go out. Only an identical repeat has an earlier one's id. */
  prepare(values, work = this.work) {
    const save = this.#describe(values, work);
    if (!this.#repeats(save)) this.#unanswered = { ...save, id: newId() };
    this.keep();
    return { ...save.fields, request_id: this.#unanswered.id };
  }

  /** For when the server has acknowledged the prepared save. */
  markStored(standing) {
    const { fields, work } = this.#unanswered;
    this.#unanswered = null;
    // A mere skip succeeds on any version, so its reply may be about work that was never on screen.
    if (fields.outcome !== "skip" || fields.is_edited) {
      this.pair = { ...this.pair, ...standing, work };
      this.#base = this.pair.version;
    }
    for (const [name, note] of Object.entries(this.notes)) {
      if (note.fields.text === fields.comment) delete this.notes[name];
    }
    this.keep();
  }

  /** Goes on from the version that stands. The work on screen is left as it is. */
  acceptTheirVersion() {
    this.pair = this.conflict.pair;
    this.#base = this.pair.version;
    this.conflict = null;
  }

  #describe(values, shown) {
    const { pair } = this;
    // Skipping must not undo a review, so edits to such a pair stay in the browser.
    const work = values.outcome === "skip" && pair.state !== "unreviewed" ? pair.work : shown;
    const isEdited = differs(work, pair.work);
    const version = isEdited ? this.#base : pair.version;
    return { work, fields: { ...values, work: serialized(work), is_edited: isEdited, proposal: proposalOf(pair), version } };
  }

  #repeats({ fields }) {
    return JSON.stringify(fields) === JSON.stringify(this.#unanswered?.fields);
  }

  async #post(fields) {
    const reply = await request("POST", `${this.pair.url}save/${location.search}`, fields);
    if (REFUSED.includes(reply.status)) this.#unanswered = null;
    return reply;
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.work);
    this.#show(from.pop());
  }

  #show(work) {
    this.work = work;
    this.isWorkedOn = true;
    if (!this.#savesUnderWay) this.news = null;
    this.#changed();
  }

  #changed() {
    this.keep();
    this.onChange();
  }
}
