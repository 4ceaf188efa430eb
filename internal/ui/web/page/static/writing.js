// Follows the book's file, and zooms and pans its map.
import { show, warn } from "./forms.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [desk, map] = [part("desk"), part("map")];
const game = /** @type {HTMLIFrameElement} */ (part("game"));
const tools = /** @type {HTMLFormElement} */ (part("map-tools"));
const jump = /** @type {HTMLFormElement} */ (part("jump"));

let scale = 1;

/** @param {number} wanted @param {number} [x] the point in the window on the map that stays where it is @param {number} [y] */
function zoom(wanted, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const svg = map.querySelector("svg");
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  const next = Math.min(3, Math.max(wanted, Math.min(1, map.clientWidth / width, innerHeight * 0.73 / height)));
  const [left, top] = [(map.scrollLeft + x) / scale, (map.scrollTop + y) / scale];
  scale = next;
  svg.setAttribute("width", String(Math.floor(width * scale)));
  map.scrollTo(left * scale - x, top * scale - y);
}

async function drawMap() {
  const response = await fetch(`/map.svg?colour=${new FormData(tools).get("colour")}`);
  map.replaceChildren(new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement);
  zoom(scale);
  markPlace();
}

function markPlace() {
  const here = game.contentDocument?.querySelector("main")?.dataset.section;
  for (const box of map.querySelectorAll("[data-section]")) box.classList.toggle("here", box.getAttribute("data-section") === here);
}

game.addEventListener("load", () => {
  markPlace();
  game.contentDocument?.addEventListener("shown", markPlace);
});

tools.addEventListener("change", drawMap);
tools.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) zoom(scale * (Number(target.value) || 0));
});
map.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  const box = map.getBoundingClientRect();
  zoom(scale * (event.deltaY < 0 ? 1.1 : 0.9), event.clientX - box.x, event.clientY - box.y);
}, { passive: false });
map.addEventListener("mousemove", (event) => {
  if (event.buttons === 1) map.scrollBy(-event.movementX, -event.movementY);
});
map.addEventListener("click", ({ target }) => {
  const name = target instanceof Element && target.closest("[data-section]")?.getAttribute("data-section");
  if (!name) return;
  jump.section.value = name;
  jump.requestSubmit();
});
document.addEventListener("submit", () => game.scrollIntoView({ block: "nearest" }));

/** The server answers when it has something new. */
async function follow() {
  const { version, reading, map: drawn } = desk.dataset;
  try {
    show(await (await fetch(`/?after=${version}`)).text());
    if (desk.dataset.reading !== reading) game.contentWindow?.location.reload();
    if (desk.dataset.map !== drawn) await drawMap();
    setTimeout(follow);
  } catch {
    warn("Rollbook cannot be reached. This page goes on when rollbook write runs again.");
    setTimeout(follow, 2000);
  }
}

drawMap().finally(follow);
