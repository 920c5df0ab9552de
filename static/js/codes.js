// Saves a researcher's codes on the query page as they are typed, one request at a time.
import { request } from "./editor/server.js";
import { isComposing } from "./keyboard.js";

const PAUSE_MS = 600;
const RETRY_MS = 3000;

const unsaved = new Set();
let saving = null;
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
// A link that is clicked straight after typing waits for the save, and so does a new search or order.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !unsaved.size || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await saveLatest();
  location.assign(link.href);
});
document.getElementById("query").addEventListener("submit", async (event) => {
  if (!unsaved.size) return;
  event.preventDefault();
  await saveLatest();
  event.target.submit();
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(saveAll, delay);
}

function saveAll() {
  saving ||= saveEach().finally(() => (saving = null));
  return saving;
}

/** A save that is under way may have left before the last keys were typed. */
async function saveLatest() {
  await saving;
  await saveAll();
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
