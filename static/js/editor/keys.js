// Keys are known by their place on the keyboard, which an input method does not change.
import { isComposing } from "../keyboard.js";
import { JUMP_KEYS } from "./board.js";
import { DOUBT_KEYS } from "./gap-keys.js";

const PLAIN = {
  Enter: "confirm", NumpadEnter: "confirm", Escape: "escape",
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", Home: "first", End: "last",
  Space: "showGapKeys", Comma: "endNumber", Delete: "remove",
  KeyA: "insert", KeyB: "back", KeyC: "retype", KeyD: "reset", KeyF: "flag", KeyG: "splitPair",
  KeyH: "history", KeyJ: "moveBoundary", KeyK: "skip", KeyL: "typeLine", KeyM: "merge",
  KeyN: "nextDoubt", KeyS: "split", KeyV: "toggleLcs", KeyX: "exclude", KeyZ: "undo",
};
const SHIFTED = {
  ArrowLeft: "shorten", ArrowRight: "lengthen", Digit1: "takeFirst", Digit2: "takeSecond",
  KeyA: "acceptReadings", KeyC: "correctReading", KeyL: "retypeReading", KeyR: "sendBack",
  KeyV: "toggleReadings", KeyZ: "redo", Slash: "help",
};
const WITH_CONTROL = { KeyS: "save", KeyY: "redo", KeyZ: "undo" };
const IN_A_LINE = ["confirm", "escape", "save"];
const PRESS_BUTTONS = ["confirm", "showGapKeys"];
const REPEATABLE = ["left", "right", "undo", "redo"];

export const digitOf = (event) =>
  event.shiftKey ? undefined : event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.match(/^\d$/)?.[0];

/** [command, argument] for a key pressed outside a dialog, or null if the key is not ours. */
export function commandOf(event, showsGapLetters) {
  if (isComposing(event) || event.altKey || event.target.closest("dialog, select, input")) return null;
  const command = lookUp(event, showsGapLetters);
  if (!command) return null;
  const [name] = command;
  if (event.target.matches("textarea") && !IN_A_LINE.includes(name)) return null;
  if (PRESS_BUTTONS.includes(name) && event.target.matches("a, summary, button:not(.chip, .tagged *)")) return null;
  return event.repeat && !REPEATABLE.includes(name) ? ["ignore"] : command;
}

function lookUp(event, showsGapLetters) {
  const named = (name) => (name ? [name] : null);
  if (event.ctrlKey || event.metaKey) {
    return named(event.shiftKey ? event.code === "KeyZ" && "redo" : WITH_CONTROL[event.code]);
  }
  if (event.key === "?") return ["help"];
  const digit = digitOf(event);
  // The letters are shown as capitals, so someone may hold Shift for them.
  const letter = showsGapLetters && (event.code.match(/^Key([A-Y])$/)?.[1] ?? digit);
  if (letter) return ["gapKey", letter];
  if (event.shiftKey && event.code === "KeyT") return ["toggleTags", "key"];
  if (event.shiftKey) return named(SHIFTED[event.code]);
  if (digit) return ["digit", digit];
  if (event.code in DOUBT_KEYS) return ["gapKey", DOUBT_KEYS[event.code]];
  const jump = event.code.startsWith("Key") ? JUMP_KEYS.indexOf(event.code.slice(3)) : -1;
  return jump >= 0 ? ["jump", jump] : named(PLAIN[event.code] ?? PLAIN[event.key]);
}
