// The page holds the scripts' wording, so that Django translates it with the rest.
const words = () => document.getElementById("words").content;

export const word = (name, values = {}) =>
  words().querySelector(`[data-word="${name}"]`).textContent.replace(/\{(\w+)\}/g, (_, key) => values[key]);

/** Never 100%: no proposal is certain. */
export const percent = (chance) => `${Math.min(99, Math.round(100 * chance))}%`;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
