// The dice page. Draws the curves as the visitor types, and keeps the address fit to share.
import { fieldsOf, show, sleep } from "./forms.js";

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
  signal.throwIfAborted();
  history.replaceState(null, "", `/dice?${query}`);
  const response = await fetch(location.href, { signal });
  show(await response.text());
}

document.addEventListener("input", ({ target }) => {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (!isField || !target.form) return;
  draw(target.form).catch(() => {}); // the next key tries again
});

document.addEventListener("submit", () => latestRequest.abort());
