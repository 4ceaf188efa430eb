// Sends forms marked data-live without leaving the page. Every form also works with no script.
import { morph } from "./morph.js";

/**
 * Shows a page that the server has sent, and tells the page's own script.
 * @param {string} html
 * @param {HTMLFormElement} [form] the one that was sent, if the page answers it
 */
export function show(html, form) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  document.title = fresh.title;
  morph(document.body, fresh.body);
  document.dispatchEvent(new CustomEvent("shown", { detail: form }));
}

/** @param {string} text what a screen reader should say */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (announcer) announcer.textContent = text;
}

/** @param {string} text */
export function warn(text) {
  document.getElementById("offline")?.remove();
  const notice = Object.assign(document.createElement("p"), { id: "offline", className: "notice refused", role: "alert", textContent: text });
  document.body.append(notice);
}

let sending = false;

/** @returns {boolean} if a form is on its way */
export const isSending = () => sending;

/**
 * Sends the same request again if the network fails. The server acts on it once.
 * @param {string} address
 * @param {URLSearchParams} body
 * @returns {Promise<Response>}
 */
async function post(address, body, tries = 3) {
  try {
    return await fetch(address, { method: "POST", body });
  } catch (failure) {
    if (tries === 1) throw failure;
    await new Promise((resolve) => setTimeout(resolve, 700));
    return post(address, body, tries - 1);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form, button)) body.append(name, String(value));
  const response = await post(form.getAttribute("action") ?? "", body);
  const html = await response.text();
  if (response.redirected && response.url !== location.href) history.replaceState(null, "", response.url);
  if (response.redirected) HTMLFormElement.prototype.reset.call(form); // a field named "reset" would hide the method
  show(html, form);
  document.getElementById("refused")?.focus({ preventScroll: document.getElementById("dock") !== null });
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!form.hasAttribute("data-live")) return;
  event.preventDefault();
  if (sending) {
    // Three quick taps on minus are three points of damage.
    const button = event.submitter;
    if (button?.closest(".stepper")) setTimeout(() => button.click(), 50);
    return;
  }
  sending = true;
  document.documentElement.ariaBusy = "true";
  try {
    await send(form, event.submitter);
  } catch {
    warn("Rollbook cannot be reached. Nothing is lost: try again when it is back.");
  } finally {
    sending = false;
    document.documentElement.ariaBusy = null;
  }
});

// The second click of a double click would land on whatever has taken the button's place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("[data-once]")) event.preventDefault();
});

// A page that the Back button brings out of the browser's cache may be behind the game.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
