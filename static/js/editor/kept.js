// Notices about work that the browser keeps but that is not on the board: text typed in a dialog,
// other tabs' drafts of this pair, and drafts of other pairs. Without them it would pass for saved.
import { discard, draftsUnder } from "./drafts.js";
import { element, word } from "./words.js";
import { asText, differs, plainLine } from "./work.js";

export function showKept(editor) {
  const { session } = editor;
  const notes = Object.entries(session?.notes ?? {}).map(([name, { fields }]) =>
    notice("notApplied", fields.text, button("resume", "resumeNote", name), button("discard", "discardNote", name)),
  );
  const offers = (session ? draftsUnder(session.pair.url) : [])
    .filter((draft) => !draft.isOwn && !discardIfStored(draft, session.pair))
    .map((draft) => notice("otherTab", textOf(editor, draft), button("take", "takeDraft", draft.key), discarder(editor, draft)));
  editor.find("#kept").replaceChildren(...notes, ...offers);
  showLeftDrafts(editor);
}

function showLeftDrafts(editor) {
  const list = document.getElementById("left-drafts");
  if (!list) return;
  const drafts = draftsUnder(list.dataset.under).filter(({ url }) => !editor.host.shows(url));
  const rows = drafts.map((draft) => {
    const link = element("a", { href: draft.url }, plainLine(draft.work, 0) || "…");
    // In full, because a pair that has been joined to another or deleted can no longer be opened.
    return element("p", {}, link, element("span", { className: "hint" }, textOf(editor, draft)), discarder(editor, draft));
  });
  list.querySelector("div").replaceChildren(...rows);
  list.hidden = !rows.length;
}

const notesOf = (draft) => Object.values(draft.notes ?? {}).map(({ fields }) => fields.text);

const textOf = (editor, draft) =>
  [...(draft.hasOnlyNotes ? [] : [asText(draft.work, editor.topSide)]), ...notesOf(draft)].join("\n");

/** For a tab that was closed before the reply to its save came. */
function discardIfStored(draft, pair) {
  const isStored = pair.version > draft.version && !differs(draft.work, pair.work) && !notesOf(draft).length;
  if (isStored) discard(draft.key);
  return isStored;
}

const notice = (title, text, ...buttons) =>
  element("p", { className: "notice warning row" }, word(title), element("span", { className: "corpus-text" }, text), ...buttons);

function button(label, command, argument) {
  const made = element("button", { type: "button" }, word(label));
  Object.assign(made.dataset, { command, argument });
  return made;
}

function discarder(editor, { key }) {
  const onclick = () => {
    discard(key);
    showKept(editor);
    editor.focus();
  };
  return element("button", { type: "button", onclick }, word("discard"));
}
