// The keys that steer the world. They work wherever the focus is, so they are keys that type nothing.
import { restart, step, stepBack, togglePlay } from "./actions";

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  if (event.altKey || document.querySelector("dialog[open]")) return undefined;
  if (event.ctrlKey || event.metaKey) return { ".": step, ",": stepBack }[event.key];
  if (event.repeat) return undefined;
  if (event.key === "F8") return event.shiftKey ? restart : togglePlay;
  // Space belongs to the grid, the buttons and the fields, so it plays only where it would do nothing else.
  const isSpaceFree = event.target === document.body || event.target instanceof HTMLCanvasElement;
  return event.key === " " && isSpaceFree ? togglePlay : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

export function listenToKeys(): void {
  addEventListener("keydown", onKeyDown, { capture: true });
}
