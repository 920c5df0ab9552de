// What the browser keeps for one person. School computers are shared, so every key names them.
const { user } = document.getElementById("editor").dataset;

export const recall = (name) => JSON.parse(localStorage.getItem(`${user}:${name}`));

export const forget = (name) => localStorage.removeItem(`${user}:${name}`);

export function remember(name, value) {
  try {
    localStorage.setItem(`${user}:${name}`, JSON.stringify(value));
  } catch {
    // Storage is full. The work is still on screen, and leaving the page asks first.
  }
}
