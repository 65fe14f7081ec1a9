// Builds HTML elements. A string always becomes a text node, so nothing in a trace is read as markup.

/** @typedef {Node | string} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Content[]} contents
 */
export function make(tag, classes, ...contents) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...contents);
  return element;
}

/** @type {NonElementParentNode[]} */
let idScopes = [document];

/**
 * Makes `byId` search these roots instead of the document. The studio keeps the panels in shadow roots.
 * @param {NonElementParentNode[]} roots
 */
export function findIdsIn(roots) {
  idScopes = roots;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (idScopes.map((root) => root.getElementById(id)).find(Boolean));
}

/** @param {string} id The id of an input, a select or a button. */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} classes @param {() => void} action @param {Content[]} contents */
export function button(classes, action, ...contents) {
  const element = make("button", classes, ...contents);
  element.addEventListener("click", action);
  return element;
}

/** Returns text that is cut off if it does not fit. Its tooltip has the whole text. @param {string} text */
export function clipped(text) {
  return Object.assign(make("span", "clip", text), { title: text });
}

/** @param {string} id @param {string} title @param {string} hint Grey text that follows the title. */
export function setHeading(id, title, hint) {
  byId(id).replaceChildren(`${title} `, make("span", "quiet hint", hint));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns a note that says how many items a list leaves out, or no note if it shows all.
 * @param {number} shown @param {number} all @param {string} noun
 */
export function andMore(shown, all, noun) {
  return all > shown ? [make("p", "quiet", `And ${counted(all - shown, `more ${noun}`)}.`)] : [];
}

/** @param {Content[][]} parts @param {string} separator */
export function joined(parts, separator) {
  return parts.flatMap((part, index) => (index > 0 ? [separator, ...part] : part));
}

/**
 * Returns a function that runs `action` only if one of `inputs` has changed since the previous call.
 * @param {() => unknown[]} inputs
 * @param {() => void} action
 */
export function whenChanged(inputs, action) {
  /** @type {unknown[] | undefined} */
  let before;
  return () => {
    const now = inputs();
    if (before?.every((input, index) => input === now[index])) return;
    before = now;
    action();
  };
}
