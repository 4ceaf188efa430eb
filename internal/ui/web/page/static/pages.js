// Fetches the server's pages and shows them in place. An error never takes the place of a page: it is shown over it.
//
// A playable page joins morph.js, this file, taps.js, forms.js, reading.js and its shell.js into one script. So no two
// of them may have the same name at the top level, and each import must stay on one line.
import { morph } from "./morph.js";

/** An answer that is no page to show. Its message is for the reader. */
export class NoPage extends Error {
  /**
   * @param {number} status
   * @param {Document} answer
   */
  constructor(status, answer) {
    const reason = answer.querySelector("#error-page #refused")?.textContent;
    super(reason ?? "");
    this.status = status;
    /** Rollbook's own error page, or null if something on the way answered, such as a proxy. */
    this.errorPage = reason ? answer : null;
  }
}

/** @param {string} html */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * @param {Response} response
 * @returns {Promise<Document>} one of Rollbook's pages, but not its error page
 * @throws {NoPage}
 */
export async function pageOf(response) {
  const answer = parse(await response.text());
  const isOurs = answer.getElementById("announcer") !== null;
  if (!isOurs || answer.getElementById("error-page")) throw new NoPage(response.status, answer);
  return answer;
}

/**
 * @param {string | URL} address
 * @param {AbortSignal} [signal]
 */
export async function fetchPage(address, signal) {
  return pageOf(await fetch(address, { signal }));
}

/**
 * Shows a page, and then fires a "shown" event for the page's own script.
 * @param {Document} fresh
 * @param {HTMLFormElement} [form] the one that was sent, if the page answers it
 */
export function show(fresh, form) {
  if (!form) keepRefusal(fresh);
  document.title = fresh.title;
  morph(document.body, fresh.body);
  document.dispatchEvent(new CustomEvent("shown", { detail: form }));
}

/**
 * Carries over why the reader's last request was refused, so that someone else's step does not take it away unread.
 * @param {Document} fresh
 */
function keepRefusal(fresh) {
  const refusal = document.getElementById("refusal");
  if (refusal) fresh.getElementById("refusal")?.replaceWith(refusal.cloneNode(true));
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

/** @type {Map<string, HTMLElement>} */
const warnings = new Map();

/**
 * Shows a warning over the page, until it is cleared or tapped. It stands outside the body, which updates replace.
 * @param {string} topic a later warning on the same topic takes its place
 * @param {string} text
 */
export function warn(topic, text) {
  if (warnings.get(topic)?.textContent === text) return;
  clearWarning(topic);
  const notice = document.createElement("p");
  notice.className = "notice refused";
  notice.role = "alert";
  notice.textContent = text;
  notice.onclick = () => clearWarning(topic);
  warnings.set(topic, notice);
  warningBox().append(notice);
}

function warningBox() {
  const box = document.getElementById("warnings") ?? document.createElement("div");
  box.id = "warnings";
  document.documentElement.append(box);
  return box;
}

/** @param {string} topic */
export function clearWarning(topic) {
  warnings.get(topic)?.remove();
  warnings.delete(topic);
}

/**
 * @param {unknown} failure of a request
 * @returns {string} what to tell the reader
 */
export function reasonOf(failure) {
  if (failure instanceof NoPage && failure.errorPage) return failure.message;
  if (failure instanceof NoPage && failure.status === 413) {
    return "That is more than the way to Rollbook lets through. Shorten it, and try again.";
  }
  return "Rollbook cannot be reached. What you typed is still here: try again when it is back.";
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
