// The editor on a practice set: check an answer, look at the difference, go on.
import { Editor } from "./editor.js";

const NOT_IN_PRACTICE = [
  "save", "skip", "flag", "exclude", "history", "back",
  "retype", "insert", "remove", "splitPair", "moveBoundary",
  "toggleReadings", "correctReading", "retypeReading", "acceptReadings", "toggleTags",
];

const editor = new Editor({
  bringsNext: true,
  hides: NOT_IN_PRACTICE,
  left: (reply) => editor.open(reply.text),
  async goOn() {
    const reply = await editor.requestHeld("GET", location.pathname);
    if (reply.ok) editor.open(reply.text);
  },
});
editor.open();
