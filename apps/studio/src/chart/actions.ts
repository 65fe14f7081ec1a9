// What the user can do with the chart, by pointer, by key or by button.
import { computed, effect, signal } from "@preact/signals";
import { breakpoints, toggleBreakpoint } from "../play";
import type { Place } from "../protocol";
import { addRule, reveal } from "../sheets";
import { cursor, files, notify } from "../state";
import { targetName } from "./paths";
import { chartInfo, chartName, keepingChart, picture } from "./picture";
import { rowOfState, statesOfRow } from "./state-rows";

/** The state that was picked in the chart itself, since the cursor last moved. */
export const pickedState = signal<string | undefined>(undefined);

/** An arrow that is being drawn. `to` is the state under its head. Only a pointer gives it a `point` in the window. */
export const link = signal<{ from: string; to?: string; point?: DOMPoint } | undefined>(undefined);

/** The state that the buttons below the chart act on. */
export const currentState = computed(() => {
  const candidates = [pickedState.value, ...(cursor.value ? statesOfRow(cursor.value) : [])];
  return candidates.find((path) => path !== undefined && picture.value?.figure.states.has(path));
});

export const statesWithBreakpoints = computed(() => {
  const own = breakpoints.value.filter((one) => one.kind === "state").filter(({ chart }) => chart === chartName.value);
  return own.map(({ state }) => state);
});

export const isEditable = computed(() => {
  return files.value.some(({ name, readOnly }) => name === chartInfo.value?.file && !readOnly);
});

export function isSamePlace(a: Place | undefined, b: Place | undefined): boolean {
  return a !== undefined && a.file === b?.file && a.row === b.row;
}

export function pickState(path: string): void {
  const place = rowOfState(path);
  if (place) keepingChart(() => reveal(place));
  pickedState.value = path;
}

/** An arrow can stand for several rows. Each click goes to the next of them. */
export function pickArrow(id: string): void {
  const rows = picture.peek()?.edges[id]?.rows ?? [];
  if (rows.length === 0) return;
  const next = (rows.findIndex((row) => isSamePlace(row, cursor.peek())) + 1) % rows.length;
  pickedState.value = undefined;
  keepingChart(() => reveal(rows[next]));
}

export function toggleStateBreakpoint(state: string): void {
  const chart = chartName.peek();
  if (chart !== undefined) toggleBreakpoint({ kind: "state", chart, state });
}

export function startLink(from: string): void {
  if (isEditable.peek()) link.value = { from };
  else notify("This chart's sheet cannot be edited here, so no row can be added.");
}

/** Adds the row of the arrow that is being drawn. Without a target, the arrow is dropped. */
export function finishLink(to?: string): void {
  const [drawn, info] = [link.peek(), chartInfo.peek()];
  link.value = undefined;
  // The picture of another chart stays for a moment while this one is laid out.
  if (!drawn || to === undefined || !info || info.name !== picture.peek()?.chart) return;
  addRule(info.file, { state: drawn.from, to: targetName(to, info.states) });
}

effect(() => {
  void cursor.value;
  pickedState.value = undefined;
});

effect(() => {
  void chartName.value;
  pickedState.value = link.value = undefined;
});
