// The side panel: how the phrase at the cursor was linked in other pairs.
import { request } from "./server.js";
import { serialized } from "./work.js";

// Long enough that running through phrases, or through pairs, asks the server nothing.
const PAUSE_MS = 300;

export class Uses {
  #shown = null;
  #timer = null;

  constructor(root) {
    this.root = root;
  }

  show({ pair, work }, place) {
    const values = { ...place, work: serialized(work) };
    const key = JSON.stringify([pair.id, values]);
    if (key === this.#shown) return;
    if (pair.id !== this.pairId) this.root.replaceChildren();
    this.pairId = pair.id;
    this.#shown = key;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const reply = await request("POST", `${pair.url}uses/`, values);
      if (key === this.#shown) this.root.innerHTML = reply.ok ? reply.text : "";
    }, PAUSE_MS);
  }
}
