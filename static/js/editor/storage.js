// What the browser keeps for one person. School computers are shared, so every key names them.
const prefix = `${document.getElementById("editor").dataset.user}:`;

export const remembered = (start) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix + start))
    .map((key) => key.slice(prefix.length));

export const recall = (name) => JSON.parse(localStorage.getItem(prefix + name));

export const forget = (name) => localStorage.removeItem(prefix + name);

/** Gives false if storage is full. The work is then still on screen, and leaving the page asks first. */
export function remember(name, value) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Not randomUUID, which is missing on a classroom's plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
