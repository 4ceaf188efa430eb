// Opens a table's pictures in the viewer, and helps the referee to choose the cells of a cover.
import "./cover.js";
import { followLink, openViewer } from "./viewer.js";

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a[data-zoom]") : null;
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  openViewer(link);
});

/** @returns {HTMLAnchorElement | null} the link to the picture that a player is shown */
function shownLink() {
  return document.querySelector("a#picture-shown[data-picture]");
}

function isTyping() {
  const typedIn = 'textarea, select, input:not([type="checkbox"], [type="radio"])';
  return document.activeElement?.matches(typedIn) ?? false;
}

let knownPicture = shownLink()?.dataset.picture;

document.addEventListener("shown", () => {
  followLink();
  const link = shownLink();
  const isNew = link?.dataset.picture !== knownPicture;
  knownPicture = link?.dataset.picture;
  if (link && isNew && !isTyping()) openViewer(link);
});
