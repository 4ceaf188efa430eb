// Sends forms marked data-live without leaving the page. Every form also works with no script.
//
// A playable page joins this file, morph.js, reading.js and its shell.js into one script. So no two of them may have
// the same name at the top level, and each import must stay on one line.
import { morph } from "./morph.js";

/**
 * Shows a page that the server has sent, and then fires a "shown" event for the page's own script.
 * @param {string} html
 * @param {HTMLFormElement} [form] the one that was sent, if the page answers it
 */
export function show(html, form) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.title = fresh.title;
  morph(document.body, fresh.body);
  document.dispatchEvent(new CustomEvent("shown", { detail: form }));
}

/**
 * @param {Event} shown a "shown" event
 * @returns {HTMLFormElement | null} the form that the page answers, if it answers one
 */
export function answeredForm(shown) {
  return shown instanceof CustomEvent ? shown.detail : null;
}

/** @param {string} text what a screen reader should say */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (announcer) announcer.textContent = text;
}

/**
 * Shows a warning at the foot of the page, until the next page is shown.
 * @param {string} text
 */
export function warn(text) {
  document.getElementById("offline")?.remove();
  const notice = document.createElement("p");
  notice.id = "offline";
  notice.className = "notice refused";
  notice.role = "alert";
  notice.textContent = text;
  document.body.append(notice);
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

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
  // A field named "action" or "reset" hides the form's own property of that name, so neither is read from the form.
  const response = await post(form.getAttribute("action") ?? "", fieldsOf(form, button));
  const html = await response.text();
  if (response.redirected) {
    if (response.url !== location.href) history.replaceState(null, "", response.url);
    HTMLFormElement.prototype.reset.call(form);
  }
  show(html, form);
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
    // Three quick taps on minus are three points of damage, so a stepper's tap waits its turn. Any other is dropped.
    if (button?.closest(".stepper")) setTimeout(() => button.click(), 50);
    return;
  }
  sending = true;
  document.documentElement.ariaBusy = "true";
  try {
    await send(form, button);
  } catch {
    warn("Rollbook cannot be reached. Nothing is lost: try again when it is back.");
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

// The second click of a double click would land on whatever has taken the button's place.
document.addEventListener("click", (event) => {
  const isRepeat = event.detail > 1;
  if (isRepeat && event.target instanceof Element && event.target.closest("[data-once]")) event.preventDefault();
});

// A page that the Back button brings out of the browser's cache may be behind the game.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
