// Drafts: work that the server lacks, kept in the browser through a reload or a crash.
// A draft is {work, version, sent, notes, hasOnlyNotes}, under the key "pair's address#page's id".
// So a page writes only to drafts of its own. It shows the others, and the person decides on them.
import { forget, newId, recall, remember, remembered } from "./storage.js";

const PAGE = newId();
const ownKey = (url) => `${url}#${PAGE}`;

/** Every tab's drafts of the pairs whose address starts so. */
export const draftsUnder = (start) =>
  remembered(start)
    .map((key) => ({ ...recall(key), key, url: key.split("#")[0], isOwn: key.endsWith(`#${PAGE}`) }))
    // Another tab may have removed one this very moment.
    .filter(({ work }) => work);

export function ownDraft(url) {
  // Earlier versions kept one draft of a pair for all tabs, under the address alone.
  adopt(url, url);
  return recall(ownKey(url));
}

export const keepDraft = (url, draft) => remember(ownKey(url), draft);

export const dropDraft = (url) => forget(ownKey(url));

export const discard = forget;

function adopt(key, url) {
  const draft = recall(key);
  if (draft && !recall(ownKey(url)) && keepDraft(url, draft)) forget(key);
}

/** A page leaves its id only as it goes, so that a duplicated tab does not take an open page's drafts. */
function inherit() {
  const previous = sessionStorage.getItem("previousPage");
  sessionStorage.removeItem("previousPage");
  for (const { key, url } of draftsUnder("/")) {
    if (key === `${url}#${previous}`) adopt(key, url);
  }
}

inherit();
addEventListener("pagehide", () => sessionStorage.setItem("previousPage", PAGE));
