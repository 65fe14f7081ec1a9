// Gives each state its colour. The map and the timeline both ask here, so they always agree.
import { colourAt } from "../../../inspector/scripts/colours.js";
import { checked, theme } from "../state";
import { parentOf } from "./paths";

/** The index of each state's colour, by chart and then by path. A state keeps its colour while the sheets change. */
const indices = new Map<string, Map<string, number>>();
let count = 0;

function assign(chart: string, path: string): number {
  const byPath = indices.get(chart) ?? new Map<string, number>();
  indices.set(chart, byPath);
  const index = byPath.get(path) ?? count++;
  byPath.set(path, index);
  return index;
}

/** Numbers the innermost states in the order of the sheets, as a report does. Call it when another world opens. */
export function resetColours(): void {
  indices.clear();
  count = 0;
  for (const { name, states } of checked.peek()?.charts ?? []) {
    const parents = new Set(states.map(parentOf));
    for (const path of states) if (!parents.has(path)) assign(name, path);
  }
}

export function colourIndex(chart: string, path: string): number {
  if (count === 0) resetColours();
  return assign(chart, path);
}

/** Returns a CSS colour that a canvas can use too. It reads `theme`, so its caller follows a change of theme. */
export function stateColour(chart: string, path: string): string {
  void theme.value;
  const style = getComputedStyle(document.documentElement);
  return colourAt(colourIndex(chart, path), (name) => style.getPropertyValue(`--${name}`));
}
