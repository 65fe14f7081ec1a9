// Keeps the keyboard's focus in place while panels replace or disable their buttons.
import { byId } from "./dom.js";

/** Returns the texts of an element's parts, or its own text if it has no parts. @param {Element} element */
function partTexts(element) {
  const parts = element.childElementCount > 0 ? [...element.children] : [element];
  return parts.map((part) => part.ariaLabel ?? part.textContent);
}

/** Returns the enabled controls of a panel that are of the same kind. @param {Element} panel @param {Element} model */
function controlsLike(panel, model) {
  const isAlike = (/** @type {Element} */ other) => other.classList[0] === model.classList[0];
  const all = /** @type {HTMLElement[]} */ ([...panel.getElementsByTagName(model.localName)]);
  return all.filter((other) => isAlike(other) && !other.matches(":disabled"));
}

/**
 * Returns the control of a panel that shares the most texts with one that was removed, if any shares one. The control
 * at `position` wins a tie, even if it shares none.
 * @param {HTMLElement} panel @param {Element} removed @param {number} position
 */
function replacementOf(panel, removed, position) {
  const texts = new Set(partTexts(removed));
  let best;
  let bestScore = 0;
  for (const [index, other] of controlsLike(panel, removed).entries()) {
    const score = partTexts(other).filter((text) => texts.has(text)).length + (index === position ? 0.5 : 0);
    if (score > bestScore) [best, bestScore] = [other, score];
  }
  return best;
}

/** Returns the element with the focus, which in the studio is inside a shadow root. */
function focusedElement() {
  return document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
}

/**
 * Runs `update`. If that removes or disables the element with the focus, its replacement or its panel gets the focus.
 * @param {() => void} update
 * @param {boolean} [keepsPosition] True if the same controls are expected again, though their texts may change.
 */
export function keepingFocus(update, keepsPosition = false) {
  const focused = /** @type {HTMLElement | null} */ (focusedElement());
  const panel = focused?.closest("section");
  const position = keepsPosition && focused && panel ? controlsLike(panel, focused).indexOf(focused) : -1;
  const wasUsable = focused && !focused.matches(":disabled");
  update();
  if (!wasUsable || (focused.isConnected && !focused.matches(":disabled"))) return;
  if (panel && !panel.hasAttribute("tabindex")) panel.tabIndex = -1;
  (panel ? (replacementOf(panel, focused, position) ?? panel) : byId("scrubber")).focus({ preventScroll: true });
}
