// Keeps a table's page up to date.
//
// The server's stream of events says only which step the table has reached. When the page is behind that, it fetches
// itself again. Whatever goes wrong, the page stays as it is and tries again, unless its seat is gone.
//
// A browser opens at most six connections to a server, and a stream holds one. So only the few windows that were last
// looked at have a stream, and the others ask for the step every second.
import { isSending } from "./forms.js";
import { clearWarning, fetchPage, NoPage, pageOf, show, sleep, warn } from "./pages.js";

const maxStreams = 3; // in one browser
const retryPause = 1000; // in milliseconds, which is also how often a window with no stream asks

/** @returns {DOMStringMap | undefined} the seat's path, the page's address, and the last step that it shows */
function head() {
  return document.getElementById("head")?.dataset;
}

function shownStep() {
  return Number(head()?.seq);
}

let latestStep = 0; // that the server has told of
let mustRefetch = false; // the server was away, and may have been restored to an earlier step
let catchingUp = false;

function isBehind() {
  return head() !== undefined && (mustRefetch || shownStep() < latestStep);
}

async function catchUp() {
  if (catchingUp) return;
  catchingUp = true;
  while (isBehind()) await refetch().catch(fail);
  catchingUp = false;
}

async function refetch() {
  if (isSending()) {
    await sleep(30); // the form's answer may be all that is needed
    return;
  }
  const step = shownStep();
  const address = location.href;
  const page = await fetchPage(address);
  clearWarning("connection");
  const isOutdated = shownStep() !== step || location.href !== address;
  if (isOutdated) return;
  mustRefetch = false;
  show(page);
}

/**
 * Shows Rollbook's own word that the seat or the table is gone. At any other failure it warns, and waits.
 * @param {unknown} failure
 */
async function fail(failure) {
  if (failure instanceof NoPage && failure.errorPage && [401, 403, 404].includes(failure.status)) {
    clearWarning("connection");
    show(failure.errorPage);
    return;
  }
  warn("connection", "Rollbook cannot be reached. This page goes on when it is back.");
  await sleep(retryPause);
}

/** @type {EventSource | undefined} */
let stream;

/** The windows of this browser that have opened a stream since this one did. */
const newerWindows = new Set();
const otherWindows = new BroadcastChannel("rollbook-streams");
const thisWindow = Math.random();

otherWindows.onmessage = ({ data: name }) => {
  newerWindows.add(name);
  if (newerWindows.size >= maxStreams) closeStream();
};

function closeStream() {
  stream?.close();
  stream = undefined;
}

function openStream() {
  newerWindows.clear();
  otherWindows.postMessage(thisWindow);
  stream = new EventSource(`${head()?.path}/events?after=${shownStep()}`);
  stream.onmessage = (event) => {
    latestStep = Number(event.lastEventId);
    catchUp();
  };
  stream.onerror = () => {
    closeStream(); // the next look finds out why
    mustRefetch = true;
  };
}

async function askForStep() {
  const response = await fetch(`${head()?.path}/step`);
  if (!response.ok) await pageOf(response); // which throws, with the reason
  latestStep = Number(await response.json());
  mustRefetch ||= latestStep < shownStep();
  clearWarning("connection");
}

/** Does for a window with no stream what the stream would, and opens one if there is room. */
async function look() {
  if (stream || !head()) return;
  try {
    await askForStep();
  } catch (failure) {
    mustRefetch = true;
    await fail(failure);
    return;
  }
  await catchUp();
  if (!stream && head() && newerWindows.size < maxStreams) openStream();
}

/** Gives this window a stream, as it is now the one that is looked at. */
function comeForward() {
  newerWindows.clear();
  look();
}

/** Opens the stream afresh, as one can die unnoticed while a phone sleeps or changes its network. */
function reconnect() {
  closeStream();
  comeForward();
}

addEventListener("focus", comeForward);
addEventListener("online", reconnect);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) reconnect();
});

// A refused upload is answered at an address that cannot be fetched again.
if (location.pathname !== head()?.path) history.replaceState(null, "", head()?.address);

async function follow() {
  for (;;) {
    await look();
    await sleep(retryPause);
  }
}

follow();
