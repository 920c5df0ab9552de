// Translating from drafts: what is typed survives a reload, and a hasty Enter sends nothing.
import { isComposing, READING_MS } from "./keyboard.js";

let shownAt = 0;

const box = () => document.getElementById("text");

function start() {
  if (!box()) return;
  box().value = localStorage.getItem(box().form.dataset.draftKey) ?? box().value;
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
