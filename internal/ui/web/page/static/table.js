// Keeps a table's page up to date, and adds real dice and chances to its forms.
//
// The server's stream of events says only which step the table has reached. When the page is behind that, it fetches
// itself again.
import { announce, answeredForm, fieldsOf, isSending, show, sleep } from "./forms.js";

/** @returns {string | undefined} the address of the stream, if the page has one */
function streamAddress() {
  return document.getElementById("head")?.dataset.events;
}

/** @returns {string | undefined} the number of the last step that the page shows */
function shownStep() {
  return document.getElementById("head")?.dataset.seq;
}

/** @param {string | URL} address */
async function fetchText(address) {
  const response = await fetch(address);
  return response.text();
}

let latestStep = 0; // that the stream has told of
let mustRefetch = false; // the server was away, and may have been restored to an earlier step
let catchingUp = false;

async function catchUp() {
  if (catchingUp) return;
  catchingUp = true;
  try {
    while (mustRefetch || Number(shownStep()) < latestStep) {
      if (isSending()) {
        await sleep(30); // the form's answer may be all that is needed
        continue;
      }
      const before = shownStep();
      const html = await fetchText(location.href);
      if (shownStep() === before) show(html); // or else something newer has come meanwhile
      mustRefetch = false;
    }
  } catch {
    setTimeout(catchUp, 1000);
  } finally {
    catchingUp = false;
  }
}

let hasConnected = false;

/** @type {EventSource | undefined} */
let stream;

/** Opens the stream afresh. A hidden tab has none, and catches up when it is looked at again. */
function listen() {
  stream?.close();
  if (document.hidden || !streamAddress()) return;
  const source = new EventSource(`${streamAddress()}?after=${shownStep()}`);
  stream = source;
  source.onopen = () => {
    latestStep = 0;
    mustRefetch = hasConnected;
    hasConnected = true;
    catchUp();
  };
  source.onmessage = (event) => {
    latestStep = Number(event.lastEventId);
    catchUp();
  };
  source.onerror = () => {
    if (source.readyState === EventSource.CLOSED) recoverStream(); // otherwise the browser tries again by itself
  };
}

/** Finds out why the stream was refused. If the seat is gone the page says so, and otherwise it tries again. */
async function recoverStream() {
  const response = await fetch(location.href).catch(() => undefined);
  if (response?.status === 401) {
    show(await response.text());
  } else {
    setTimeout(listen, 2000);
  }
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
listen();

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

/**
 * Shows what sending a form would do. The server draws that when the form's fields are in the page's address.
 * @param {HTMLFormElement} form
 */
async function preview(form) {
  const address = new URL(location.href);
  const viewingAs = address.searchParams.get("as");
  address.search = viewingAs ? `as=${viewingAs}` : "";
  for (const [name, value] of fieldsOf(form)) {
    if (name !== "dice") address.searchParams.append(name, value);
  }
  history.replaceState(null, "", address);
  const html = await fetchText(address);
  const stillWanted = location.href === address.href && form.isConnected && !isSending();
  if (stillWanted) show(html);
}

document.addEventListener("change", ({ target }) => {
  const form = target instanceof Element ? target.closest("form[data-preview]") : null;
  if (form instanceof HTMLFormElement) preview(form).catch(() => {}); // the roll itself still works
  if (target instanceof HTMLInputElement && target.name === "target") chosenTarget = target.value;
  applyLocalChoices();
});

let announcedEntry = document.querySelector(".latest")?.id;

function announceLatestEntry() {
  const latest = document.querySelector(".latest");
  if (latest && latest.id !== announcedEntry) announce(latest.textContent ?? "");
  announcedEntry = latest?.id;
}

/** @type {string | undefined} */
let seenRequest;

/** Scrolls to a roll that is newly asked of this player, unless they are typing. */
function revealRequestedRoll() {
  const request = document.querySelector("#player .urgent[id^=ask-]");
  const typing = document.activeElement?.matches("input, textarea");
  if (request && request.id !== seenRequest && !typing) request.scrollIntoView({ block: "nearest" });
  seenRequest = request?.id;
}

document.addEventListener("shown", (event) => {
  const accepted = answeredForm(event) && !document.getElementById("refused");
  const realDice = realDiceField();
  if (accepted && realDice) realDice.value = "";
  applyLocalChoices();
  announceLatestEntry();
  revealRequestedRoll();
});

document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.id === "print") print();
});
