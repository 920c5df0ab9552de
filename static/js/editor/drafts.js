// Edits that the server does not have yet, kept in the browser through a crash or a reload.
import { differs } from "./work.js";

const user = document.getElementById("editor").dataset.user;
const keyOf = (pair) => `draft:${user}:${pair.url}`;

export function keepDraft(pair, draft) {
  try {
    localStorage.setItem(keyOf(pair), JSON.stringify(draft));
  } catch {
    // Storage is full. The work is still on screen, and leaving the page asks first.
  }
}

export const dropDraft = (pair) => localStorage.removeItem(keyOf(pair));

/** {work, version, requestId}, or null if there is none or the server has it after all. */
export function draftOf(pair) {
  const draft = JSON.parse(localStorage.getItem(keyOf(pair)));
  return draft && differs(draft.work, pair.work) ? draft : null;
}
