// The editor on a page of its own, going from pair to pair.
import { Editor } from "./editor.js";

const visited = [];

const editor = new Editor({
  bringsNext: true,
  left(reply, { session, outcome }) {
    if (outcome !== "untranslated") visited.push(session.pair.url);
    show(reply.text);
  },
  async back() {
    if (visited.length && (await visit(visited.at(-1)))) visited.pop();
  },
  reopen: () => visit(editor.session.pair.url),
  shows: (url) => url === editor.session?.pair.url,
});
show();

// An untranslated neighbour has a page of its own, so its link is left to the browser.
document.addEventListener("click", async (event) => {
  const link = event.target.closest(".neighbour:not(.untranslated), #left-drafts a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const from = editor.session?.pair.url;
  if (!editor.isBusy && (await visit(link.pathname)) && from) visited.push(from);
});

function show(html) {
  editor.open(html);
  if (editor.session) history.replaceState(null, "", editor.session.pair.url + location.search);
  if (editor.root.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Unsaved edits to the pair that is left stay in the browser, and come back with it. */
async function visit(url) {
  // The reply to a save changes the pair's draft, so it must come before the pair is opened again.
  editor.isLeaving = true;
  await editor.session?.lastSave;
  const reply = await editor.requestHeld("GET", url + location.search);
  if (reply.ok) show(reply.text);
  return reply.ok;
}
