// The dice page. Draws the curves as the visitor types, and keeps the address fit to share.
import { fieldsOf } from "./forms.js";
import { clearWarning, fetchPage, reasonOf, show, sleep, warn } from "./pages.js";

/** How long typing must pause before the server is asked, in milliseconds. */
const typingPause = 120;

/** Cancels the latest request, which also stops the server working on it. */
let latestRequest = new AbortController();

/** @param {HTMLFormElement} form */
async function draw(form) {
  latestRequest.abort();
  latestRequest = new AbortController();
  const { signal } = latestRequest;
  const query = fieldsOf(form);
  await sleep(typingPause);
  if (signal.aborted) return;
  history.replaceState(null, "", `/dice?${query}`);
  try {
    show(await fetchPage(location.href, signal));
    clearWarning("form");
  } catch (failure) {
    if (!signal.aborted) warn("form", reasonOf(failure)); // the next key tries again
  }
}

document.addEventListener("input", ({ target }) => {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (!isField || !target.form) return;
  draw(target.form);
});

document.addEventListener("submit", () => latestRequest.abort());
