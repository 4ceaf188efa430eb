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

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form, button)) body.append(name, String(value));
  const response = await fetch(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", { method: "POST", body });
  const html = await response.text();
  if (response.redirected && response.url !== location.href) history.replaceState(null, "", response.url);
  if (response.redirected) HTMLFormElement.prototype.reset.call(form); // a field named "reset" would hide the method
  show(html, form);
  document.getElementById("refused")?.focus();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!form.hasAttribute("data-live")) return;
  event.preventDefault();
  if (sending) return;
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
