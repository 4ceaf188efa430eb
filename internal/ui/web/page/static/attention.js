// Brings whatever needs the viewer to their notice: into view, into the tab's title, and with a chime if they want one.
// The server marks each such thing with an id and a data-need.
import { answeredForm } from "./pages.js";

/** How long a pane that has come up by itself ignores taps, which were meant for the one before. In milliseconds. */
const settlingTime = 350;

/**
 * Shows the pane that holds an element, and scrolls to the element.
 * @param {Element} element
 */
export function reveal(element) {
  const pane = element.closest(".pane");
  const tab = document.getElementById(pane?.id.replace("pane-", "tab-") ?? "");
  if (pane instanceof HTMLElement && tab instanceof HTMLInputElement && !pane.checkVisibility()) {
    tab.checked = true;
    pane.inert = true;
    setTimeout(() => (pane.inert = false), settlingTime);
  }
  element.scrollIntoView({ block: "nearest" });
}

// What the viewer unfolds at the foot of a pane would be out of sight.
document.addEventListener("click", ({ target }) => {
  const details = target instanceof Element ? target.closest(".pane summary")?.parentElement : null;
  if (details) requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" }));
});

function listNeeds() {
  return [...document.querySelectorAll("[data-need]")];
}

/** @param {Element} need */
function nameOf(need) {
  return `${need.id} ${need.getAttribute("data-need")}`;
}

/** Puts the first need before the title that the server gave, and a dot on the tab of each pane that has one. */
function markNeeds() {
  const [first] = listNeeds();
  if (first) document.title = `● ${first.getAttribute("data-need")} · ${document.title}`;
  for (const pane of document.querySelectorAll(".pane:has([data-need])")) {
    document.getElementById(pane.id.replace("pane-", "tab-"))?.setAttribute("data-dot", "");
  }
}

const chimeKey = "rollbook-chime";

/** @type {AudioContext | undefined} */
let audio;

function wantsChime() {
  const box = document.getElementById("chime");
  return box instanceof HTMLInputElement && box.checked;
}

function chime() {
  navigator.vibrate?.(200);
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.12);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
}

function recallChime() {
  const box = document.getElementById("chime");
  if (box instanceof HTMLInputElement) box.checked = localStorage.getItem(chimeKey) === "true";
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "chime") return;
  if (target.checked) chime();
  localStorage.setItem(chimeKey, String(target.checked));
});

// A browser lets a page make sound only from a tap on.
document.addEventListener("click", () => {
  if (!wantsChime()) return;
  audio ??= new AudioContext();
  audio.resume();
});

let knownNeeds = listNeeds().map(nameOf);

document.addEventListener("shown", (event) => {
  markNeeds();
  const needs = listNeeds();
  const fresh = needs.find((need) => !knownNeeds.includes(nameOf(need)));
  knownNeeds = needs.map(nameOf);
  if (!fresh) return;
  const isOwnDoing = answeredForm(event) !== null;
  if (!isOwnDoing && wantsChime()) chime();
  const isTyping = document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (isOwnDoing || !isTyping) reveal(fresh);
});

markNeeds();
recallChime();
