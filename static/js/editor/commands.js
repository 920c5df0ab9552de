// Everything that a key or a button can do, each as a function of the editor.
import { ask, askInFetched, askWhereToSplit } from "./dialogs.js";
import { recall } from "./storage.js";
import { word } from "./words.js";
import { partners, toggled, unlinked, withLinks } from "./work.js";

// Digits typed within this time make one number, where the sentence has that many phrases.
const NUMBER_MS = 900;

const phraseAt = ({ session, cursor }) => session.work.sides[cursor.side][cursor.position];
const goTo = (editor, position) => editor.moveTo({ ...editor.cursor, position });

const looking = {
  ignore() {},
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
  pick(editor, place) {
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
  toggleReading: (editor) => editor.togglePreference("hidesReading"),
  turnRound(editor) {
    editor.togglePreference("numbersTarget");
    editor.moveTo({ side: 1 - editor.topSide, position: 0 });
  },
  async history(editor) {
    const { url } = editor.session.pair;
    const answer = await askFetched(editor, `${url}history/`);
    const old = answer && (await editor.requestHeld("GET", `${url}history/${answer.choice}/`));
    if (!old?.ok) return;
    editor.session.change(old.json);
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
  reset: (editor) => relink(editor, withLinks(editor.session.work, editor.session.work.proposal.links)),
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
};

const editingText = {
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
    const answer = await askForText(editor, "retype", phraseAt(editor).text);
    if (answer) editor.editText({ edit: "retype", text: answer.text });
  },
  async insert(editor) {
    const answer = await askForText(editor, "insert", "");
    const position = editor.cursor.position + Number(answer?.offset);
    if (answer) editor.editText({ edit: "insert", text: answer.text, position });
  },
  remove: (editor) => editor.editText({ edit: "retype", text: "" }),
  splitPair: (editor) => recut(editor, ""),
  moveBoundary: (editor) => recut(editor, "?with-next"),
};

const saving = {
  confirm(editor) {
    if (!editor.isSeen && !editor.session.isWorkedOn) return;
    if (editor.session.pair.task === "answered") editor.host.goOn();
    else leave(editor, { outcome: "confirm" });
  },
  async sendBack(editor) {
    const answer = editor.session.pair.task === "review" && (await askAboutPair(editor, "return-dialog"));
    if (answer) leave(editor, { outcome: "return", comment: answer.comment });
  },
  save: (editor) => stay(editor, { outcome: "save" }),
  skip: (editor) => leave(editor, { outcome: "skip" }),
  async flag(editor) {
    const answer = await askAboutPair(editor, "flag-dialog");
    if (answer) leave(editor, { outcome: "flagged", comment: answer.comment });
  },
  async exclude(editor) {
    const answer = await askAboutPair(editor, "exclude-dialog");
    if (answer) leave(editor, { outcome: answer.outcome, comment: answer.comment });
  },
  keepMine(editor) {
    const { values } = editor.session.conflict;
    editor.session.acceptTheirVersion();
    (["save", "restore"].includes(values.outcome) ? stay : leave)(editor, values);
  },
  takeTheirs(editor) {
    const { session } = editor;
    const { canOverwrite } = session.conflict;
    session.acceptTheirVersion();
    session.change(session.pair.work);
    // Its text may be in another pair by now.
    if (!canOverwrite) editor.host.reopen();
  },
};

export const commands = { ...looking, ...linking, ...editingText, ...saving };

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

/** A comment stays in its box until the pair changes, in case sending it fails. */
function askAboutPair(editor, id) {
  return ask(id, (form) => {
    if (form.session !== editor.session) form.reset();
    form.session = editor.session;
  });
}

async function askFetched(editor, url) {
  const reply = await editor.requestHeld("GET", url);
  return reply.ok ? askInFetched(reply.text) : null;
}

/** The box starts with what could not be sent last time, if anything. */
function askForText(editor, edit, text) {
  const { failedEdit: failed } = editor.session;
  const isSamePlace = failed?.side === editor.cursor.side && (edit === "insert" || failed.position === editor.cursor.position);
  return ask(`${edit}-dialog`, (form) => {
    form.reset();
    form.elements.text.value = failed?.edit === edit && isSamePlace ? failed.text : text;
    form.elements.text.select();
  });
}

async function stay(editor, values) {
  const { session } = editor;
  if (session.work.typed && !(await editor.lines.settle())) return { ok: false };
  const reply = await session.send(values);
  if (session === editor.session) editor.report(reply.ok || reply.status === 409 ? null : reply);
  return reply;
}

/** The pair stays on screen, and takes no more edits, until the server has answered. */
async function saveHeld(editor, values) {
  editor.isLeaving = true;
  const reply = await stay(editor, values);
  editor.isLeaving = false;
  return reply;
}

async function leave(editor, values) {
  const { session } = editor;
  const reply = await saveHeld(editor, editor.host.bringsNext ? { ...values, then_next: true } : values);
  if (reply.ok) editor.host.left(reply, { session, outcome: values.outcome });
}

async function recut(editor, query) {
  const { session } = editor;
  if (session.isEdited && !(await saveHeld(editor, { outcome: "save" })).ok) return;
  const answer = await askFetched(editor, `${session.pair.url}boundary/${query}`);
  if (!answer) return;
  // The server would cut the next pair as it has it, without those edits.
  if (answer.next_url && recall(answer.next_url)) return editor.report({ json: { error: word("nextIsEdited") } });
  if (answer.choice === "join") {
    for (const name of ["source_cut", "target_cut"]) {
      answer[name] = [...document.getElementsByName(name)].at(-1).value;
    }
  }
  changeBoundary(editor, "boundary/", answer);
}

async function changeBoundary(editor, path, values = {}) {
  const { pair, saves } = editor.session;
  const reply = await editor.requestHeld("POST", pair.url + path, { ...values, version: saves.version });
  if (reply.ok || reply.status === 409) await editor.host.reopen();
  if (reply.status === 409) editor.report({ json: { error: word("conflict", reply.json) } });
}
