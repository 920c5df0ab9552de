// Everything that a key or a button can do, each as a function of the editor.
import { ask, askForText, askInFetched, askWhereToSplit } from "./dialogs.js";
import { discard, draftsUnder } from "./drafts.js";
import { showKept } from "./kept.js";
import { refreshProgress } from "./progress.js";
import { followed, gapsOf } from "./spacing.js";
import { word } from "./words.js";
import { differs, partners, plainLine, serialized, toggled, unlinked, withProposal, yieldedLayers } from "./work.js";

// Digits typed within this time make one number, where the sentence has that many phrases.
const NUMBER_MS = 900;

const phraseAt = ({ session, cursor }) => session.work.sides[cursor.side][cursor.position];
const goTo = (editor, position) => editor.moveTo({ ...editor.cursor, position });

const looking = {
  left: (editor) => goTo(editor, editor.cursor.position - 1),
  right: (editor) => goTo(editor, editor.cursor.position + 1),
  first: (editor) => goTo(editor, 0),
  last: (editor) => goTo(editor, Infinity),
  up: (editor) => goToRow(editor, editor.topSide),
  down: (editor) => goToRow(editor, 1 - editor.topSide),
  jump: (editor, position) => editor.moveTo({ side: 1 - editor.topSide, position }),
  nextDoubt(editor) {
    const places = editor.placesToCheck();
    const next = places.find(({ position }) => position > editor.cursor.position) ?? places[0];
    if (next) editor.moveTo(next);
  },
  pick(editor, clicked) {
    // The click may have waited for a change of spacing.
    const place = followed(clicked, clicked.work, editor.session.work);
    const { cursor, isArmed } = editor;
    if (isArmed && place.side !== cursor.side) {
      toggleLink(editor, place.position);
      return editor.moveTo(cursor);
    }
    editor.moveTo(place);
    const wasArmedHere = isArmed && place.position === cursor.position;
    editor.isArmed = !wasArmedHere && !("readOnly" in editor.root.dataset);
    editor.show();
  },
  escape(editor) {
    const isIdle = !editor.isArmed && !document.activeElement.matches("textarea");
    editor.moveTo(editor.cursor);
    if (isIdle) editor.host.escape?.();
  },
  back: (editor) => editor.host.back(),
  help: (editor) => ask("help-dialog").then(() => editor.focus()),
  hideGuide: (editor) => editor.togglePreference("hidesGuide"),
  toggleLcs: (editor) => editor.togglePreference("showsLcs"),
  toggleReadings: (editor) => editor.readings.toggle(),
  toggleTags: (editor, how) => editor.tags.toggle({ byKey: how === "key" }),
  tag: (editor, name) => editor.tags.obey(name),
  turnRound(editor) {
    editor.togglePreference("numbersTarget");
    editor.moveTo({ side: 1 - editor.topSide, position: 0 });
  },
  async history(editor) {
    const { url } = editor.session.pair;
    const answer = await askFetched(editor, "GET", `${url}history/`);
    const old = answer && (await editor.requestHeld("GET", `${url}history/${answer.choice}/`));
    if (!old?.ok) return;
    const { reading, tags } = editor.session.pair.work;
    editor.session.change({ ...old.json, hasOwnReading: old.json.reading !== reading, hasOwnTags: old.json.tags !== tags });
    stay(editor, { outcome: "restore" });
  },
};
for (const command of Object.values(looking)) command.onlyLooks = true;

const linking = {
  digit(editor, digit) {
    const { session, number } = editor;
    const count = session.work.sides[1 - editor.cursor.side].length;
    const longer = number && performance.now() - number.time < NUMBER_MS ? number.digits + digit : null;
    const goesOn = longer !== null && Number(longer) <= count;
    if (goesOn) session.undo();
    const digits = goesOn ? longer : digit;
    editor.number = null;
    if (digits === "0") return linking.unlink(editor);
    if (Number(digits) > count) return;
    toggleLink(editor, Number(digits) - 1);
    editor.number = { digits, time: performance.now() };
  },
  endNumber() {},
  takeFirst: (editor) => takeOpinion(editor, 0),
  takeSecond: (editor) => takeOpinion(editor, 1),
  unlink: (editor) => relink(editor, unlinked(editor.session.work, editor.cursor)),
  reset: (editor) => relink(editor, withProposal(editor.session.work)),
};

const editingText = {
  toggleGap(editor, { side, unit }) {
    const gap = gapsOf(editor.session.work, side)[unit];
    if (!gap) return;
    const { position, piece, isBoundary } = gap;
    editor.editText({ edit: isBoundary ? "merge" : "split", side, position, piece }, null, { keepsCursor: true });
  },
  async split(editor) {
    const { pieces } = phraseAt(editor);
    if (pieces.length < 2) return editor.report({ json: { error: word("oneUnit") } });
    const piece = pieces.length === 2 ? 1 : await askWhereToSplit(pieces, editor.languages[editor.cursor.side]);
    if (piece) editor.editText({ edit: "split", piece });
  },
  merge(editor) {
    // The last phrase has no next one, so it merges with the one before.
    const last = editor.session.work.sides[editor.cursor.side].length - 1;
    editor.editText({ edit: "merge", position: Math.max(0, Math.min(editor.cursor.position, last - 1)) });
  },
  lengthen: (editor) => editor.editText({ edit: "lengthen" }),
  shorten: (editor) => editor.editText({ edit: "shorten" }),
  async retype(editor) {
    const { text } = phraseAt(editor);
    const answer = await askAndNote(editor, "retype", text);
    if (answer) editor.editText({ edit: "retype", text: answer.text }, answer.note);
  },
  async insert(editor) {
    const answer = await askAndNote(editor, "insert");
    const position = editor.cursor.position + Number(answer?.offset);
    if (answer) editor.editText({ edit: "insert", text: answer.text, position }, answer.note);
  },
  remove: (editor) => editor.editText({ edit: "retype", text: "" }),
  splitPair: (editor) => recut(editor, ""),
  moveBoundary: (editor) => recut(editor, "?with-next"),
};

const editingReading = {
  async correctReading(editor) {
    const readings = await loadReadings(editor);
    if (!readings) return;
    if (!readings.matches) return editingReading.retypeReading(editor);
    goToRow(editor, 0);
    if (editor.cursor.side !== 0) return;
    const { position } = editor.cursor;
    editor.readings.offerLikely(position);
    const shown = readings.phrases[position].map(({ text }) => text).join("");
    const answer = await askAndNote(editor, "correctReading", shown, phraseAt(editor).text);
    if (answer) editor.editText({ edit: "phrase-reading", text: answer.text }, answer.note);
  },
  async retypeReading(editor) {
    const readings = await loadReadings(editor);
    if (!readings) return;
    editor.find("#retypeReading-dialog .phrase").textContent = plainLine(editor.session.work, 0);
    const answer = await askAndNote(editor, "retypeReading", readings.given, "");
    if (answer) editor.editText({ edit: "whole-reading", text: answer.text }, answer.note);
  },
  acceptReadings(editor) {
    const text = editor.readings.current?.accepted;
    if (text) editor.editText({ edit: "whole-reading", text });
  },
};

const saving = {
  confirm(editor) {
    if (!editor.isSeen && !editor.session.isWorkedOn) return;
    if (editor.session.pair.task === "answered") editor.host.goOn();
    else leave(editor, { outcome: "confirm" });
  },
  async sendBack(editor) {
    const answer = editor.session.pair.actions?.includes("return") && (await askAndNote(editor, "sendBack"));
    if (answer) leave(editor, { outcome: "return", comment: answer.text });
  },
  async backToDrafts(editor) {
    if (await saveFirst(editor)) leave(editor, { outcome: "untranslated" });
  },
  save: (editor) => stay(editor, { outcome: "save" }),
  skip: (editor) => leave(editor, { outcome: "skip" }),
  async flag(editor) {
    const answer = await askAndNote(editor, "flag");
    if (answer) leave(editor, { outcome: "flagged", comment: answer.text });
  },
  async exclude(editor) {
    const answer = await askAndNote(editor, "exclude");
    if (answer) leave(editor, { outcome: answer.outcome, comment: answer.text });
  },
  keepMine(editor) {
    const { session } = editor;
    const { values, pair } = session.conflict;
    const yielded = yieldedLayers(session.work, pair.work);
    const work = { ...session.work, ...yielded };
    session.acceptTheirVersion();
    // Undoing one's own edit must not take their correction away either.
    session.undos = session.undos.map((earlier) => ({ ...earlier, ...yielded }));
    if (differs(work, session.work)) session.change(work, { amends: true });
    (["save", "restore"].includes(values.outcome) ? stay : leave)(editor, values);
  },
  resumeNote(editor, name) {
    const { command, place, initial } = editor.session.notes[name];
    // The phrase that was being corrected may have moved since.
    const texts = editor.session.work.sides[place.side].map(({ text }) => text);
    const hasMoved = texts[place.position] !== initial && texts.includes(initial);
    editor.moveTo(hasMoved ? { ...place, position: texts.indexOf(initial) } : place);
    editor.run(command);
  },
};

// These go back to the typing, or are the person's own choice to give it up.
const choosing = {
  undo(editor) {
    editor.report(null);
    if (editor.session.undos.length) editor.session.undo();
    else if (editor.canUndoCut) changeBoundary(editor, "boundary/undo/");
  },
  redo(editor) {
    editor.report(null);
    editor.session.redo();
  },
  typeLine: (editor) => editor.lines.boxes[editor.cursor.side].focus(),
  takeTheirs(editor) {
    const { session } = editor;
    const { canOverwrite } = session.conflict;
    const { opinions } = session.pair;
    session.acceptTheirVersion();
    session.change(session.pair.work);
    // Its text may be in another pair by now, and the opinions on screen changed or settled.
    if (!canOverwrite || opinions) editor.host.reopen();
  },
  takeDraft(editor, key) {
    const draft = draftsUnder(editor.session.pair.url).find((found) => found.key === key);
    if (draft && editor.session.take(draft)) discard(key);
    editor.show();
    showKept(editor);
  },
  discardNote(editor, name) {
    editor.session.setNote(name, null);
    showKept(editor);
  },
};

const changing = { ...linking, ...editingText, ...editingReading, ...saving };
for (const command of [...Object.values(changing), looking.pick, looking.tag, looking.turnRound]) command.needsLinesRead = true;

export const commands = { ...looking, ...changing, ...choosing };

function goToRow(editor, side) {
  const { cursor, session } = editor;
  if (side === cursor.side) return;
  editor.moveTo({ side, position: partners(session.work, cursor.side, cursor.position)[0] ?? cursor.position });
}

function relink(editor, work) {
  editor.report(null);
  editor.session.change(work);
}

function takeOpinion(editor, index) {
  const work = editor.session.pair.opinions?.[index];
  if (work) relink(editor, work);
}

function toggleLink(editor, partner) {
  const { side, position } = editor.cursor;
  relink(editor, toggled(editor.session.work, side ? [partner, position] : [position, partner]));
}

/** Shows the readings in letters, if they are not, and gives them. Null if the server does not answer. */
async function loadReadings(editor) {
  const { readings } = editor;
  if (!readings.script) readings.toggle();
  if (readings.script === "han") readings.choose("tailo");
  if (readings.current) return readings.current;
  editor.isLeaving = true;
  const reply = await readings.load({ again: true });
  editor.isLeaving = false;
  editor.report(reply.ok ? null : reply);
  return readings.current;
}

/**
 * What is typed in a command's dialog is noted in the draft, until it is applied or cancelled.
 * The box starts with `text`. `initial` is the phrase that it is about, if any.
 */
async function askAndNote(editor, command, text = "", initial = text) {
  const { session, cursor: place } = editor;
  const note = initial ? [command, place.side, initial].join() : command;
  const keep = (fields) =>
    session.setNote(note, fields?.text && fields.text !== text ? { command, place, initial, fields } : null);
  const answer = await askForText(`${command}-dialog`, session.notes[note]?.fields ?? { text }, keep);
  if (!answer) showKept(editor);
  return answer && { ...answer, note };
}

async function askFetched(editor, method, url, values) {
  const reply = await editor.requestHeld(method, url, values);
  return reply.ok ? askInFetched(reply.text) : null;
}

async function stay(editor, values) {
  const { session } = editor;
  const reply = await session.send(values);
  if (session === editor.session) editor.report(reply.ok || reply.status === 409 ? null : reply);
  showKept(editor);
  refreshProgress();
  return reply;
}

/** The pair stays on screen, and takes no more edits, until the server has answered. */
async function saveHeld(editor, values) {
  editor.isLeaving = true;
  const reply = await stay(editor, values);
  editor.isLeaving = false;
  return reply;
}

/** Before a request that acts on the stored work. Gives whether the work on screen now is that. */
async function saveFirst(editor) {
  return editor.session.isStored || (await saveHeld(editor, { outcome: "save" })).ok;
}

async function leave(editor, values) {
  const { session } = editor;
  const reply = await saveHeld(editor, editor.host.bringsNext ? { ...values, then_next: true } : values);
  if (reply.ok) editor.host.left(reply, { session, outcome: values.outcome });
}

/** The dialog shows the work on screen, so that nothing is saved until a cut has been chosen. */
async function recut(editor, query) {
  const { session } = editor;
  const url = `${session.pair.url}boundary/${query}`;
  const answer = await askFetched(editor, "POST", url, { work: serialized(session.work) });
  if (!answer) return;
  // The server would cut the next pair as it has it, without those edits.
  if (answer.next_url && draftsUnder(answer.next_url).length) {
    return editor.report({ json: { error: word("nextIsEdited") } });
  }
  if (answer.choice === "join") {
    for (const name of ["source_cut", "target_cut"]) {
      answer[name] = [...document.getElementsByName(name)].at(-1).value;
    }
  }
  changeBoundary(editor, "boundary/", answer);
}

async function changeBoundary(editor, path, values = {}) {
  if (!(await saveFirst(editor))) return;
  const { url, version } = editor.session.pair;
  const reply = await editor.requestHeld("POST", url + path, { ...values, version });
  refreshProgress();
  if (reply.ok || reply.status === 409) await editor.host.reopen();
  if (reply.status === 409) editor.report({ json: { error: word("conflict", reply.json) } });
}
