// Keeps the keyboard's focus in place while panels replace or disable their buttons.
import { byId } from "./dom.js";

/** Returns the texts of an element's parts, or its own text if it has no parts. @param {Element} element */
function partTexts(element) {
  return (element.childElementCount > 0 ? [...element.children] : [element]).map((part) => part.textContent);
}

/**
 * Returns the control of a panel that shares the most texts with one that was removed, if any shares one.
 * @param {HTMLElement} panel @param {Element} removed
 */
function replacementOf(panel, removed) {
  const texts = new Set(partTexts(removed));
  let best;
  let mostShared = 0;
  for (const other of panel.getElementsByTagName(removed.localName)) {
    if (other.classList[0] !== removed.classList[0] || other.matches(":disabled")) continue;
    const shared = partTexts(other).filter((text) => texts.has(text)).length;
    if (shared > mostShared) [best, mostShared] = [/** @type {HTMLElement} */ (other), shared];
  }
  return best;
}

/**
 * Runs `update`. If that removes or disables the element with the focus, its replacement or its panel gets the focus.
 * @param {() => void} update
 */
export function keepingFocus(update) {
  const focused = document.activeElement;
  const panel = focused?.closest("section");
  update();
  if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
  if (panel && !panel.hasAttribute("tabindex")) panel.tabIndex = -1;
  (panel ? (replacementOf(panel, focused) ?? panel) : byId("scrubber")).focus({ preventScroll: true });
}
