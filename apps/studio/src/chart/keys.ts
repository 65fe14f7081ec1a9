// The chart's keys. It is one tab stop, and the arrow keys move among its states.
import { finishLink, link, pickedState, pickState, startLink, toggleStateBreakpoint } from "./actions";
import { box, centreOf, fit, zoom } from "./camera";
import { picture } from "./picture";
import { stateOf } from "./pointer";

export const ZOOM_STEP = 1.3;

const DIRECTIONS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function focusState(path: string | undefined): void {
  if (path !== undefined) picture.peek()?.figure.states.get(path)?.focus();
}

/** Returns the nearest state in a direction. A parent counts as being where its name is. */
function neighbourOf(path: string, [x, y]: [number, number]): string | undefined {
  const states = [...(picture.peek()?.figure.states ?? [])];
  const points = new Map(states.map(([other, shape]) => [other, centreOf(shape.querySelector("text, div") ?? shape)]));
  const start = points.get(path) ?? new DOMPoint();
  let [nearest, least]: [string | undefined, number] = [undefined, Infinity];
  for (const [other, point] of points) {
    const [dx, dy] = [point.x - start.x, point.y - start.y];
    const [ahead, aside] = [dx * x + dy * y, Math.abs(dx * y - dy * x)];
    if (ahead > 1 && ahead + 2 * aside < least) [nearest, least] = [other, ahead + 2 * aside];
  }
  return nearest;
}

/** The arrow keys can miss a state in a crowded chart. This order reaches every one. */
function stateAfter(path: string, step: 1 | -1): string | undefined {
  const paths = [...(picture.peek()?.figure.states.keys() ?? [])];
  return paths.at((paths.indexOf(path) + step) % paths.length);
}

function actionOf(key: string, state: string | undefined): (() => void) | undefined {
  if (key === "+" || key === "=") return () => zoom(ZOOM_STEP);
  if (key === "-" || key === "_") return () => zoom(1 / ZOOM_STEP);
  if (key === "0") return fit;
  if (key === "Escape" && link.peek()) return () => finishLink();
  if (state === undefined) return undefined;
  const direction = DIRECTIONS[key];
  if (direction) return () => focusState(neighbourOf(state, direction));
  if (key === "PageDown" || key === "PageUp") return () => focusState(stateAfter(state, key === "PageDown" ? 1 : -1));
  if (key === "Enter" || key === " ") return () => (link.peek() ? finishLink(state) : pickState(state));
  if (key.toLowerCase() === "a") return () => startLink(state);
  if (key.toLowerCase() === "b") return () => toggleStateBreakpoint(state);
  return undefined;
}

export function listenToKeys(): void {
  box.addEventListener("keydown", (event) => {
    const action = actionOf(event.key, stateOf(event.target));
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  box.addEventListener("focusin", ({ target }) => {
    const drawn = link.peek();
    if (drawn) link.value = { from: drawn.from, to: stateOf(target) };
    else if (box.querySelector(":focus-visible")) pickedState.value = stateOf(target); // A drag to pan picks nothing.
  });
  box.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !box.contains(relatedTarget)) finishLink();
  });
}
