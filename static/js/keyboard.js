// What every screen that is driven by the keyboard must mind.

// Nobody reads a pair faster, so an Enter that comes sooner was meant for the one before.
export const READING_MS = 250;

/** Safari ends the composition before it sends the Enter that ended it, but marks that key 229. */
export const isComposing = (event) =>
  event.isComposing || (event.keyCode === 229 && event.target.matches("textarea, input"));
