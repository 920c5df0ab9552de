// A textarea cannot mark its text, so an invisible copy lies behind it and is marked instead.
// The copy also gives the box its height.

/** Copies the text, with a span around each sausage's source that is still found there. */
export function drawMirror(mirror, text, sausages) {
  const nodes = [];
  let done = 0;
  for (const sausage of sausages) {
    const source = sausage.querySelector(".source").value;
    const [match] = text.slice(done).match(loosely(source)) ?? [];
    if (!match) continue;
    const start = text.indexOf(match, done);
    const span = document.createElement("span");
    span.textContent = match;
    Object.assign(span.dataset, sausage.dataset);
    span.classList.toggle("unknown", sausage.classList.contains("is-unknown"));
    nodes.push(text.slice(done, start), span);
    done = start + match.length;
  }
  // The last space keeps a final empty line from collapsing.
  mirror.replaceChildren(...nodes, `${text.slice(done)} `);
}

// The translator tidies spaces, so any number of them may stand between two characters.
function loosely(source) {
  const characters = [...source.replace(/\s/g, "")];
  const escaped = characters.map((character) => `\\u{${character.codePointAt(0).toString(16)}}`);
  return new RegExp(escaped.join("\\s*"), "u");
}
