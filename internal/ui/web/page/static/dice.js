// Draws the curves as the visitor types, and keeps the address fit to share.
import { show } from "./forms.js";

let last = new AbortController();

/** @param {HTMLFormElement} form */
async function draw(form) {
  last.abort(); // the server stops working on it too
  last = new AbortController();
  const { signal } = last;
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) query.append(name, String(value));
  await new Promise((resolve) => setTimeout(resolve, 120));
  signal.throwIfAborted();
  history.replaceState(null, "", `/dice?${query}`);
  const response = await fetch(location.href, { signal });
  show(await response.text());
}

document.addEventListener("input", ({ target }) => {
  const form = (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) && target.form;
  if (form) draw(form).catch(() => {}); // the next key tries again
});

document.addEventListener("submit", () => last.abort());
