// What the editor says about the pair: its state, whether it is saved, and any conflict.
import { element, percent, word } from "./words.js";
import { asText, differs, layerLines, plainLine } from "./work.js";

// The server's name for what each button does. It lists those that the person may do to the pair.
const ACTIONS = {
  confirm: "confirm", sendBack: "return", backToDrafts: "untranslated", flag: "flagged",
  exclude: "bad-translation", save: "save", splitPair: "recut", moveBoundary: "recut",
};

export function showStatus(editor) {
  const { session } = editor;
  const { pair, news, isEdited } = session;
  const isProposal = pair.state === "unreviewed" && pair.isProposal;
  const label = pair.state === "unreviewed" ? word(isProposal ? "proposal" : "draft") : pair.stateLabel;
  Object.assign(editor.find("#state"), {
    className: `badge ${isProposal ? "proposal" : pair.state}`,
    textContent: label,
  });
  editor.find("#confidence").textContent =
    isProposal && !isEdited ? word("confidence", { percent: percent(pair.work.proposal.confidence) }) : "";
  const saveState = news ?? (isEdited ? "edited" : null);
  Object.assign(editor.find("#save-state"), {
    className: `hint ${saveState ?? ""}`,
    textContent: saveState ? word(saveState) : "",
  });
  editor.root.dataset.pair = pair.id;

  const update = (selector, properties) =>
    editor.root.querySelectorAll(selector).forEach((found) => Object.assign(found, properties));
  const set = (command, properties) => update(`[data-command=${command}]`, properties);
  update("#guide", { hidden: editor.prefers("hidesGuide") });
  update("#undo-cut", { hidden: !editor.canUndoCut });
  set("confirm", { disabled: !editor.isSeen && !session.isWorkedOn });
  // A practice pair comes without a list.
  const allowed = pair.actions ?? ["confirm"];
  for (const [command, action] of Object.entries(ACTIONS)) set(command, { hidden: !allowed.includes(action) });
  update("[data-command=confirm] span", { textContent: word(pair.task ?? "align") });
  set("undo", { disabled: !session.undos.length && !editor.canUndoCut });
  set("redo", { disabled: !session.redos.length });
  set("toggleLcs", { ariaPressed: String(editor.prefers("showsLcs")) });
  pair.opinions?.forEach((opinion, n) => set(["takeFirst", "takeSecond"][n], { ariaPressed: String(!differs(session.work, opinion)) }));
  showConflict(editor);
}

function showConflict(editor) {
  const { conflict, work } = editor.session;
  editor.find("#conflict").hidden = !conflict;
  if (!conflict) return;
  const { pair, isHidden, canOverwrite, comment } = conflict;
  const set = (selector, properties) => Object.assign(editor.find(`#conflict ${selector}`), properties);
  // A proposal is nobody's version, so its links are left out.
  const theirs = pair.isProposal
    ? [plainLine(pair.work, 0), plainLine(pair.work, 1), ...layerLines(pair.work, work)].join("\n")
    : asText(pair.work, editor.topSide, work);
  set(".who", { textContent: word("conflict", conflict) });
  set(".badge", { className: `badge ${pair.state}`, textContent: pair.stateLabel });
  set(".comment", { textContent: comment });
  const yours = asText(work, editor.topSide);
  const isComparable = !isHidden && !pair.isProposal;
  const shown = (text, other) => (isComparable ? marked(text, other) : [text]);
  editor.find("#conflict .theirs").replaceChildren(...shown(isHidden ? word("hiddenOpinion") : theirs, yours));
  editor.find("#conflict .yours").replaceChildren(...shown(yours, theirs));
  set("[data-command=keepMine]", { hidden: !canOverwrite, textContent: word(isHidden ? "keepMineToo" : "keepMine") });
  set("[data-command=takeTheirs]", { textContent: word(isHidden ? "dropMine" : "takeTheirs") });
  // In a long pair, the first difference may be far down its box.
  editor.find("#conflict mark")?.scrollIntoView({ block: "nearest" });
}

/** The text, with the phrases marked that the other text lacks. */
function marked(text, other) {
  const shared = new Set(other.split(/\s/));
  return text.split(/(\s)/).map((part) => (!part.trim() || shared.has(part) ? part : element("mark", {}, part)));
}
