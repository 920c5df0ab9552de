// Requests, through htmx. None rejects: each gives {ok, status, text, json}, with status 0 for silence.
import { word } from "./words.js";

export function request(method, url, values = {}) {
  // htmx drops a request while the same element has one under way, so each gets its own.
  const source = document.createElement("span");
  source.hidden = true;
  source.dataset.reportsFailures = "";
  document.body.append(source);
  return new Promise((resolve) => {
    const handler = (_, { xhr }) => {
      const isJson = xhr.getResponseHeader("Content-Type")?.includes("json");
      const { status, responseText: text } = xhr;
      const header = (name) => xhr.getResponseHeader(name);
      resolve({ ok: status === 200, status, text, json: isJson ? JSON.parse(text) : null, header });
    };
    htmx.ajax(method, url, { source, values, handler }).catch(() => resolve({ ok: false, status: 0 }));
  }).finally(() => setTimeout(() => source.remove()));
}

/** Explains a failed reply in a notice that holds a span and a login link. Null clears it. */
export function report(notice, reply) {
  notice.hidden = !reply;
  if (!reply) return;
  const needsLogin = reply.status === 401 || reply.status === 403;
  notice.querySelector("a").hidden = !needsLogin;
  const cause = needsLogin ? "login" : reply.status === 404 ? "gone" : "offline";
  notice.querySelector("span").textContent = reply.json?.error ?? word(cause);
}

// Not randomUUID, which is missing on a classroom's plain HTTP.
const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Sends one pair's saves in order, each naming the version that the one before returned. */
export class Saves {
  #last = Promise.resolve();

  constructor(url, version, requestId = null) {
    Object.assign(this, { url, version, requestId });
  }

  /** The id is kept until a save is acknowledged, so that the server knows a second try for one. */
  names() {
    this.requestId ??= newRequestId();
    return { version: this.version, request_id: this.requestId };
  }

  /** `values` is called when the save's turn comes, and `done` before the next one's does. */
  send(values, done) {
    this.#last = this.#last.then(async () => {
      const reply = await request("POST", `${this.url}save/${location.search}`, { ...values(), ...this.names() });
      if (reply.ok) Object.assign(this, { version: reply.json?.version, requestId: null });
      done(reply);
      return reply;
    });
    return this.#last;
  }
}
