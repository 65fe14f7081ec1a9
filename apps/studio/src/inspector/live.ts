// Keeps one View supplied with the newest trace. Its cursor stays at the present until the user moves it.
import { effect, signal, untracked } from "@preact/signals";
import { setColours } from "../../../inspector/scripts/colours.js";
import { isInWorld, readTrace, statePath, type Trace } from "../../../inspector/scripts/trace.js";
import { View } from "../../../inspector/scripts/view.js";
import { colourIndex, resetColours } from "../chart/colours";
import { EngineLost } from "../engine";
import { follow } from "../play";
import type { Status } from "../protocol";
import { status, world } from "../state";
import { keepFetching } from "./fetching";
import { connectPanels, historyShadow, whyShadow } from "./panels";
import { chosenAgent, isTraceLate, keepShownCurrent, selection, selectionOf } from "./selection";

/** A trace has from 600 to 1,200 ticks. A timeline that showed them all would keep changing its scale. */
const TICKS_SHOWN = 600;

/** Why the last trace could not be shown. It is empty if it could. */
export const failure = signal("");

/** A new trace replaces the buttons and the tracks, which would end a click or a drag that has begun on one. */
const isPressed = signal(false);

let view: View | undefined;
/** This is true while the View has no trace of the chosen agent, or one of a run that has been left. */
let isOutdated = true;
let fetchAgain: () => void;

function forgetTrace(): void {
  isOutdated = true;
  selection.value = undefined;
}

/** Runs after each change of the View, whether the user or a new trace has made it. */
function publish(changed: View): void {
  if (isOutdated) return;
  const before = selection.peek();
  const after = selectionOf(changed);
  selection.value = after;
  if (before?.isPast && !after.isPast && changed.trace.last !== status.peek()?.tick) fetchAgain();
  if (!before || after.agent === before.agent || after.agent === chosenAgent.peek()) return;
  chosenAgent.value = after.agent;
  if (changed.entries.some((entry) => isInWorld(entry, changed.trace.last))) follow(after.agent);
}

function createView(trace: Trace): View {
  const created = new View(trace, true);
  created.maxSpan = TICKS_SHOWN;
  created.panels.push(() => publish(created));
  connectPanels(created);
  return created;
}

function receive(answer: unknown): void {
  failure.value = "";
  if (!Object.hasOwn(Object(answer) as object, "agents")) return forgetTrace(); // Nothing has been recorded yet.
  const trace = readTrace(answer);
  const before = selection.peek();
  const id = chosenAgent.peek();
  const past = before?.isPast ? before.tick : undefined;
  const isCovered = past !== undefined && trace.agents.some((agent) => agent.id === id && agent.first <= past);
  // The engine forgets old ticks as the world plays on. The trace that the user is reading stays until they return.
  if (past !== undefined && !isCovered && before?.agent === id) return;
  if (id === undefined || !trace.agents.some((agent) => agent.id === id)) return forgetTrace();
  for (const chart of trace.charts) setColours(chart, (state) => colourIndex(chart.name, statePath(chart, state)));
  view ??= createView(trace);
  isOutdated = false;
  view.replaceTrace(trace, isCovered ? past : trace.last, id);
}

function fail(error: unknown): void {
  if (error instanceof EngineLost) return; // The top bar says so, and the last trace is still worth reading.
  forgetTrace();
  failure.value = error instanceof Error ? error.message : String(error);
}

function noticeStatus(before: Status | undefined, now: Status | undefined): void {
  if (now?.agent && now.agent.id !== before?.agent?.id) chosenAgent.value = now.agent.id;
  if (!now?.running) return forgetTrace();
  // After a rewind or a restart, the cursor is at the present again.
  const hasGoneBack = before !== undefined && (now.tick < before.tick || now.session !== before.session);
  const selected = selection.peek();
  if (hasGoneBack && selected) selection.value = { ...selected, isPast: false };
}

function watchPresses(): void {
  for (const { root } of [whyShadow, historyShadow]) {
    root.addEventListener("pointerdown", (event) => {
      // A list or a menu that opens may swallow the release.
      const opensList = event.target instanceof Element && event.target.closest("select") !== null;
      isPressed.value = event instanceof PointerEvent && event.button === 0 && !opensList;
    });
  }
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isPressed.value = false), true);
}

export function startInspector(): void {
  let before: Status | undefined;
  effect(() => {
    const now = status.value;
    untracked(() => noticeStatus(before, now));
    before = now;
  });
  keepShownCurrent();
  watchPresses();
  fetchAgain = keepFetching({
    isWatching: () => whyShadow.width.value > 0 || historyShadow.width.value > 0,
    isUrgent: () => isTraceLate.value,
    isBusy: () => isPressed.value,
    receive,
    fail,
  });
  world.subscribe(() => {
    resetColours();
    forgetTrace();
    chosenAgent.value = status.peek()?.agent?.id;
    fetchAgain();
  });
}
