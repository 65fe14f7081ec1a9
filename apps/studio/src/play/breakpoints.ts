// Keeps the list of breakpoints, and keeps the engine's list the same.
import { computed, effect, signal, untracked } from "@preact/signals";
import { call } from "../engine";
import type { Breakpoint, Place } from "../protocol";
import { files, notifyOfError, shown, status } from "../state";
import { findRow, presentPlace } from "./rows";
import { isRunning, runningSheets } from "./signals";

export interface Entry {
  id: number;
  /** Its row is that of the page's sheets, which may be ahead of the running ones. */
  breakpoint: Breakpoint;
  agentName?: string;
  isOn: boolean;
  error: string;
}

const TRACE_PATIENCE_MS = 10_000;

export const entries = signal<readonly Entry[]>([]);
/** Those that are switched on. */
export const breakpoints = computed(() => entries.value.filter(({ isOn }) => isOn).map(({ breakpoint }) => breakpoint));

const lastHit = signal(0);
/** The id of the entry at which the world has paused, or 0. */
export const hitId = computed(() => (status.value?.stop?.breakpoint === undefined ? 0 : lastHit.value));

let lastId = 0;
/** The ids of the entries that the engine has, in its order. */
let sentIds: number[] = [];

function inRunningSheets(breakpoint: Breakpoint): Breakpoint | undefined {
  if (breakpoint.kind !== "row") return breakpoint;
  const row = findRow(breakpoint, files.peek(), runningSheets.peek());
  return row === undefined ? undefined : { ...breakpoint, row };
}

export async function sendBreakpoints(): Promise<void> {
  if (!isRunning.peek()) return;
  const sent = entries.peek().flatMap(({ id, breakpoint, isOn }) => {
    const running = isOn ? inRunningSheets(breakpoint) : undefined;
    return running ? [{ id, running }] : [];
  });
  const { errors } = await call("breakpoints", { list: sent.map(({ running }) => running) });
  sentIds = sent.map(({ id }) => id);
  entries.value = entries.peek().map((entry) => {
    const index = sentIds.indexOf(entry.id);
    const isWaiting = index < 0 && entry.isOn && entry.breakpoint.kind === "row";
    return { ...entry, error: isWaiting ? "The running world does not have this row yet." : (errors[index] ?? "") };
  });
}

function change(list: readonly Entry[]): void {
  entries.value = list;
  sendBreakpoints().catch(notifyOfError);
}

function agentOf(breakpoint: Breakpoint): number | undefined {
  return breakpoint.kind === "condition" ? undefined : breakpoint.agent;
}

export function describe(breakpoint: Breakpoint): string {
  if (breakpoint.kind === "condition") return breakpoint.text;
  if (breakpoint.kind === "row") return `${breakpoint.file} row ${String(breakpoint.row)}`;
  return `${breakpoint.chart}: ${breakpoint.state}`;
}

function isSamePlace(one: Breakpoint, other: Breakpoint): boolean {
  return one.kind === other.kind && describe(one) === describe(other);
}

export function switchBreakpoint(id: number, isOn: boolean): void {
  change(entries.peek().map((entry) => (entry.id === id ? { ...entry, isOn } : entry)));
}

export function addBreakpoint(breakpoint: Breakpoint): void {
  const twin = entries.peek().find((entry) => {
    return isSamePlace(entry.breakpoint, breakpoint) && agentOf(entry.breakpoint) === agentOf(breakpoint);
  });
  const followed = status.peek()?.agent;
  const agentName = followed?.id === agentOf(breakpoint) ? followed?.name : undefined;
  if (twin) switchBreakpoint(twin.id, true);
  else change([...entries.peek(), { id: ++lastId, breakpoint, agentName, isOn: true, error: "" }]);
}

export function removeBreakpoint(id: number): void {
  change(entries.peek().filter((entry) => entry.id !== id));
}

/** Removes the breakpoints that are on at this place, for whichever agent. If there are none, it adds this one. */
export function toggleBreakpoint(breakpoint: Breakpoint): void {
  const others = entries.peek().filter((entry) => !entry.isOn || !isSamePlace(entry.breakpoint, breakpoint));
  if (others.length < entries.peek().length) change(others);
  else addBreakpoint(breakpoint);
}

export function clearBreakpoints(): void {
  change([]);
}

/** Only the inspector knows which row has led to a state, and only once it has read the trace of this tick. */
function rowThatLedTo(state: string): Promise<Place | undefined> {
  return new Promise((found) => {
    const stopWatching = shown.subscribe((now) => {
      const row = now?.rows.at(-1);
      if (row && now?.states.some((path) => `${path}/`.startsWith(`${state}/`))) found(presentPlace(row));
    });
    setTimeout(() => {
      stopWatching();
      found(undefined);
    }, TRACE_PATIENCE_MS);
  });
}

/** Marks the engine's breakpoint of this index as hit, and returns the row to show for it. */
export async function noteHit(index: number): Promise<Place | undefined> {
  const entry = entries.peek().find(({ id }) => id === sentIds[index]);
  lastHit.value = entry?.id ?? 0;
  const breakpoint = entry?.breakpoint;
  if (breakpoint?.kind === "row") return { file: breakpoint.file, row: breakpoint.row };
  const place = breakpoint?.kind === "state" ? await rowThatLedTo(breakpoint.state) : undefined;
  return hitId.peek() === 0 ? undefined : place;
}

/** Keeps each breakpoint with its row as rows are inserted, moved and deleted. */
export function watchRows(): void {
  let before = files.peek();
  effect(() => {
    const after = files.value;
    const moved = entries.peek().flatMap((entry) => {
      if (entry.breakpoint.kind !== "row") return [entry];
      const row = findRow(entry.breakpoint, before, after);
      if (row === undefined) return [];
      return [row === entry.breakpoint.row ? entry : { ...entry, breakpoint: { ...entry.breakpoint, row } }];
    });
    before = after;
    if (moved.length < entries.peek().length) untracked(() => change(moved));
    else if (moved.some((entry, index) => entry !== entries.peek()[index])) entries.value = moved;
  });
}
