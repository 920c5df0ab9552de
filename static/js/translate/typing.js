// Sends "typed" from a form whose fields changed, but never while an input method is composing:
// half-made Bopomofo is not text yet.
let isComposing = false;

export const announce = (field) => field.dispatchEvent(new Event("typed", { bubbles: true }));

document.addEventListener("input", (event) => {
  if (!event.isComposing) announce(event.target);
});
document.addEventListener("compositionstart", () => (isComposing = true));
document.addEventListener("compositionend", ({ target }) => {
  isComposing = false;
  announce(target);
});

// A request that was waiting out its delay when the next composition began.
document.addEventListener("htmx:confirm", (event) => {
  if (isComposing && event.detail.triggeringEvent?.type === "typed") event.preventDefault();
});

// What was typed while the scripts were still loading. htmx has begun to listen by now.
document.addEventListener("DOMContentLoaded", () => {
  for (const field of document.querySelectorAll('[hx-trigger*="typed"] :is(input, textarea)')) {
    const isTick = field.type === "checkbox";
    const hasChanged = isTick ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
    if (hasChanged) announce(field);
  }
});
