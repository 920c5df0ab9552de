// Saves a researcher's codes on the query page as they are typed, one request at a time.
import { request } from "./editor/server.js";
import { isComposing } from "./keyboard.js";

const PAUSE_MS = 600;
const RETRY_MS = 3000;

const unsaved = new Set();
let isSaving = false;
let timer;

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".kwic input")) return;
  unsaved.add(target);
  target.classList.remove("saved");
  saveIn(PAUSE_MS);
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
  else saveIn(0);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || isComposing(event) || !event.target.matches(".kwic input")) return;
  event.target.closest("tr").nextElementSibling?.querySelector("input").focus();
});
// A link that is clicked straight after typing waits for the save.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !unsaved.size || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await saveAll();
  location.assign(link.href);
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(saveAll, delay);
}

function saveAll() {
  isSaving ||= saveEach().finally(() => (isSaving = false));
  return isSaving;
}

async function saveEach() {
  for (const input of [...unsaved]) {
    const code = input.value;
    const isSaved = await send(input, code);
    input.ariaInvalid = String(!isSaved);
    if (isSaved && input.value === code) {
      unsaved.delete(input);
      input.classList.add("saved");
    }
  }
  const hasFailed = Boolean(document.querySelector(".kwic [aria-invalid=true]"));
  document.getElementById("unsaved-codes")?.toggleAttribute("hidden", !hasFailed);
  if (unsaved.size) saveIn(hasFailed ? RETRY_MS : PAUSE_MS);
}

async function send(input, code) {
  const { url, side } = input.closest("table").dataset;
  return (await request("POST", url, { ...input.dataset, side, code })).ok;
}
