// The reader's pages: number keys, links inside sentences, and the scroll and focus after a move.
import { announce, answeredForm, fetchPage, show } from "./pages.js";

/** The digits of a number that may not be finished. */
let typedDigits = "";

/**
 * Presses the button with the number that is typed. If that could go on, as 1 could to 17, the button only gets the
 * focus, and waits for Enter or another digit.
 * @param {string} digit
 */
function typeDigit(digit) {
  typedDigits += digit;
  const buttons = [...document.querySelectorAll("button")];
  const candidates = buttons.filter((button) => button.dataset.key?.startsWith(typedDigits));
  const exact = candidates.find((button) => button.dataset.key === typedDigits);
  if (candidates.length > 1) {
    exact?.focus();
    return;
  }
  typedDigits = "";
  if (exact) {
    exact.click();
  } else if (document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur(); // no button has that number, so Enter must not press its first digit's
  }
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || event.repeat || event.key === "Shift") return;
  if (/^\d$/.test(event.key)) {
    typeDigit(event.key);
  } else {
    typedDigits = "";
  }
});

// A link inside a sentence presses the choice that leads to the same section.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest('.prose a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  const href = link.getAttribute("href") ?? "";
  const section = decodeURIComponent(href).slice("#".length).toLowerCase();
  const buttons = [...document.querySelectorAll("button")];
  const choice = buttons.find((button) => button.dataset.target?.toLowerCase() === section);
  choice?.click();
});

/** @param {HTMLFormElement | null} form */
function isOptionsForm(form) {
  return form?.getAttribute("id") === "options";
}

// An option applies as soon as it is changed.
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && isOptionsForm(target.form)) target.form?.requestSubmit();
});

/** @returns {string | undefined} a name for the passage on show, or undefined on a page that has none */
function currentPassage() {
  return document.querySelector("main")?.dataset.leaf;
}

function goToTop() {
  scrollTo(0, 0);
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/** Has a screen reader say the hint if there is one, and otherwise what the last move added to the passage. */
function announceWhatIsNew() {
  const selector = document.getElementById("hint") ? "#hint" : ".fresh > ul > li > span, .prose.fresh";
  const lines = [...document.querySelectorAll(selector)].map((line) => line.textContent);
  announce(lines.join(" "));
}

/** Brings what the reader can do next into view, and gives it the focus if that was lost with the last button. */
function goToChoices() {
  const next = document.getElementById("hint") ?? document.querySelector(".ending, .choices");
  if (!next) return;
  if (document.activeElement === document.body) next.querySelector("button")?.focus({ preventScroll: true });
  const shopping = document.activeElement?.closest(".shop");
  if (!shopping) next.scrollIntoView({ block: "nearest" });
}

let lastPassage = currentPassage();

document.addEventListener("shown", (event) => {
  typedDigits = "";
  const passage = currentPassage();
  if (passage === undefined) {
    goToTop();
    return;
  }
  if (passage !== lastPassage) {
    lastPassage = passage;
    document.querySelector("aside")?.togglePopover?.(false); // the hero's sheet, which covers the text on a phone
    goToTop();
    if (answeredForm(event)) document.getElementById("result")?.scrollIntoView({ block: "center" });
    return;
  }
  announceWhatIsNew();
  const usingSheet = document.activeElement?.closest("aside");
  if (!usingSheet && !isOptionsForm(answeredForm(event))) goToChoices();
});

// The author's page says when the book's file has been saved.
document.addEventListener("edited", async () => {
  const page = await fetchPage(location.href).catch(() => null);
  if (page) {
    show(page);
  } else {
    location.reload();
  }
});
