// The editor on a page of its own, going from pair to pair.
import { Editor } from "./editor.js";
import { forget, recall, remembered } from "./storage.js";
import { element } from "./words.js";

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
  showLeftDrafts();
}

/** Otherwise someone could correct a pair, move to another, and believe the correction saved. */
function showLeftDrafts() {
  const notice = document.getElementById("left-drafts");
  const urls = remembered(notice.dataset.under).filter((url) => url !== editor.session?.pair.url);
  const wording = (url) => recall(url).work.sides[0].map(({ text }) => text).join(" ") || "…";
  notice.querySelector("span").replaceChildren(...urls.map((url) => element("a", { href: url }, wording(url))));
  notice.hidden = !urls.length;
}

/** Unsaved edits to the pair that is left stay in the browser, and come back with it. */
async function visit(url) {
  const reply = await editor.requestHeld("GET", url + location.search);
  if (reply.ok) show(reply.text);
  const isGone = reply.ok ? editor.session?.pair.url !== url : reply.status === 404;
  if (isGone) {
    // It was joined to another or deleted, so its draft can never be saved.
    forget(url);
    showLeftDrafts();
  }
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
