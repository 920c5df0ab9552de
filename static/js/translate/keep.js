// Keeps what is typed on the demo page through a reload, a swap or a change of interface language.
// Each tab keeps its own, for each direction.
const byId = (id) => document.getElementById(id);
const storageKey = () => byId("translator").dataset.storageKey;
const textInAddress = () => new URLSearchParams(location.search).get("text");

export function keep() {
  const correction = byId("correction");
  const kept = {
    address: textInAddress(),
    text: byId("text").value,
    method: byId("method").value,
    script: byId("script")?.value,
    compare: byId("translator").elements.compare.checked,
    correction: correction?.dataset.edited,
    textDraft: byId("text-draft")?.value,
    correctionDraft: byId("correction-draft")?.value,
  };
  sessionStorage.setItem(storageKey(), JSON.stringify(kept));
}

/** Fills a new form with what was kept. Says whether there is now something else to translate. */
export function restore() {
  const kept = JSON.parse(sessionStorage.getItem(storageKey()));
  if (!kept) return false;
  const [form, text, correction] = ["translator", "text", "correction"].map(byId);
  if (correction && kept.correction && !correction.value) {
    correction.value = correction.dataset.edited = kept.correction;
    byId("correction-draft").value = kept.correctionDraft;
    byId("suggestion").open = true;
  }
  // Newer text wins: from a swap, from a link, or typed while the scripts were loading.
  const isFromNewLink = textInAddress() !== null && textInAddress() !== kept.address;
  if ("swapped" in form.dataset || isFromNewLink || text.value !== text.defaultValue) return false;
  text.value = kept.text;
  byId("method").value = kept.method;
  if (byId("script") && kept.script !== undefined) byId("script").value = kept.script;
  form.elements.compare.checked = kept.compare;
  if (correction) byId("text-draft").value = kept.textDraft;
  return Boolean(text.value || text.defaultValue);
}
