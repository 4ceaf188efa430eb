// Brings the page up to date in place, so that focus, scroll, open drawers and half-typed text all stay.

/**
 * @param {Node} node
 * @returns {string} what must be equal for one node to be updated into another
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName}#${node.getAttribute("id") ?? ""}@${node.getAttribute("name") ?? ""}`;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  const folds = old instanceof HTMLDetailsElement; // whoever is reading decides what is open
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !(folds && name === "open")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !(folds && name === "open")) old.setAttribute(name, value);
  }
}

/**
 * Makes old look like fresh. A control that nobody has touched follows its attributes by itself.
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

  // Moving an element would take its focus away, so those that stay are matched in order, and the rest go or come.
  const awaited = new Set([...fresh.children].filter((child) => child.hasAttribute("id")).map(identity));
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    awaited.delete(identity(child));
    /** @type {ChildNode[]} */
    const passed = [];
    let match = next;
    while (child instanceof Element && match && identity(match) !== identity(child) && !awaited.has(identity(match))) {
      passed.push(match);
      match = match.nextSibling;
    }
    if (!match || identity(match) !== identity(child)) {
      old.insertBefore(child, next);
      continue;
    }
    for (const node of passed) node.remove();
    next = match.nextSibling;
    morph(match, child);
  }
  while (next) {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  }
}
