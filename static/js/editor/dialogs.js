// The editor's questions. Each gives the answer, or null if the person cancelled.
import { isComposing } from "../keyboard.js";
import { digitOf } from "./keys.js";
import { element, word } from "./words.js";

const byId = (id) => document.getElementById(id);
const fieldsOf = (form) => Object.fromEntries(new FormData(form));

/** Gives the form's fields, with the value of the button that closed it as `choice`. */
export function ask(id, fill = () => {}) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  fill(form);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = (choice) => resolve(choice ? { ...fieldsOf(form), choice } : null);
    // Both come at once. The close event comes a frame later, when the next key may have come.
    form.onsubmit = ({ submitter }) => answer(submitter?.value);
    dialog.oncancel = () => answer(null);
    dialog.onclose = () => dialog.open || answer(null);
  });
}

/**
 * Starts with `fields`, and tells `keep` of every change. The Cancel button tells it null.
 * Esc does not, since one Esc too many for an input method would cost what was typed.
 */
export function askForText(id, fields, keep) {
  return ask(id, (form) => {
    form.reset();
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    form.elements.text.select();
    form.oninput = () => keep(fieldsOf(form));
    form.querySelector("[formnovalidate]").onclick = () => keep(null);
  });
}

export function askInFetched(html) {
  byId("fetched-dialog").innerHTML = html;
  return ask("fetched-dialog");
}

export async function askWhereToSplit(pieces, language) {
  const answer = await ask("split-dialog", (form) => {
    const parts = pieces.flatMap((piece, index) => [
      element("span", { lang: language }, piece),
      element("button", { value: index + 1, title: word("cutAfter", { text: piece }) }, index + 1),
    ]);
    form.querySelector(".gaps").replaceChildren(...parts.slice(0, -1));
  });
  return answer && Number(answer.choice);
}

byId("split-dialog").addEventListener("keydown", (event) => {
  const gap = event.currentTarget.querySelector(`[value="${digitOf(event)}"]`);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  if (step) buttons[buttons.indexOf(event.target) + step]?.focus();
  gap?.click();
});

// The Enter that picks an input method's candidate must not send the form.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("keydown", (event) => {
    if (isComposing(event) && event.key === "Enter") event.preventDefault();
  });
}
