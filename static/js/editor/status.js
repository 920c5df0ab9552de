// What the editor says about the pair: its state, whether it is saved, and any conflict.
import { percent, word } from "./words.js";
import { bracketLine } from "./work.js";

export function showStatus(editor) {
  const { session } = editor;
  const { pair, work, news, isEdited } = session;
  const isProposal = pair.state === "unreviewed" && pair.isProposal;
  const label = pair.state === "unreviewed" ? word(isProposal ? "proposal" : "draft") : pair.stateLabel;
  Object.assign(editor.find("#state"), {
    className: `badge ${isProposal ? "proposal" : pair.state}`,
    textContent: label,
  });
  editor.find("#confidence").textContent =
    isProposal && !isEdited ? word("confidence", { percent: percent(work.proposal.confidence) }) : "";
  const saveState = news ?? (isEdited ? "edited" : null);
  Object.assign(editor.find("#save-state"), {
    className: `hint ${saveState ?? ""}`,
    textContent: saveState ? word(saveState) : "",
  });
  editor.root.dataset.pair = pair.id;
  editor.root.classList.toggle("hides-reading", editor.prefers("hidesReading"));

  const update = (selector, properties) =>
    editor.root.querySelectorAll(selector).forEach((found) => Object.assign(found, properties));
  const set = (command, properties) => update(`[data-command=${command}]`, properties);
  update("#guide", { hidden: editor.prefers("hidesGuide") });
  update("#undo-cut", { hidden: !editor.canUndoCut });
  set("confirm", { disabled: !editor.isSeen && !session.isWorkedOn });
  set("sendBack", { hidden: pair.task !== "review" });
  update("[data-command=confirm] span", { textContent: word(pair.task ?? "align") });
  set("undo", { disabled: !session.undos.length && !editor.canUndoCut });
  set("redo", { disabled: !session.redos.length });
  set("toggleLcs", { ariaPressed: String(editor.prefers("showsLcs")) });
  set("toggleReading", { hidden: !editor.find(".reading"), ariaPressed: String(!editor.prefers("hidesReading")) });
  showConflict(editor);
}

function showConflict(editor) {
  const { conflict, work } = editor.session;
  editor.find("#conflict").hidden = !conflict;
  if (!conflict) return;
  const lines = (shown) => [0, 1].map((side) => bracketLine(shown, side, editor.topSide)).join("\n");
  editor.find("#conflict .who").textContent = word("conflict", conflict);
  editor.find("#conflict .theirs").textContent = lines(conflict.pair.work);
  editor.find("#conflict .yours").textContent = lines(work);
  editor.find("[data-command=keepMine]").hidden = !conflict.canOverwrite;
}
