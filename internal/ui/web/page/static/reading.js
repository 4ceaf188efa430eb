// Number keys, links inside sentences, and where the eye goes after a move.
import { announce } from "./forms.js";

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^[1-9]$/.test(event.key)) return;
  const button = document.querySelector(`button[data-key="${event.key}"]`);
  if (button instanceof HTMLButtonElement) button.click();
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('.prose a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  const target = decodeURIComponent(link.getAttribute("href") ?? "").slice(1).toLowerCase();
  const button = [...document.querySelectorAll("button")].find((b) => b.dataset.target?.toLowerCase() === target);
  button?.click();
});

/** @returns {string | undefined} a name for the passage on show, which changes when the page is turned */
function leaf() {
  return document.querySelector("main")?.dataset.leaf;
}

let lastLeaf = leaf();

document.addEventListener("shown", (event) => {
  const form = event instanceof CustomEvent ? event.detail : undefined;
  const turned = leaf() !== undefined && leaf() !== lastLeaf;
  lastLeaf = leaf() ?? lastLeaf;
  if (turned || leaf() === undefined) {
    if (turned) document.querySelector("aside")?.togglePopover?.(false);
    scrollTo(0, 0);
    document.querySelector("h1")?.focus({ preventScroll: true });
    return;
  }
  announce([...document.querySelectorAll(document.getElementById("hint") ? "#hint" : ".fresh > ul > li > span, .prose.fresh")].map((line) => line.textContent).join(" "));
  if (document.activeElement?.closest("aside") || form?.getAttribute("id") === "options") return;
  const next = document.getElementById("hint") ?? document.querySelector(".ending, .choices");
  if (document.activeElement === document.body) next?.querySelector("button")?.focus({ preventScroll: true });
  if (!document.activeElement?.closest(".shop")) next?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("change", (event) => {
  if (event.target instanceof HTMLInputElement && event.target.form?.getAttribute("id") === "options") event.target.form.requestSubmit();
});
