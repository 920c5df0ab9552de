// The sheet: rows to read down and confirm together, any of which opens into the editor.
import { isComposing, READING_MS } from "../keyboard.js";
import { Board } from "./board.js";
import { draftsUnder } from "./drafts.js";
import { Editor } from "./editor.js";
import { showKept } from "./kept.js";
import { report, request } from "./server.js";
import { Session } from "./session.js";
import { forget, recall, remember } from "./storage.js";
import { percent, word } from "./words.js";

// A proposal that is more likely wrong than right is for the person to tick.
const TICKED_FROM = 0.5;

const editor = new Editor({
  bringsNext: false,
  left: (_, { outcome }) => closeRow(outcome),
  back: () => closeRow(),
  escape: () => closeRow(),
  reopen() {
    // Other rows may have changed with this one, so the whole sheet comes anew.
    editor.isLeaving = true;
    history.replaceState({ openPair: editor.session.pair.id }, "");
    location.reload();
  },
  shows: (url) => rows.some(({ session }) => session.pair.url === url),
});
const find = (selector) => document.querySelector(`#sheet ${selector}`);
let rows = [];
let openRow = null;
let isSending = false;

// A row counts as seen once all of it has stayed clear of the bar for long enough to be read.
const sightings = new IntersectionObserver(
  (entries) => {
    for (const { target, intersectionRatio, intersectionRect } of entries) {
      const row = rows.find(({ item }) => item === target);
      if (!row || row.isSeen) continue;
      clearTimeout(row.timer);
      if (intersectionRatio < 0.95 && intersectionRect.height < innerHeight / 2) continue;
      row.timer = setTimeout(() => markSeen(row), READING_MS);
    }
  },
  { rootMargin: "0px 0px -52px 0px", threshold: [0, 0.25, 0.5, 0.75, 0.95, 1] },
);

// A row that the person unticked is remembered here until the server has it as skipped.
const untickedKey = ({ session }) => `unticked:${session.pair.url}`;

function load() {
  sightings.disconnect();
  const pairs = JSON.parse(document.getElementById("sheet-payload")?.textContent ?? "[]");
  rows = [...document.querySelectorAll(".sheet-row")].map((item, index) => {
    const board = new Board(item.querySelector(".board"), editor.languages);
    const row = { item, session: new Session(pairs[index]), board, tick: item.querySelector("input") };
    row.tick.addEventListener("change", () => choose(row, row.tick.checked));
    for (const opener of item.querySelectorAll(".board, .open")) opener.addEventListener("click", () => open(row));
    showRow(row);
    sightings.observe(item);
    return row;
  });
  find("#confirm-sheet")?.addEventListener("click", confirmTicked);
  rows[0]?.item.focus({ preventScroll: true });
  showKept(editor);
}

/** Whether the row has typing, or another tab's edits, that only the opened editor shows. */
const hidesEdits = ({ session }) =>
  Boolean(session.work.typed) ||
  draftsUnder(session.pair.url).some(({ isOwn }) => !isOwn || Object.keys(session.notes).length);

function showRow(row) {
  const { item, session, board, tick, isSeen } = row;
  const { pair, work, isEdited } = session;
  const isSettled = pair.state !== "unreviewed";
  board.show(work, { topSide: editor.topSide, showsDoubts: !isSettled, isConfirmed: pair.state === "reviewed" });
  item.classList.toggle("settled", isSettled);
  // A bracket line that has not been read, or an empty side, must be mended first.
  tick.disabled = isSettled || !isSeen || Boolean(work.typed) || work.sides.some((phrases) => !phrases.length);
  if (tick.disabled) tick.checked = false;
  const { confidence } = pair.work.proposal;
  const chance = pair.isProposal ? percent(confidence) : word("draft");
  const state = isEdited || hidesEdits(row) ? word("edited") : isSettled ? pair.stateLabel : chance;
  const showsChance = state === chance && pair.isProposal;
  // A doubtful pairing has a badge of its own.
  const isUnlikely = showsChance && !pair.isDoubtful && confidence < TICKED_FROM;
  Object.assign(item.querySelector(".row-state"), {
    className: `row-state ${isUnlikely ? "badge warning caution" : "hint"}`,
    textContent: state,
    title: showsChance ? word("confidence", { percent: chance }) : "",
  });
}

/** The one moment at which a row ticks itself. Any that must not has a badge. */
function markSeen(row) {
  if (row.isSeen) return;
  row.isSeen = true;
  row.tick.checked = !row.item.querySelector(".caution") && !recall(untickedKey(row)) && !hidesEdits(row);
  showRow(row);
  showCount();
}

function choose(row, isTicked) {
  row.tick.checked = isTicked;
  if (isTicked) forget(untickedKey(row));
  else remember(untickedKey(row), true);
  showCount();
}

function showCount() {
  const count = rows.filter(({ tick }) => tick.checked).length;
  const isRead = rows.some(({ isSeen }) => isSeen);
  find("#confirm-sheet span").textContent = count || !isRead ? `${word("confirmTicked")} ${count}` : word("nextSheet");
  find("#confirm-sheet").disabled = !isRead || isSending;
}

async function open(row) {
  if (isSending || editor.isBusy) return;
  // The reply to a save changes the pair's draft, so it must come before the pair is opened again.
  await row.session.lastSave;
  const reply = await request("GET", row.session.pair.url);
  report(find(".sheet-bar .notice"), reply.ok ? null : reply);
  if (!reply.ok || isSending || editor.isBusy || !row.item.isConnected || row === openRow) return;
  closeRow();
  openRow = row;
  row.item.append(editor.root);
  editor.open(reply.text);
  row.item.scrollIntoView({ block: "nearest" });
}

function closeRow(outcome = null) {
  if (!openRow) return;
  const row = openRow;
  row.session = editor.session;
  openRow = null;
  editor.close();
  document.getElementById("editor-home").append(editor.root);
  markSeen(row);
  if (outcome) choose(row, outcome !== "skip");
  showRow(row);
  showCount();
  (outcome ? (row.item.nextElementSibling ?? row.item) : row.item).focus();
}

async function confirmTicked() {
  if (editor.isBusy) return;
  closeRow();
  if (find("#confirm-sheet").disabled) return;
  isSending = true;
  showCount();
  const reply = await sendRows();
  isSending = false;
  if (reply.ok) {
    scrollTo(0, 0);
    return load();
  }
  rows.forEach(showRow);
  showCount();
  report(find(".sheet-bar .notice"), reply);
}

/** Sends the rows that were seen, each with the work that it showed. Unticked ones are skipped. */
async function sendRows() {
  await Promise.all(rows.map(({ session }) => session.lastSave));
  const isOpen = ({ session }) => session.pair.state === "unreviewed";
  const sent = rows.filter((row) => row.isSeen && isOpen(row) && !row.session.work.typed);
  const outcomes = sent.map(({ tick }) => ({ outcome: tick.checked ? "confirm" : "skip" }));
  for (const [index, row] of sent.entries()) {
    const earlier = await row.session.catchUp(outcomes[index]);
    if (earlier?.ok === false && earlier.status !== 409) return earlier;
    if (!isOpen(row)) return { json: { error: word("storedAfterAll") } };
  }

  const values = { "form-TOTAL_FORMS": sent.length, "form-INITIAL_FORMS": 0 };
  sent.forEach(({ session }, index) => {
    const { outcome, ...fields } = session.prepare(outcomes[index]);
    Object.assign(fields, { pair: session.pair.id, is_ticked: outcome === "confirm" });
    for (const [name, value] of Object.entries(fields)) values[`form-${index}-${name}`] = value;
  });
  const reply = await request("POST", location.href, values);
  if (!reply.ok) return reply;
  htmx.swap("#sheet", reply.text, { swapStyle: "outerHTML" });
  for (const row of sent.filter(({ session }) => !find(`[data-stale="${session.pair.id}"]`))) {
    row.session.markStored();
    forget(untickedKey(row));
  }
  return reply;
}

document.addEventListener("keydown", (event) => {
  if (openRow || event.defaultPrevented || isComposing(event) || event.target.matches("select")) return;
  const row = rows.find(({ item }) => item.contains(event.target));
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    if (rows.length && !event.repeat) confirmTicked();
  } else if (step) {
    rows[row ? rows.indexOf(row) + step : 0]?.item.focus();
  } else if (event.target === row?.item && event.key === "Enter") {
    open(row);
  } else if (event.target === row?.item && event.code === "Space") {
    row.tick.click();
  } else {
    return;
  }
  event.preventDefault();
});

load();
const reopened = rows.find(({ session }) => session.pair.id === history.state?.openPair);
history.replaceState(null, "");
if (reopened) open(reopened);
