// The demo page: lighting phrases together, choosing among translations, copying and examples.
// Swapping the languages replaces the whole form, so every listener is on the document.
import { keep, restore } from "./keep.js";
import { drawMirror } from "./mirror.js";
import { announce } from "./typing.js";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const sausageOf = (piece) => document.querySelector(`.string [data-piece="${piece}"]`);
const chosenOf = (piece) => sausageOf(piece).querySelector('[aria-pressed="true"]');

function outputText() {
  const lines = all("#translation > div").map((line) => line.textContent);
  return lines.map((line) => line.replace(/ +/g, " ").trim()).join("\n");
}

function showInput() {
  const { value } = byId("text");
  drawMirror(byId("mirror"), value, all(".string > li"));
  byId("length").textContent = [...value].length;
}

function showOutput() {
  const text = outputText();
  byId("copy").disabled = !text;
  byId("copy").textContent = byId("copy").dataset.label;
  // What a person has written there themselves stays.
  const correction = byId("correction");
  if (correction && !correction.dataset.edited) {
    correction.value = text;
    byId("correction-draft").value = byId("translation")?.dataset.output ?? "";
  }
}

// The reply to a suggestion is about the texts that were sent.
function clearReply() {
  byId("sent")?.replaceChildren();
}

let knownForm;

function refresh() {
  const form = byId("translator");
  if (!form) return;
  const mustTranslate = form !== knownForm && restore();
  knownForm = form;
  showInput();
  showOutput();
  keep();
  if (mustTranslate) {
    htmx.process(form);
    announce(byId("text"));
  }
}

function light(element) {
  const group = element?.closest("[data-group]")?.dataset.group;
  for (const lit of all(".lit")) lit.classList.remove("lit");
  for (const part of all(`[data-group="${group}"]`)) part.classList.add("lit");
}

function write(output, text) {
  // A phrase that was left out had no space before it.
  if (!output.textContent) output.previousElementSibling.textContent ||= " ";
  output.textContent = text;
  for (const choice of all(`[data-piece="${output.dataset.piece}"] .choice`)) {
    choice.setAttribute("aria-pressed", choice.value === text);
  }
  const reading = document.querySelector(`[data-reads="${output.dataset.piece}"]`);
  if (reading) {
    if (!reading.textContent) reading.previousElementSibling.textContent ||= " ";
    reading.textContent = chosenOf(output.dataset.piece)?.dataset.reading ?? "";
  }
}

function choose(piece, text) {
  const output = document.querySelector(`#translation [data-piece="${piece}"]`);
  // The parts of a discontinuous entry are translated either all together or each alone.
  for (const part of all(`#translation [data-group="${output.dataset.group}"][data-together]`)) {
    if (text === output.dataset.together) write(part, part.dataset.together);
    else if (part.textContent === part.dataset.together) write(part, part.dataset.alone);
  }
  write(output, text);
  byId("remarks").querySelector(".badge")?.remove();
  showOutput();
  if (byId("inspector").matches(":popover-open")) loadSentences(piece);
}

function loadSentences(piece) {
  const sausage = sausageOf(piece);
  const query = new URLSearchParams({
    source: byId("translator").elements.source.value,
    phrase: sausage.querySelector(".source").value,
    // Unknown text can only be copied, so there is nothing to block.
    own_phrase: sausage.matches(".is-unknown") ? "" : sausage.querySelector(".source").dataset.own,
    translation: chosenOf(piece).dataset.own,
  });
  const url = `${byId("inspector").dataset.url}?${query}`;
  // htmx rejects a request that a later one replaced. A real failure is reported by site.js.
  htmx.ajax("GET", url, { source: "#sentences", target: "#sentences" }).catch(() => {});
}

function inspect(anchor) {
  const { piece, group } = anchor.closest("[data-piece]").dataset;
  const inspector = byId("inspector");
  Object.assign(inspector.dataset, { piece, group });
  byId("inspected").replaceChildren(sausageOf(piece).querySelector(".source > *").cloneNode(true));
  byId("alternatives").replaceChildren(sausageOf(piece).querySelector(".sausage").cloneNode(true));
  byId("sentences").replaceChildren();
  inspector.showPopover();
  const { left, bottom } = anchor.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - inspector.offsetWidth - 12;
  inspector.style.left = `${scrollX + Math.max(12, Math.min(left, rightmost))}px`;
  inspector.style.top = `${scrollY + bottom + 8}px`;
  inspector.querySelector('[aria-pressed="true"]').focus();
  loadSentences(piece);
}

async function copy() {
  // The clipboard API is missing on plain HTTP, as on a classroom network.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(outputText());
  } else {
    getSelection().selectAllChildren(byId("translation"));
    document.execCommand("copy");
  }
  byId("copy").textContent = byId("copy").dataset.done;
}

// Without the clipboard API the link is followed, which puts it in the address bar.
async function share(event, link) {
  if (!navigator.clipboard) return;
  event.preventDefault();
  await navigator.clipboard.writeText(link.href);
  link.textContent = link.dataset.done;
}

function trySentence(sentence) {
  const field = byId("text");
  field.value = sentence;
  field.focus();
  clearReply();
  showInput();
  keep();
  announce(field);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, .piece, #share");
  if (control?.matches(".choice")) choose(control.closest("[data-piece]").dataset.piece, control.value);
  else if (control?.matches(".piece, .source")) inspect(control);
  else if (control?.matches("[data-try]")) trySentence(control.dataset.try);
  else if (control?.matches("#copy")) copy();
  else if (control?.matches("#share")) share(event, control);
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".piece") && ["Enter", "Space"].includes(event.code)) {
    event.preventDefault();
    inspect(event.target);
  }
});

document.addEventListener("input", ({ target }) => {
  if (["text", "correction"].includes(target.id)) clearReply();
  if (target.id === "text") showInput();
  if (target.id === "correction") target.dataset.edited = target.value;
  if (target.closest("#demo")) keep();
});

// A swap takes the translation on screen, with the person's choices, only if it is of the text in
// the box. Otherwise the server translates first. The box is locked meanwhile, as it is replaced.
document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  // The list of blocks opens to show a change, and stays open.
  if (detail.triggeringEvent?.type === "blocked" || byId("blocks")?.open) {
    detail.parameters.shows_blocks = "on";
  }
  if (target.id !== "swap") return;
  const isCurrent = byId("translation")?.dataset.text === byId("text").value;
  detail.parameters.output = isCurrent ? outputText() : "";
  byId("text").readOnly = true;
});
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.id === "swap") byId("text").readOnly = false;
});
// A translation that was waiting out its delay would cancel the swap.
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.closest("#translator") && byId("text").readOnly) event.preventDefault();
});

// The marks of the input lie under the textarea, where no event reaches them.
document.addEventListener("pointermove", ({ clientX, clientY }) => {
  const under = document.elementsFromPoint(clientX, clientY);
  light(under.find((element) => element.matches("[data-group]")));
});
document.addEventListener("focusin", ({ target }) => light(target));

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (["sentences", "block"].includes(detail.target.id)) return;
  if (detail.target.id === "sent") {
    if (detail.xhr.status === 200) delete byId("correction").dataset.edited;
    keep();
    return;
  }
  byId("inspector")?.hidePopover();
  refresh();
});

refresh();
