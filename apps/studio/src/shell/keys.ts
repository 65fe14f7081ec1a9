// The keys that work anywhere on the page.
import { isHelpOpen } from "./Help";

/** A grid keeps the Tab key for itself, so there must be another way to leave a pane. */
function focusNextPane(step: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>(".shell-bar, .shell-pane")];
  const index = panes.findIndex((pane) => pane.contains(document.activeElement));
  const next = panes.at((Math.max(index, 0) + step) % panes.length);
  (next?.querySelector<HTMLElement>(".sheets-input, canvas[tabindex]") ?? next)?.focus();
}

export function onPageKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "F1") isHelpOpen.value = true;
  else if (event.key === "F6") focusNextPane(event.shiftKey ? -1 : 1);
  else return;
  event.preventDefault();
  event.stopPropagation();
}
