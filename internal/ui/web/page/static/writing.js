// The author's page. Follows the book's file, and zooms and pans its map.
import { fieldsOf } from "./forms.js";
import { clearWarning, pageOf, reasonOf, show, sleep, warn } from "./pages.js";

/** @param {string} id of an element that is always on the page */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const desk = byId("desk"); // its data attributes hold the versions of what is shown
const map = byId("map");
const gameFrame = /** @type {HTMLIFrameElement} */ (byId("game"));
const mapTools = /** @type {HTMLFormElement} */ (byId("map-tools"));
const jumpForm = /** @type {HTMLFormElement} */ (byId("jump"));

const maxScale = 3;
const mapShareOfWindow = 0.73; // of its height
let scale = 1;

/**
 * Zooms the map, but no further out than shows all of it. One point of the map's box stays where it is.
 * @param {number} wantedScale
 * @param {number} [x] of that point
 * @param {number} [y]
 */
function zoom(wantedScale, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const svg = map.querySelector("svg");
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  const minScale = Math.min(1, map.clientWidth / width, (innerHeight * mapShareOfWindow) / height);
  const unscaledX = (map.scrollLeft + x) / scale;
  const unscaledY = (map.scrollTop + y) / scale;
  scale = Math.min(maxScale, Math.max(minScale, wantedScale));
  svg.setAttribute("width", String(Math.floor(width * scale)));
  svg.setAttribute("height", String(Math.floor(height * scale)));
  map.scrollTo(unscaledX * scale - x, unscaledY * scale - y);
}

async function drawMap() {
  const colour = new FormData(mapTools).get("colour");
  const response = await fetch(`/map.svg?colour=${colour}`);
  if (!response.ok) throw new Error("the map was not sent");
  const svg = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  map.replaceChildren(svg.documentElement);
  zoom(scale);
  markCurrentSection();
}

/** Marks on the map the section that the game in the frame has reached. */
function markCurrentSection() {
  const current = gameFrame.contentDocument?.querySelector("main")?.dataset.section;
  for (const box of map.querySelectorAll("[data-section]")) {
    box.classList.toggle("here", box.getAttribute("data-section") === current);
  }
}

gameFrame.addEventListener("load", () => {
  markCurrentSection();
  gameFrame.contentDocument?.addEventListener("shown", markCurrentSection);
});

mapTools.addEventListener("change", () => drawMap().catch(warnOfNoServer));

// A button's value is what it multiplies the scale by. One with no number shows the whole map.
mapTools.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const factor = Number(target.value) || 0;
  zoom(scale * factor);
});

/** @param {WheelEvent} event which has ctrlKey for a pinch too */
function zoomByWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  const factor = event.deltaY < 0 ? 1.1 : 0.9;
  const box = map.getBoundingClientRect();
  zoom(scale * factor, event.clientX - box.x, event.clientY - box.y);
}

map.addEventListener("wheel", zoomByWheel, { passive: false });

map.addEventListener("mousemove", (event) => {
  const dragging = event.buttons === 1;
  if (dragging) map.scrollBy(-event.movementX, -event.movementY);
});

// A click on a section starts a game there.
map.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const name = target.closest("[data-section]")?.getAttribute("data-section");
  if (!name) return;
  jumpForm.section.value = name;
  jumpForm.requestSubmit();
});

/**
 * Starts the game that a form asks for, in the frame. If that is refused, the game that is there stays.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function jump(form, button) {
  const fault = byId("jump-fault");
  try {
    const response = await fetch("/jump", { method: "POST", body: fieldsOf(form, button) });
    await pageOf(response);
    gameFrame.contentWindow?.location.replace(response.url);
    fault.hidden = true;
    gameFrame.scrollIntoView({ block: "nearest" });
  } catch (failure) {
    fault.textContent = reasonOf(failure);
    fault.hidden = false;
    fault.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement) jump(event.target, event.submitter);
});

function warnOfNoServer() {
  warn("connection", "Rollbook cannot be reached. This page goes on when rollbook write runs again.");
}

/** Has the game in the frame show the book as it is now, and keep what is typed in it. */
function refreshGame() {
  const game = gameFrame.contentDocument;
  if (game?.getElementById("error-page")) {
    game.location.reload();
  } else {
    game?.dispatchEvent(new Event("edited"));
  }
}

/** @type {string | undefined} the version of the map that is drawn */
let drawnMap;

/** Shows whatever is new. The server answers with no page if nothing is. */
async function catchUp() {
  const before = { ...desk.dataset };
  const response = await fetch(`/?after=${before.version}`);
  if (response.status !== 204) show(await pageOf(response));
  if (desk.dataset.run !== before.run) {
    gameFrame.contentWindow?.location.replace("/cover"); // the games ended with the command
  } else if (desk.dataset.reading !== before.reading) {
    refreshGame();
  }
  if (desk.dataset.map !== drawnMap) {
    await drawMap();
    drawnMap = desk.dataset.map;
  }
  clearWarning("connection");
}

/** How often the server is asked, in milliseconds. A request that waited would use up one of the browser's six. */
const lookInterval = 250;

async function followFile() {
  for (;;) {
    await catchUp().catch(warnOfNoServer);
    await sleep(lookInterval);
  }
}

followFile();
