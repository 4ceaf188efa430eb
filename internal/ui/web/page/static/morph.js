// Brings the page up to date in place, so that focus, scroll, open <details> and half-typed text all stay.
//
// Moving an element would take its focus away, so nothing is ever moved. The old and the fresh children of an element
// are gone through together, in order. Each fresh child updates the next old one that matches it, and the old ones that
// were skipped on the way are removed. A fresh child with no match is inserted.
//
// A tick, a chosen option and the focus belong to an element. So whatever stands for a choice matches only an element
// that stands for the same choice, and never one that has merely taken its place.

const tickable = 'input[type="checkbox"], input[type="radio"]';

/**
 * @param {Element} element
 * @returns {string} what tells it from its like: its id, or the choice that it stands for, or ""
 */
function keyOf(element) {
  if (element.hasAttribute("id")) return `#${element.getAttribute("id")}`;
  if (element instanceof HTMLOptionElement) return `=${element.value}`;
  const control = element instanceof HTMLLabelElement ? element.querySelector(tickable) : element;
  if (!control?.matches(`${tickable}, button[value]`)) return "";
  return `${control.getAttribute("name")}=${control.getAttribute("value")}`;
}

/**
 * @param {Node} node
 * @returns {string} what must be equal for one node to be updated into another
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName}@${node.getAttribute("name") ?? ""} ${keyOf(node)}`;
}

/**
 * @param {Element} element
 * @param {string} attribute
 * @returns {boolean} if it is the reader who decides the attribute, and not the server
 */
function isReadersChoice(element, attribute) {
  return element instanceof HTMLDetailsElement && attribute === "open";
}

/**
 * Lets the server fold or unfold a <details>, by changing its data-fold. One that is in use stays as it is.
 * @param {Element} old
 * @param {Element} fresh
 */
function followFold(old, fresh) {
  const hasChanged = old.getAttribute("data-fold") !== fresh.getAttribute("data-fold");
  if (hasChanged && !old.contains(document.activeElement)) old.toggleAttribute("open", fresh.hasAttribute("open"));
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  followFold(old, fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isReadersChoice(old, name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isReadersChoice(old, name)) old.setAttribute(name, value);
  }
}

/**
 * Finds the old node that a fresh one should update. The search never skips a node that is needed later, and text
 * matches only the very next node.
 * @param {ChildNode} fresh
 * @param {ChildNode | null} first the first old node that is not yet matched
 * @param {Set<string>} neededLater the identities of the fresh elements with a key that are still to come
 * @returns {ChildNode | null}
 */
function findMatch(fresh, first, neededLater) {
  const wanted = identity(fresh);
  for (let old = first; old; old = old.nextSibling) {
    const found = identity(old);
    if (found === wanted) return old;
    if (!(fresh instanceof Element) || neededLater.has(found)) return null;
  }
  return null;
}

/**
 * Removes the siblings from first up to but not including end, or up to the last if end is null.
 * @param {ChildNode | null} first
 * @param {ChildNode | null} end
 */
function removeUpTo(first, end) {
  let node = first;
  while (node && node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const keyed = [...fresh.children].filter((child) => keyOf(child) !== "");
  const neededLater = new Set(keyed.map(identity));
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    neededLater.delete(identity(child));
    const match = findMatch(child, next, neededLater);
    if (!match) {
      old.insertBefore(child, next);
      continue;
    }
    removeUpTo(next, match);
    next = match.nextSibling;
    morph(match, child);
  }
  removeUpTo(next, null);
}

/**
 * Keeps what the reader chose from a list, even if the fresh list lacks it. The list would otherwise fall back on its
 * first option, and the form would do something else. The server says what is wrong if the choice is sent.
 * @param {HTMLSelectElement} old
 * @param {HTMLSelectElement} fresh
 */
function morphSelect(old, fresh) {
  const chosen = old.selectedOptions[0];
  const usual = old.querySelector("option[selected]") ?? old.options[0];
  morphChildren(old, fresh);
  if (!chosen || chosen === usual) return;
  const isListed = [...old.options].some((option) => option.value === chosen.value);
  if (!isListed) old.append(chosen);
  old.value = chosen.value;
}

/**
 * Makes old look like fresh, except inside elements marked data-keep. The values of controls need no copying: one that
 * nobody has touched follows its attributes by itself.
 * @param {Node} old
 * @param {Node} fresh
 */
export function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  copyAttributes(old, fresh);
  if (old instanceof HTMLSelectElement && fresh instanceof HTMLSelectElement) {
    morphSelect(old, fresh);
  } else {
    morphChildren(old, fresh);
  }
}
