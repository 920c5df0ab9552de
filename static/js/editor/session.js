// One pair while it is open: the work, its undo history, and what the server has of it.
// Edits that the server lacks are kept in the browser as a draft, through a crash or a reload.
import { Saves } from "./server.js";
import { forget, recall, remember } from "./storage.js";
import { differs, proposalOf, serialized } from "./work.js";

export class Session {
  undos = [];
  redos = [];
  /** The server's 409 reply, until the person chooses between the two versions. */
  conflict = null;
  /** The name of a word to show about saving: "saving", "saved", "failed" or "recovered". */
  news = null;
  /** Whether the person has changed it since it came on screen, and so has surely seen it. */
  isWorkedOn = false;
  #savesUnderWay = 0;
  #hasDraft = false;

  constructor(pair, onChange = () => {}) {
    const kept = recall(pair.url);
    const draft = kept && differs(kept.work, pair.work) ? kept : null;
    // The server has it after all. Left here, it would come back once someone changes the pair.
    if (kept && !draft) forget(pair.url);
    Object.assign(this, { pair, onChange, work: draft?.work ?? pair.work });
    this.saves = new Saves(pair.url, draft?.version ?? pair.version, draft?.requestId);
    if (draft) {
      this.undos.push(pair.work);
      this.news = "recovered";
      this.#hasDraft = true;
    }
  }

  get isEdited() {
    return differs(this.work, this.pair.work);
  }

  /** With `amends`, the change joins the one before it as a single step to undo. */
  change(work, { amends = false } = {}) {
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

  send(values) {
    // Skipping must not undo a review, so edits to such a pair stay in the browser.
    const leavesEdits = values.outcome === "skip" && this.pair.state !== "unreviewed";
    const { work } = leavesEdits ? this.pair : this;
    this.#savesUnderWay += 1;
    this.news = "saving";
    this.#reserveId();
    return this.saves.send(
      () => ({ ...values, ...this.#describe(work) }),
      (reply) => {
        this.#savesUnderWay -= 1;
        if (reply.ok) this.pair = { ...this.pair, ...reply.json, work };
        this.conflict = reply.status === 409 ? { ...reply.json, values } : null;
        if (!reply.ok) this.news = "failed";
        else if (!this.#savesUnderWay) this.news = this.isEdited ? null : "saved";
        this.#changed();
      },
    );
  }

  /** What a save of the work on screen says, for a request that carries several pairs. */
  fields() {
    this.#reserveId();
    return { ...this.#describe(this.work), ...this.saves.names() };
  }

  /** For when such a request has been acknowledged. */
  markSent() {
    this.pair = { ...this.pair, work: this.work };
    this.#changed();
  }

  /** Goes on from the version that stands. The work on screen is left as it is. */
  acceptTheirVersion() {
    this.pair = this.conflict.pair;
    this.saves = new Saves(this.pair.url, this.pair.version);
    this.conflict = null;
  }

  #describe(work) {
    return { work: serialized(work), is_edited: differs(work, this.pair.work), proposal: proposalOf(this.pair) };
  }

  /** The id goes into the draft before the request goes out, so that a reload can repeat it. */
  #reserveId() {
    this.saves.names();
    this.#changed();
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
    const { version, requestId } = this.saves;
    // Only a draft of this session's own is dropped: another tab may have one too.
    if (this.isEdited) remember(this.pair.url, { work: this.work, version, requestId });
    else if (this.#hasDraft) forget(this.pair.url);
    this.#hasDraft = this.isEdited;
    this.onChange();
  }
}
