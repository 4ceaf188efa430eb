// Shows a picture over the whole page, where fingers, the mouse, buttons and keys can zoom and move it.
//
// At a zoom of 1 the picture just fits the stage. Positions are in pixels from the stage's centre. The viewer stands
// outside the body, which updates replace, and is on the page only while it is open.

const maxZoom = 12;
const zoomStep = 1.5;
const moveStep = 80; // pixels

const view = { zoom: 1, x: 0, y: 0 };

const viewer = document.createElement("dialog");
const stage = document.createElement("div");
const image = document.createElement("img");

/** @type {HTMLAnchorElement | undefined} the one that was opened */
let opened;

/**
 * @param {number} n
 * @param {number} low
 * @param {number} high
 */
function clamp(n, low, high) {
  return Math.min(high, Math.max(low, n));
}

/**
 * Moves the picture, but no edge of it further in than the stage's.
 * @param {number} right
 * @param {number} down
 */
function move(right, down) {
  const width = image.naturalWidth || 1; // it has none until it has loaded
  const height = image.naturalHeight || 1;
  const scale = view.zoom * Math.min(stage.clientWidth / width, stage.clientHeight / height);
  const spareX = Math.max(0, width * scale - stage.clientWidth) / 2;
  const spareY = Math.max(0, height * scale - stage.clientHeight) / 2;
  view.x = clamp(view.x + right, -spareX, spareX);
  view.y = clamp(view.y + down, -spareY, spareY);
  image.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`;
}

/**
 * @param {number} factor
 * @param {Point} [around] stays where it is
 */
function zoom(factor, around = { x: 0, y: 0 }) {
  const before = view.zoom;
  view.zoom = clamp(before * factor, 1, maxZoom);
  const growth = view.zoom / before - 1;
  move((view.x - around.x) * growth, (view.y - around.y) * growth);
}

const controls = [
  { sign: "−", label: "Zoom out", keys: ["-"], act: () => zoom(1 / zoomStep) },
  { sign: "+", label: "Zoom in", keys: ["+", "="], act: () => zoom(zoomStep) },
  { sign: "←", label: "Look left", keys: ["ArrowLeft"], act: () => move(moveStep, 0) },
  { sign: "↑", label: "Look up", keys: ["ArrowUp"], act: () => move(0, moveStep) },
  { sign: "↓", label: "Look down", keys: ["ArrowDown"], act: () => move(0, -moveStep) },
  { sign: "→", label: "Look right", keys: ["ArrowRight"], act: () => move(-moveStep, 0) },
  { sign: "Close", label: "Close", keys: [], act: () => viewer.close() },
];

function buildViewer() {
  const buttons = document.createElement("div");
  buttons.className = "row";
  for (const { sign, label, act } of controls) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = sign;
    button.ariaLabel = label;
    button.autofocus = label === "Close";
    button.onclick = act;
    buttons.append(button);
  }
  image.draggable = false;
  stage.className = "stage";
  stage.append(image);
  viewer.id = "viewer";
  viewer.append(stage, buttons);
}

buildViewer();

viewer.addEventListener("close", () => {
  if (!viewer.open) viewer.remove(); // the event comes late, and it may have been opened again
});

viewer.addEventListener("keydown", (event) => {
  const control = controls.find(({ keys }) => keys.some((key) => key === event.key));
  if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  control.act();
});

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const box = stage.getBoundingClientRect();
  return { x: event.clientX - box.left - box.width / 2, y: event.clientY - box.top - box.height / 2 };
}

/** @type {Map<number, Point>} where each finger is that touches the stage */
const fingers = new Map();

stage.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) fingers.clear();
  stage.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, pointOf(event));
});

stage.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));

stage.addEventListener("pointermove", (event) => {
  const from = fingers.get(event.pointerId);
  if (!from) return;
  const to = pointOf(event);
  fingers.set(event.pointerId, to);
  const other = [...fingers.values()].find((finger) => finger !== to);
  if (!other) {
    move(to.x - from.x, to.y - from.y);
    return;
  }
  /** @param {Point} finger */
  const reach = (finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
  zoom(reach(to) / reach(from), other);
});

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixelsToDouble = 300;
  zoom(2 ** (-event.deltaY / pixelsToDouble), pointOf(event));
});

/** @param {HTMLAnchorElement} link leads to a picture, and says in data-zoom what that is */
export function openViewer(link) {
  opened = link;
  image.removeAttribute("src"); // or the last picture would stay until this one has loaded
  image.src = link.href;
  image.alt = link.dataset.zoom ?? "";
  viewer.ariaLabel = image.alt;
  if (!viewer.open) {
    document.documentElement.append(viewer);
    viewer.showModal();
  }
  zoom(0);
}

/** After an update of the page, shows what the opened link now leads to, at the same zoom. Closes if it is gone. */
export function followLink() {
  if (!viewer.open) return;
  if (!opened?.isConnected) {
    viewer.close();
  } else if (image.src !== opened.href) {
    image.src = opened.href;
  }
}
