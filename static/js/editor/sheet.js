// The sheet: rows to read down and confirm together, any of which opens into the editor.
import { isComposing, READING_MS } from "../keyboard.js";
import { Board } from "./board.js";
import { Editor } from "./editor.js";
import { report, request } from "./server.js";
import { Session } from "./session.js";
import { percent, word } from "./words.js";
import { differs } from "./work.js";

const editor = new Editor({
  bringsNext: false,
  left: (_, { outcome }) => closeRow(outcome),
  back: () => closeRow(),
  escape: () => closeRow(),
  reopen() {
    // Other rows may have changed with this one, so the whole sheet comes anew.
    editor.isLeaving = true;
    const unticked = rows.filter(({ isSeen, tick }) => isSeen && !tick.checked).map(({ session }) => session.pair.id);
    history.replaceState({ openPair: editor.session.pair.id, unticked }, "");
    location.reload();
  },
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

function load() {
  sightings.disconnect();
  const pairs = JSON.parse(document.getElementById("sheet-payload")?.textContent ?? "[]");
  rows = [...document.querySelectorAll(".sheet-row")].map((item, index) => {
    const board = new Board(item.querySelector(".board"), editor.languages);
    const row = { item, session: new Session(pairs[index]), board, tick: item.querySelector("input") };
    row.isSeen = history.state?.unticked.includes(pairs[index].id);
    row.tick.addEventListener("change", showCount);
    for (const opener of item.querySelectorAll(".board, .open")) opener.addEventListener("click", () => open(row));
    showRow(row);
    sightings.observe(item);
    return row;
  });
  find("#confirm-sheet")?.addEventListener("click", confirmTicked);
  rows[0]?.item.focus({ preventScroll: true });
}

function showRow({ item, session, board, tick, isSeen }) {
  const { pair, work, isEdited } = session;
  const isSettled = pair.state !== "unreviewed";
  board.show(work, { topSide: editor.topSide, showsDoubts: !isSettled, isConfirmed: pair.state === "reviewed" });
  item.classList.toggle("settled", isSettled);
  // A bracket line that could not be read is not on the row, so it must be mended first.
  tick.disabled = isSettled || !isSeen || Boolean(work.typed);
  if (tick.disabled) tick.checked = false;
  const chance = pair.isProposal ? percent(work.proposal.confidence) : word("draft");
  item.querySelector(".row-state").textContent = isEdited ? word("edited") : isSettled ? pair.stateLabel : chance;
}

function markSeen(row) {
  if (row.isSeen) return;
  row.isSeen = row.tick.checked = true;
  showRow(row);
  showCount();
}

function showCount() {
  const count = rows.filter(({ tick }) => tick.checked).length;
  find("#confirm-sheet span").textContent = count;
  find("#confirm-sheet").disabled = !count || isSending;
}

async function open(row) {
  if (isSending || editor.isBusy) return;
  const reply = await request("GET", row.session.pair.url);
  report(find(".sheet-bar .notice"), reply.ok ? null : reply);
  if (!reply.ok || isSending || editor.isBusy || !row.item.isConnected) return;
  closeRow();
  openRow = row;
  row.item.append(editor.root);
  editor.open(reply.text);
  row.item.scrollIntoView({ block: "nearest" });
}

function closeRow(outcome = null) {
  if (!openRow) return;
  const row = openRow;
  const { session } = editor;
  // Merely looking at a row that was unticked does not tick it again.
  if (outcome || !row.isSeen || differs(session.work, row.session.work)) row.tick.checked = outcome !== "skip";
  Object.assign(row, { session, isSeen: true });
  openRow = null;
  editor.close();
  document.getElementById("editor-home").append(editor.root);
  showRow(row);
  showCount();
  (outcome ? (row.item.nextElementSibling ?? row.item) : row.item).focus();
}

/** Sends the rows that were seen, each with the work that it showed. Unticked ones are skipped. */
async function confirmTicked() {
  if (editor.isBusy) return;
  closeRow();
  if (find("#confirm-sheet").disabled) return;
  const sent = rows.filter(({ tick }) => !tick.disabled);
  const values = { "form-TOTAL_FORMS": sent.length, "form-INITIAL_FORMS": 0 };
  sent.forEach(({ session, tick }, index) => {
    const fields = { ...session.fields(), pair: session.pair.id, is_ticked: tick.checked };
    for (const [name, value] of Object.entries(fields)) values[`form-${index}-${name}`] = value;
  });
  isSending = true;
  showCount();
  const reply = await request("POST", location.href, values);
  isSending = false;
  showCount();
  if (!reply.ok) return report(find(".sheet-bar .notice"), reply);

  htmx.swap("#sheet", reply.text, { swapStyle: "outerHTML" });
  for (const { session } of sent) {
    if (!find(`[data-stale="${session.pair.id}"]`)) session.markSent();
  }
  scrollTo(0, 0);
  load();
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
