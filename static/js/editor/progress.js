// The progress figures above the editor and the sheet.
import { request } from "./server.js";

// Counting reads the whole corpus, so it comes after the next pair, and once for a run of quick ones.
const PAUSE_MS = 2000;
let timer = null;

export function refreshProgress() {
  const figures = document.getElementById("figures");
  if (!figures || timer) return;
  timer = setTimeout(async () => {
    timer = null;
    const reply = await request("GET", figures.dataset.url);
    if (!reply.ok) return;
    figures.innerHTML = reply.text;
    // The inbox's count comes along while someone goes through it.
    const [inbox, badge] = [figures.querySelector("data"), document.querySelector("#corpus-nav .badge")];
    if (inbox && badge) badge.textContent = inbox.value;
  }, PAUSE_MS);
}
