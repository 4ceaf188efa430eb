// Stands in for the server and the address bar: it starts the engine, keeps its saves, and hands it each request.
// The engine is the reader's Go code, built as WebAssembly. The path of the page on show is kept after the "#".
import { parse, show, sleep, warn } from "../page/static/pages.js";

/** @typedef {{path: string, redirected: boolean, html: string}} Answer */
/** @typedef {(method: string, path: string, body: string, done: (answer: Answer) => void) => void} Serve */

/** The element that holds the book and the engine, as JSON. */
const embedded = /** @type {HTMLElement} */ (document.getElementById("parcel"));

/** The object store that holds the saves, as text by key. Readers' browsers have it under this name. */
const storeName = "leaves";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBDatabase} database
 * @param {string} key
 * @returns {Promise<string>} the stored text, or an empty one
 */
async function getStored(database, key) {
  const store = database.transaction(storeName).objectStore(storeName);
  return (await resultOf(store.get(key))) ?? "";
}

/**
 * @param {IDBDatabase} database
 * @param {string} prefix
 * @returns {Promise<string>} a JSON object of every stored text whose key starts with the prefix
 */
async function readStored(database, prefix) {
  const store = database.transaction(storeName).objectStore(storeName);
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [keys, texts] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
  const entries = keys.map((key, i) => [key, texts[i]]);
  return JSON.stringify(Object.fromEntries(entries));
}

/**
 * Makes all of the changes, or none.
 * @param {IDBDatabase} database
 * @param {string} changes a JSON object of texts by key, in which an empty text deletes its key
 * @returns {Promise<string>} which is empty
 */
function writeStored(database, changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(storeName, "readwrite");
    const store = transaction.objectStore(storeName);
    for (const [key, text] of Object.entries(JSON.parse(changes))) {
      if (text) {
        store.put(text, key);
      } else {
        store.delete(key);
      }
    }
    transaction.oncomplete = () => resolve("");
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Gives the engine its storage, or null where the browser will keep nothing. */
async function openStorage() {
  try {
    const opening = indexedDB.open(`rollbook:${embedded.dataset.book}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
    const database = await resultOf(opening);
    return {
      get: (/** @type {string} */ key) => getStored(database, key),
      read: (/** @type {string} */ prefix) => readStored(database, prefix),
      write: (/** @type {string} */ changes) => writeStored(database, changes),
    };
  } catch {
    return null;
  }
}

/**
 * @param {string} base64 of gzipped bytes
 * @returns {Promise<ArrayBuffer>}
 */
function unpack(base64) {
  const gzipped = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @returns {Promise<Serve>} */
async function startEngine() {
  const { Engine: packedEngine, ...book } = JSON.parse(embedded.textContent ?? "");
  const wasm = await unpack(packedEngine);
  const GoRuntime = Reflect.get(globalThis, "Go"); // from Go's own wasm_exec.js
  const go = new GoRuntime();
  const imports = /** @type {WebAssembly.Imports} */ (go.importObject);
  const [{ instance }, storage] = await Promise.all([WebAssembly.instantiate(wasm, imports), openStorage()]);
  if (!storage) warn("saves", "This browser will keep no saves here, so the game lasts only until you close it.");
  return new Promise((ready) => {
    // The engine reads this global, and calls ready with its Serve function.
    Reflect.set(globalThis, "rollbook", { book: JSON.stringify(book), leaves: storage, ready });
    go.run(instance);
  });
}

const engine = startEngine();

/**
 * @param {string} method
 * @param {string} path
 * @param {string} body
 * @returns {Promise<Answer>}
 */
async function askEngine(method, path, body) {
  const serve = await engine;
  await sleep(0); // lets the browser paint first, since the engine has the page's one thread while it works
  return new Promise((done) => serve(method, path, body, done));
}

/** @param {string} path */
function addressOf(path) {
  const [file] = location.href.split("#");
  return `${file}#${path}`;
}

/**
 * Takes the place of fetch, with just as much of a Response as forms.js uses.
 * @param {string} path
 * @param {RequestInit} options
 */
async function postToEngine(path, options) {
  const answer = await askEngine("POST", path, String(options.body));
  return { redirected: answer.redirected, url: addressOf(answer.path), text: async () => answer.html };
}

Reflect.set(globalThis, "fetch", postToEngine);

/** Shows the page that the address names. */
async function loadPage() {
  const path = location.hash.startsWith("#/") ? location.hash.slice(1) : "/";
  const answer = await askEngine("GET", path, "");
  if (answer.redirected) history.replaceState(null, "", addressOf(answer.path));
  document.body.replaceChildren(); // as a new page would have it: nothing typed, and nothing unfolded
  show(parse(answer.html));
}

/**
 * Has forms.js send every form, since there is no server for the browser to send one to.
 * @param {Event} event
 */
function makeFormLive({ target }) {
  if (target instanceof Element) target.setAttribute("data-live", "");
}

document.addEventListener("submit", makeFormLive, { capture: true });
addEventListener("hashchange", loadPage);

// A link to the address that is on show changes nothing in it, as Cancel does on the page that asks for a die.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.href === location.href) loadPage();
});

loadPage().catch((failure) => warn("engine", `The book cannot be opened in this browser: ${failure}`));
