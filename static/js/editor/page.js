// The editor on a page of its own, going from pair to pair.
import { Editor } from "./editor.js";

const visited = [];

const editor = new Editor({
  bringsNext: true,
  left(reply, { session }) {
    visited.push(session.pair.url);
    showProgress(reply);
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
  if (!editor.isBusy && (await visit(neighbour.pathname))) visited.push(from);
});

function show(html) {
  editor.open(html);
  if (editor.session) history.replaceState(null, "", editor.session.pair.url + location.search);
  if (editor.root.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Unsaved edits to the pair that is left stay in the browser, and come back with it. */
async function visit(url) {
  const reply = await editor.requestHeld("GET", url + location.search);
  if (reply.ok) show(reply.text);
  return reply.ok;
}

/** Kept up here, since counting the corpus for every pair would slow down as it grows. */
function showProgress(reply) {
  const add = (selector, header) => {
    const figure = document.querySelector(`${selector} b`);
    const count = Math.max(0, Number(figure.textContent.replace(/\D/g, "")) + Number(reply.header(header)));
    figure.textContent = count.toLocaleString("en");
    return count;
  };
  document.querySelector(".queue progress").value = add("#progress", "X-Pairs-Done");
  document.getElementById("in-review").hidden = !add("#in-review", "X-Pairs-In-Review");
}
