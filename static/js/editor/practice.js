// The editor on a practice set: check an answer, look at the difference, go on.
import { Editor } from "./editor.js";
import { request } from "./server.js";

const NOT_IN_PRACTICE = ["save", "skip", "flag", "exclude", "history", "splitPair", "moveBoundary", "back"];

const editor = new Editor({
  bringsNext: true,
  hides: NOT_IN_PRACTICE,
  left: (reply) => editor.open(reply.text),
  async goOn() {
    editor.isLeaving = true;
    const reply = await request("GET", location.pathname);
    editor.isLeaving = false;
    if (reply.ok) editor.open(reply.text);
    else editor.report(reply);
  },
});
editor.open();
