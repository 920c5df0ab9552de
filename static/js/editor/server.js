// Requests, through htmx. None rejects: each gives {ok, status, text, json}.
import { word } from "./words.js";

const NO_ANSWER = { ok: false, status: 0 };
const extraHeaders = new Map();

export const sendWithEachRequest = (header, valueNow) => extraHeaders.set(header, valueNow);

export function request(method, url, values = {}) {
  // htmx drops a request while the same element has one under way, so each gets its own.
  const source = document.createElement("span");
  source.hidden = true;
  source.dataset.reportsFailures = "";
  document.body.append(source);
  const headers = Object.fromEntries([...extraHeaders].map(([header, valueNow]) => [header, valueNow()]));
  return new Promise((resolve) => {
    const handler = (_, { xhr }) => resolve(replyOf(xhr));
    htmx.ajax(method, url, { source, values, headers, handler }).catch(() => resolve(NO_ANSWER));
  }).finally(() => setTimeout(() => source.remove()));
}

function replyOf(xhr) {
  // A hotel's Wi-Fi or a proxy may answer in the server's place, with any status.
  if (!xhr.getResponseHeader("X-LangGeh")) return NO_ANSWER;
  const { status, responseText: text } = xhr;
  const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
  return { ok: status === 200, status, text, json: isJson ? JSON.parse(text) : null };
}

/** Explains a failed reply in a notice that holds a span and a login link. Null clears it. */
export function report(notice, reply) {
  notice.hidden = !reply;
  if (!reply) return;
  // A 403 without a reason is about the CSRF cookie, which logging in renews.
  const needsLogin = reply.status === 401 || (reply.status === 403 && !reply.json);
  notice.querySelector("a").hidden = !needsLogin;
  const cause = needsLogin ? "login" : reply.status === 404 ? "gone" : "offline";
  notice.querySelector("span").textContent = reply.json?.error ?? word(cause);
}
