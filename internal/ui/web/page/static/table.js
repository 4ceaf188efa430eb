// Adds real dice and chances to a table's forms, and brings what is new into view.
import { reveal } from "./attention.js";
import "./follow.js";
import "./pictures.js";
import { clear, fieldsOf, isSending } from "./forms.js";
import { announce, answeredForm, fetchPage, reasonOf, show, warn } from "./pages.js";

/** @returns {HTMLInputElement | null} the one field in which real dice are typed, for whichever form is sent next */
function realDiceField() {
  return document.querySelector("input#real-dice");
}

/** @param {Event} event */
function addRealDice(event) {
  if (event instanceof FormDataEvent) event.formData.set("dice", realDiceField()?.value ?? "");
}

document.addEventListener("formdata", addRealDice, { capture: true });

/**
 * Shows the chance for the boxes that are ticked. The form lists a chance for every mix of them, and each box has one
 * bit of the index into that list.
 * @param {HTMLFormElement} form
 */
function showChance(form) {
  let index = 0;
  for (const box of form.querySelectorAll("input:checked")) index |= Number(box.getAttribute("data-bit"));
  const chances = JSON.parse(form.dataset.chances ?? "[]");
  const output = form.querySelector(".chance");
  if (output) output.textContent = chances[index] ?? "";
}

let chosenTarget = ""; // stays chosen from one roll to the next

/** Puts back what the server does not know of: the chance for what is ticked, and the target that was chosen. */
function applyLocalChoices() {
  for (const form of document.forms) {
    if (form.dataset.chances) showChance(form);
  }
  const radio = document.querySelector(`input[type="radio"][name="target"][value="${CSS.escape(chosenTarget)}"]`);
  if (radio instanceof HTMLInputElement) radio.checked = true;
}

/** @returns {HTMLFormElement[]} those for which the server shows what sending them would do */
function previewedForms() {
  return [...document.forms].filter((form) => form.hasAttribute("data-preview"));
}

/** Puts the fields of every such form in the page's address, from which the server draws them from now on. */
async function preview() {
  const address = new URL(location.href);
  address.searchParams.delete("preview");
  for (const form of previewedForms()) {
    const fields = fieldsOf(form);
    fields.delete("dice");
    address.searchParams.append("preview", String(fields));
  }
  history.replaceState(null, "", address);
  const page = await fetchPage(address);
  const stillWanted = location.href === address.href && !isSending();
  if (stillWanted && stepOf(page) >= stepOf(document)) show(page);
}

/** @param {Document} page */
function stepOf(page) {
  return Number(page.getElementById("head")?.dataset.seq);
}

/** @param {unknown} failure of a preview. The ticks go back to what the buttons say. */
function undoTicks(failure) {
  previewedForms().forEach(clear);
  warn("form", reasonOf(failure));
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.closest("form[data-preview]")) preview().catch(undoTicks);
  if (target instanceof HTMLInputElement && target.name === "target") chosenTarget = target.value;
  applyLocalChoices();
});

let announcedEntry = document.querySelector(".latest")?.id;

function announceLatestEntry() {
  const latest = document.querySelector(".latest");
  if (latest && latest.id !== announcedEntry) announce(latest.textContent ?? "");
  announcedEntry = latest?.id;
}

function closePopovers() {
  for (const popover of document.querySelectorAll(":popover-open")) {
    if (popover instanceof HTMLElement) popover.hidePopover();
  }
}

function listMembers() {
  return [...document.querySelectorAll("#party [id^=member-]")];
}

let knownMembers = listMembers().map((member) => member.id);

/** Scrolls to a character who has just been made: to their sheet, or on the referee's screen to their row. */
function revealNewCharacter() {
  const member = listMembers().find(({ id }) => !knownMembers.includes(id));
  if (!member) return;
  reveal(document.querySelector("#player #pane-now > *") ?? member);
}

document.addEventListener("shown", (event) => {
  const accepted = answeredForm(event) && !document.getElementById("refused");
  const realDice = realDiceField();
  if (accepted && realDice) realDice.value = "";
  if (accepted) revealNewCharacter();
  if (accepted) closePopovers();
  if (accepted) document.querySelector(".monster:has(:checked[name=do])")?.scrollIntoView({ block: "nearest" });
  knownMembers = listMembers().map((member) => member.id);
  previewedForms().forEach(clear); // so that their ticks are always those that their buttons count
  applyLocalChoices();
  announceLatestEntry();
});

document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.id === "print") print();
});
