// Translating from drafts: what is typed survives a reload, and a hasty Enter sends nothing.
import { isComposing, READING_MS } from "./keyboard.js";

let shownAt = 0;

const box = () => document.getElementById("text");

function start() {
  // A reload or a change of interface language must come back to this very sentence.
  history.replaceState(null, "", document.getElementById("sentence").dataset.address);
  if (!box()) return;
  const { draftKey } = box().form.dataset;
  // Text may have been typed before this script loaded.
  if (box().value !== box().defaultValue) localStorage.setItem(draftKey, box().value);
  box().value = localStorage.getItem(draftKey) ?? box().value;
  box().focus();
  box().setSelectionRange(box().value.length, box().value.length);
  shownAt = performance.now();
}

document.addEventListener("input", ({ target }) => {
  if (target === box()) localStorage.setItem(target.form.dataset.draftKey, target.value);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target !== box() || isComposing(event)) return;
  event.preventDefault();
  const isUntouched = box().value === box().defaultValue;
  const isHasty = event.repeat || (isUntouched && performance.now() - shownAt < READING_MS);
  if (!isHasty) box().form.requestSubmit();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const wasSkipped = detail.requestConfig.parameters.skip;
  if (detail.xhr.status === 200 && !wasSkipped) localStorage.removeItem(box().form.dataset.draftKey);
});
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "sentence" && start());
start();
