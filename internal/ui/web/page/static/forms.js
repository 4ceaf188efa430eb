// Sends forms marked data-live without leaving the page. Every form also works with no script.
import { clearWarning, pageOf, reasonOf, show, sleep, warn } from "./pages.js";
import "./taps.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button] the one that was pressed
 * @returns {URLSearchParams} what the browser itself would send
 */
export function fieldsOf(form, button) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form, button)) fields.append(name, String(value));
  return fields;
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement[]} its inputs, wherever they stand
 */
function inputsOf(form) {
  return [...document.querySelectorAll("input")].filter((input) => input.form === form);
}

/**
 * Gives a form back to the server: its fields show what the next page says. A box marked data-sticky stays as it is.
 * @param {HTMLFormElement} form
 */
export function clear(form) {
  const stayTicked = inputsOf(form).filter((input) => input.checked && input.hasAttribute("data-sticky"));
  HTMLFormElement.prototype.reset.call(form); // a field named "reset" would hide the form's own method
  for (const input of stayTicked) input.checked = true;
}

// Once the reader has chosen in a group of boxes, the server's default must not tick another for them. A box whose
// tick has been set by a script no longer follows its attribute.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form) return;
  for (const input of inputsOf(target.form)) {
    if (input.name === target.name) input.checked = Boolean(input.checked);
  }
});

let sending = false;

/** @returns {boolean} if a form is on its way */
export function isSending() {
  return sending;
}

/**
 * Posts a form's fields, and tries again if the network fails. That is safe, as the server ignores a repeat.
 * @param {string} address
 * @param {URLSearchParams} body
 * @param {number} [tries]
 * @returns {Promise<Response>}
 */
async function post(address, body, tries = 3) {
  try {
    return await fetch(address, { method: "POST", body });
  } catch (failure) {
    if (tries === 1) throw failure;
    await sleep(700);
    return post(address, body, tries - 1);
  }
}

/**
 * Sends a form and shows the answer. The server redirects if it accepts the form. If it refuses, what was typed stays.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  // A field named "action" hides the form's own property of that name.
  const response = await post(form.getAttribute("action") ?? "", fieldsOf(form, button));
  const answer = await pageOf(response);
  if (response.redirected) {
    if (response.url !== location.href) history.replaceState(null, "", response.url);
    clear(form);
  }
  show(answer, form);
  const hasDock = document.getElementById("dock") !== null;
  document.getElementById("refused")?.focus({ preventScroll: hasDock });
}

/**
 * Sends a form, unless another is on its way.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function sendOneAtATime(form, button) {
  if (sending) {
    // Three quick taps on minus are three points of damage, so such a tap waits its turn. Any other is dropped.
    if (button?.closest("[data-repeats]")) setTimeout(() => button.click(), 50);
    return;
  }
  sending = true;
  document.documentElement.ariaBusy = "true";
  clearWarning("form");
  try {
    await send(form, button);
  } catch (failure) {
    warn("form", reasonOf(failure));
  } finally {
    sending = false;
    document.documentElement.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    return;
  }
  if (form.hasAttribute("data-live")) {
    event.preventDefault();
    sendOneAtATime(form, event.submitter);
  }
});

// A page that the Back button brings out of the browser's cache may be behind the game.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
