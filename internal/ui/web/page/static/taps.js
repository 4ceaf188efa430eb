// Makes a double tap count as one. Its second half would otherwise press the same button again, or whatever has taken
// that button's place. A button inside data-repeats counts every tap.

/** Two touches within so many milliseconds and pixels are a double tap. */
const doubleTap = { time: 350, distance: 30 };

/** @type {MouseEvent | undefined} the last click that a hand made */
let lastClick;

/** If the first half of a double tap at the last click would already have done something. */
let hasActed = false;

let isTouch = false;

document.addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType === "touch";
});

/** @param {MouseEvent} click */
function isSecondHalf(click) {
  if (click.detail > 1) return true;
  if (!isTouch || !lastClick) return false;
  // Not every phone counts taps.
  const distance = Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY);
  return click.timeStamp - lastClick.timeStamp < doubleTap.time && distance < doubleTap.distance;
}

/** @param {EventTarget | null} target */
function actsOnce(target) {
  if (!(target instanceof Element) || target.closest("[data-repeats]")) return false;
  return target.closest('a, button:not([type="button"], [popovertarget])') !== null;
}

/** @param {MouseEvent} click */
function dropSecondHalf(click) {
  if (click.detail === 0) return; // a key or a script made it
  if (hasActed && isSecondHalf(click)) {
    click.preventDefault();
    click.stopPropagation();
    return;
  }
  lastClick = click;
  hasActed = actsOnce(click.target);
}

document.addEventListener("click", dropSecondHalf, { capture: true });
