// The editor on a page of its own, going from pair to pair.
import { Editor } from "./editor.js";
import { request } from "./server.js";

const visited = [];

const editor = new Editor({
  bringsNext: true,
  left(reply, { session }) {
    visited.push(session.pair.url);
    countDone(Number(reply.header("X-Pairs-Done")));
    show(reply.text);
  },
  async back() {
    if (visited.length && (await visit(visited.at(-1)))) visited.pop();
  },
  reopen: () => visit(editor.session.pair.url),
});
show();

editor.root.addEventListener("click", async (event) => {
  const neighbour = event.target.closest(".neighbour");
  if (!neighbour || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const from = editor.session.pair.url;
  if (!editor.isLeaving && (await visit(neighbour.pathname))) visited.push(from);
});

function show(html) {
  editor.open(html);
  if (editor.session) history.replaceState(null, "", editor.session.pair.url + location.search);
  if (editor.root.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Unsaved edits to the pair that is left stay in the browser, and come back with it. */
async function visit(url) {
  editor.isLeaving = true;
  const reply = await request("GET", url + location.search);
  editor.isLeaving = false;
  if (reply.ok) show(reply.text);
  else editor.report(reply);
  return reply.ok;
}

/** Kept up here, since counting the corpus for every pair would slow down as it grows. */
function countDone(change) {
  const bar = document.querySelector(".queue progress");
  bar.value += change;
  document.querySelector("#progress b").textContent = bar.value.toLocaleString("en");
}
