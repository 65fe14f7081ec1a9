// Gives each state its colour. The map and the timeline both ask here, so they always agree.
import { signal } from "@preact/signals";
import { colourAt } from "../../../inspector/scripts/colours.js";
import { checked, theme } from "../state";
import { parentOf } from "./paths";

/** The index of each state's colour, by chart and then by path. A state keeps its colour while the sheets change. */
const indices = new Map<string, Map<string, number>>();
let count = 0;
const resets = signal(0);

function assign(chart: string, path: string): number {
  const byPath = indices.get(chart) ?? new Map<string, number>();
  indices.set(chart, byPath);
  const index = byPath.get(path) ?? count++;
  byPath.set(path, index);
  return index;
}

/** Numbers the innermost states in the order of the sheets, as a report does. */
function assignAll(): void {
  for (const { name, states } of checked.peek()?.charts ?? []) {
    const parents = new Set(states.map(parentOf));
    for (const path of states) if (!parents.has(path)) assign(name, path);
  }
}

/** Call this when another world opens. */
export function resetColours(): void {
  indices.clear();
  count = 0;
  resets.value = resets.peek() + 1;
}

export function colourIndex(chart: string, path: string): number {
  if (count === 0) assignAll();
  return assign(chart, path);
}

/** Returns a CSS colour that a canvas can use too. It reads the signals that can change that colour. */
export function stateColour(chart: string, path: string): string {
  void [theme.value, resets.value];
  const style = getComputedStyle(document.documentElement);
  return colourAt(colourIndex(chart, path), (name) => style.getPropertyValue(`--${name}`));
}
