// Clicks and taps in gaps. The board is drawn anew after each, perhaps while the button is down for
// the next, and the browser then sends no click event. So the gap that was pressed counts.
const DOUBLE_CLICK_MS = 500;
// How far a hand strays when it means to stay in one place.
const STRAY_PX = 10;

const isNear = (one, other) => Math.hypot(one.pageX - other.pageX, one.pageY - other.pageY) < STRAY_PX;

export function onGapClick(board, hear) {
  let pressed = null;
  let last = null;
  board.addEventListener("pointerdown", (event) => {
    const isDouble = last && event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS && isNear(event, last);
    pressed = event.button === 0 && !isDouble ? event.target.closest(".gap") : null;
    last = event;
  });
  board.addEventListener("pointerup", (event) => {
    if (pressed && isNear(event, last)) hear({ side: Number(pressed.dataset.side), unit: Number(pressed.dataset.unit) });
  });
  // A press that began in a gap must not also select the phrase. A click with no `detail` is a key's.
  board.addEventListener("click", (event) => pressed && event.detail && event.stopPropagation(), { capture: true });
}
