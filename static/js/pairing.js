// The pairing view. The server draws a window of pairs, and this keeps the cursor in it.
import { isComposing, READING_MS } from "./keyboard.js";

// Keys are known by their place on the keyboard, which an input method does not change.
const PLAIN = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Home: "first", End: "last",
  PageUp: "pageUp", PageDown: "pageDown",
  Enter: "accept", NumpadEnter: "accept", KeyE: "open", KeyM: "merge", KeyN: "next", KeyP: "pin",
  KeyR: "pairAgain", KeyS: "split", KeyZ: "undo",
};
const SHIFTED = { ArrowUp: "shiftUp", ArrowDown: "shiftDown", KeyN: "previous" };
const REPEATABLE = ["up", "down", "pageUp", "pageDown"];
const FOR_VIEWERS = [...REPEATABLE, "first", "last", "next", "previous", "open"];
const PAGE = 8;
// The next window is fetched when the cursor comes this near to the end of one.
const MARGIN = 10;
const MOST_PINNED = 30;

const view = document.getElementById("pairing");
const bar = view.querySelector(".pairing-bar");
const said = document.getElementById("said");
const tools = document.getElementById("pair-tools");
const shifts = [...view.querySelectorAll(".shifts")];
const shown = () => document.getElementById("window");
const lines = () => [...shown().querySelectorAll("li")];
const lineOf = (id) => shown().querySelector(`li[data-id="${id}"]`);

let current;
let side = 0;
let arrivedAt = 0;
let lastKey;
// Keys that are pressed before the server has answered wait their turn.
let waiting = [];

const screenTop = () => bar.getBoundingClientRect().bottom;

function isOnScreen(line) {
  const { top, bottom } = line.getBoundingClientRect();
  return bottom > screenTop() && top < innerHeight;
}

function choose(line) {
  current?.removeAttribute("aria-current");
  current?.querySelector(".chosen")?.classList.remove("chosen");
  current = line;
  line.setAttribute("aria-current", "true");
  const sides = line.querySelectorAll(".side");
  sides[side].classList.add("chosen");
  shifts.forEach((buttons, number) => sides[number].append(buttons));
  line.querySelector(".marks").append(tools);
  const link = tools.querySelector("a");
  link.href = link.dataset.address.replace(/0\/$/, `${line.dataset.id}/`);
  line.focus({ preventScroll: true });
}

function say(text, isRefusal = false) {
  said.textContent = text;
  said.classList.toggle("refusal", isRefusal);
}

function arrive() {
  const { at, report, refusal } = shown().dataset;
  document.getElementById("counts").replaceChildren(shown().querySelector("template").content);
  say(refusal || report, Boolean(refusal));
  choose(lineOf(at));
  arrivedAt = performance.now();
}

/** Gets a new window. The pairs that were on screen stay where they were. */
async function ask(method, values) {
  const old = shown();
  const tops = [current, current.previousElementSibling].filter(Boolean)
    .map((line) => [line.dataset.id, line.getBoundingClientRect().top]);
  view.setAttribute("aria-busy", "true");
  const request = { source: view, target: old, swap: "outerHTML", values: { at: current.dataset.id, ...values } };
  await htmx.ajax(method, location.pathname, request).catch(() => {});
  view.removeAttribute("aria-busy");
  // What was typed ahead counted on this having worked.
  if (shown() === old || shown().dataset.refusal) waiting = [];
  if (shown() === old) {
    say("");
    return document.getElementById("request-failed").scrollIntoView();
  }
  arrive();
  const [id, top] = tops.find(([each]) => lineOf(each)) ?? [];
  if (id) scrollBy(0, lineOf(id).getBoundingClientRect().top - top);
  // After a jump, the eye finds the pair where it found the last one.
  current.scrollIntoView({ block: id && !values.go ? "nearest" : "start" });
}

function change(operation, pairs, more = {}) {
  if (pairs.length && !isOnScreen(current)) {
    // The person has scrolled away, and may well mean a pair that they can see.
    waiting = [];
    current.scrollIntoView({ block: "start" });
    return say(said.dataset.outOfSight, true);
  }
  if (pairs.includes(null)) return say(said.dataset.noNeighbour, true);
  const versions = pairs.map(({ dataset }) => `${dataset.id}:${dataset.version}`);
  return ask("POST", { operation, side, pairs: versions.join(" "), ...more });
}

/** The current pair, with the doubtful ones that adjoin it and are wholly on screen. */
function place() {
  const belongs = (line) => {
    const box = line?.getBoundingClientRect();
    return line?.matches(".doubtful:not(.locked)") && box.top >= screenTop() && box.bottom <= innerHeight;
  };
  const run = [current];
  while (run.length < MOST_PINNED && belongs(run[0].previousElementSibling)) run.unshift(run[0].previousElementSibling);
  while (run.length < MOST_PINNED && belongs(run.at(-1).nextElementSibling)) run.push(run.at(-1).nextElementSibling);
  return run;
}

/** Jumps from the far end of this place, so as to reach another. */
const leavePlace = (go, end) => ask("GET", { go, at: place().at(end).dataset.id });

function move(line) {
  if (!line) return null;
  choose(line);
  line.scrollIntoView({ block: "nearest" });
  const all = lines();
  const nearsEnd = (count, command) => count < MARGIN && shown().querySelector(`[data-command=${command}]`);
  const before = all.indexOf(line);
  return nearsEnd(before, "earlier") || nearsEnd(all.length - before, "later") ? ask("GET", {}) : null;
}

function chooseSide(number) {
  side = number;
  choose(current);
}

function showMore(line) {
  choose(line);
  return ask("GET", {});
}

const is = (kind) => current.classList.contains(kind);
const COMMANDS = {
  up: () => move(current.previousElementSibling),
  down: () => move(current.nextElementSibling),
  pageUp: () => move(lines()[Math.max(0, lines().indexOf(current) - PAGE)]),
  pageDown: () => move(lines()[lines().indexOf(current) + PAGE] ?? lines().at(-1)),
  left: () => chooseSide(0),
  right: () => chooseSide(1),
  first: () => ask("GET", { go: "first" }),
  last: () => ask("GET", { go: "last" }),
  next: () => leavePlace("next", -1),
  previous: () => leavePlace("previous", 0),
  earlier: () => showMore(lines()[0]),
  later: () => showMore(lines().at(-1)),
  open: () => tools.querySelector("a").click(),
  accept: () => (is("locked") ? COMMANDS.next() : change("pin", place(), { go: "next" })),
  pin: () => change(is("pinned") ? "unpin" : "pin", [current]),
  merge: () => change("merge", [current, current.nextElementSibling]),
  split: () => change("split", [current]),
  shiftUp: () => change("shift-up", [current.previousElementSibling, current]),
  shiftDown: () => change("shift-down", [current, current.nextElementSibling]),
  pairAgain() {
    say(said.dataset.working);
    return change("pair-again", [current]);
  },
  undo() {
    const { step } = shown().dataset;
    return step ? change("undo", [], { step }) : say(said.dataset.nothingToUndo);
  },
};

let isRunning = false;
async function run(command) {
  waiting.push(command);
  if (isRunning) return;
  isRunning = true;
  try {
    while (waiting.length) await COMMANDS[waiting.shift()]();
  } finally {
    isRunning = false;
  }
  // So that a reload, or coming back from the editor, finds the place again.
  history.replaceState(null, "", `?at=${current.dataset.id}`);
}

addEventListener("keydown", (event) => {
  if (isComposing(event) || event.altKey || event.target.matches("input")) return;
  const withControl = event.ctrlKey || event.metaKey;
  const command = (event.shiftKey ? SHIFTED : PLAIN)[event.code];
  if (!command || (withControl && command !== "undo")) return;
  if (!("canChange" in view.dataset || FOR_VIEWERS.includes(command))) return;
  if (command === "accept" && event.target.matches("a, button, summary")) return;
  event.preventDefault();
  if (event.repeat && (isRunning || !REPEATABLE.includes(command))) return;
  // A second Enter must not pin a pair that nobody has seen.
  const isUnseen = isRunning || performance.now() - arrivedAt < READING_MS;
  if (command === "accept" && isUnseen && lastKey === "accept") return;
  lastKey = command;
  run(command);
});

view.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-command]");
  const line = target.closest("li");
  const cell = target.closest(".side");
  if (cell) side = [...line.querySelectorAll(".side")].indexOf(cell);
  if (button) {
    current.focus({ preventScroll: true });
    run(button.dataset.command);
  } else if (line && !target.closest("a") && !isRunning) {
    choose(line);
    history.replaceState(null, "", `?at=${line.dataset.id}`);
  }
});

history.scrollRestoration = "manual";
arrive();
current.scrollIntoView({ block: "start" });
