// Stands in for the server and the address bar: it starts the engine, keeps its saves, and hands it each request.
import { show, warn } from "../page/static/forms.js";

/** @typedef {{path: string, redirected: boolean, html: string}} Answer */
/** @typedef {(method: string, path: string, body: string, done: (answer: Answer) => void) => void} Serve */

const parcel = /** @type {HTMLElement} */ (document.getElementById("parcel"));

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** Gives the engine its leaves, or null where the browser will keep nothing. */
async function openLeaves() {
  try {
    const opening = indexedDB.open(`rollbook:${parcel.dataset.book}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("leaves");
    const database = await outcome(opening);
    return {
      /** @param {string} prefix */
      async read(prefix) {
        const leaves = database.transaction("leaves").objectStore("leaves");
        const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
        const [keys, texts] = await Promise.all([outcome(leaves.getAllKeys(range)), outcome(leaves.getAll(range))]);
        return JSON.stringify(Object.fromEntries(keys.map((key, i) => [key, texts[i]])));
      },
      /** @param {string} changes */
      write: (changes) => new Promise((resolve, reject) => {
        const transaction = database.transaction("leaves", "readwrite");
        for (const [key, text] of Object.entries(JSON.parse(changes))) {
          if (text) transaction.objectStore("leaves").put(text, key);
          else transaction.objectStore("leaves").delete(key);
        }
        transaction.oncomplete = () => resolve("");
        transaction.onabort = () => reject(transaction.error);
      }),
    };
  } catch {
    return null;
  }
}

/** @returns {Promise<Serve>} */
async function startEngine() {
  const { Engine, ...book } = JSON.parse(parcel.textContent ?? "");
  const packed = new Blob([Uint8Array.from(atob(Engine), (c) => c.charCodeAt(0))]);
  const wasm = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const go = new (Reflect.get(globalThis, "Go"))();
  const [{ instance }, leaves] = await Promise.all([WebAssembly.instantiate(wasm, /** @type {WebAssembly.Imports} */ (go.importObject)), openLeaves()]);
  if (!leaves) document.addEventListener("shown", () => warn("This browser will keep no saves here, so the game lasts only until you close it."), { once: true });
  return new Promise((ready) => {
    Reflect.set(globalThis, "rollbook", { book: JSON.stringify(book), leaves, ready });
    go.run(instance);
  });
}

const engine = startEngine();

/** @param {string} method @param {string} path @param {string} body @returns {Promise<Answer>} */
const ask = async (method, path, body) => {
  const serve = await engine;
  await new Promise((painted) => setTimeout(painted)); // the engine has the page's one thread while it works
  return new Promise((done) => serve(method, path, body, done));
};

/** @param {string} path */
const address = (path) => `${location.href.split("#")[0]}#${path}`;

Reflect.set(globalThis, "fetch", async (/** @type {string} */ path, /** @type {RequestInit} */ options) => {
  const answer = await ask("POST", path, String(options.body));
  return { redirected: answer.redirected, url: address(answer.path), text: async () => answer.html };
});

async function turn() {
  const answer = await ask("GET", location.hash.startsWith("#/") ? location.hash.slice(1) : "/", "");
  if (answer.redirected) history.replaceState(null, "", address(answer.path));
  document.body.replaceChildren(); // as a new page would have it: nothing typed, and nothing unfolded
  show(answer.html);
}

// There is nowhere else for a form to go.
document.addEventListener("submit", ({ target }) => target instanceof Element && target.setAttribute("data-live", ""), true);
addEventListener("hashchange", turn);
turn().catch((failure) => warn(`The book cannot be opened in this browser: ${failure}`));
