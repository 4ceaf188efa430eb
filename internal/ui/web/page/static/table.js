// Keeps a table's page up to date, and adds real dice and chances to its forms.
import { announce, isSending, show } from "./forms.js";

/** @returns {DOMStringMap} where the stream is, and the last step that the page shows */
const head = () => document.getElementById("head")?.dataset ?? {};

let wanted = 0; // a step that the page must come to show
let doubted = false; // the server was away, and may have been restored to an earlier step
let fetching = false;

async function catchUp() {
  if (fetching) return;
  fetching = true;
  try {
    while (doubted || Number(head().seq) < wanted) {
      if (isSending()) {
        await new Promise((resolve) => setTimeout(resolve, 30)); // its answer may be all that is needed
        continue;
      }
      const before = head().seq;
      const html = await (await fetch(location.href)).text();
      if (head().seq === before) show(html); // or else something newer has come meanwhile
      doubted = false;
    }
  } catch {
    setTimeout(catchUp, 1000);
  } finally {
    fetching = false;
  }
}

let connections = 0;

/** @type {EventSource | undefined} */
let stream;

// A hidden tab closes its stream, and catches up when it is looked at again.
function listen() {
  stream?.close();
  if (document.hidden || !head().events) return;
  const source = (stream = new EventSource(`${head().events}?after=${head().seq}`));
  source.onopen = () => {
    [wanted, doubted] = [0, connections++ > 0];
    catchUp();
  };
  source.onmessage = (event) => {
    wanted = Number(event.lastEventId);
    catchUp();
  };
  source.onerror = async () => {
    if (source.readyState !== EventSource.CLOSED) return; // it tries again by itself
    const response = await fetch(location.href).catch(() => undefined);
    if (response?.status === 401) show(await response.text()); // the seat is gone
    else setTimeout(listen, 2000);
  };
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
listen();

/** @returns {HTMLInputElement | null} */
const realDice = () => document.querySelector("input#real-dice");

document.addEventListener("formdata", (event) => {
  if (event instanceof FormDataEvent) event.formData.set("dice", realDice()?.value ?? "");
}, true);

/** @param {HTMLFormElement} form one with a chance for every mix of what can be ticked */
function showChance(form) {
  const mix = [...form.querySelectorAll("input:checked")].reduce((bits, box) => bits | Number(box.getAttribute("data-bit")), 0);
  const chance = form.querySelector(".chance");
  if (chance) chance.textContent = JSON.parse(form.dataset.chances ?? "[]")[mix] ?? "";
}

let target = "";
/** @type {string | undefined} */
let noticed;
let lastAnnounced = document.querySelector(".latest")?.id;

function restore() {
  for (const form of document.forms) if (form.dataset.chances) showChance(form);
  const kept = document.querySelector(`input[type="radio"][name="target"][value="${CSS.escape(target)}"]`);
  if (kept instanceof HTMLInputElement) kept.checked = true;
}

/** @param {HTMLFormElement} form one whose page shows what sending it would do, once its values are in the address */
async function preview(form) {
  const address = new URL(location.href);
  const as = address.searchParams.get("as");
  address.search = as ? `as=${as}` : "";
  for (const [name, value] of new FormData(form)) if (name !== "dice") address.searchParams.append(name, String(value));
  history.replaceState(null, "", address);
  const html = await (await fetch(address)).text();
  if (location.href === address.href && form.isConnected && !isSending()) show(html);
}

document.addEventListener("change", (event) => {
  const form = event.target instanceof Element && event.target.closest("form[data-preview]");
  if (form instanceof HTMLFormElement) preview(form).catch(() => {}); // the roll itself still works
  if (event.target instanceof HTMLInputElement && event.target.name === "target") target = event.target.value;
  restore();
});

document.addEventListener("shown", (event) => {
  const sent = event instanceof CustomEvent && event.detail;
  const dice = realDice();
  if (sent && dice && !document.getElementById("refused")) dice.value = "";
  restore();
  const latest = document.querySelector(".latest");
  if (latest && latest.id !== lastAnnounced) announce(latest.textContent ?? "");
  lastAnnounced = latest?.id;
  // A roll that is asked of this player must not wait below the fold, but nothing moves under someone who is typing.
  const ask = document.querySelector("#player .urgent[id^=ask-]");
  if (ask && ask.id !== noticed && !document.activeElement?.matches("input, textarea")) ask.scrollIntoView({ block: "nearest" });
  noticed = ask?.id;
});

document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.id === "print") print();
});
