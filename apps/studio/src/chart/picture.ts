// Decides which chart is shown, and keeps its picture up to date with the sheets.
import { batch, computed, effect, signal } from "@preact/signals";
import { call } from "../engine";
import { selection } from "../inspector/selection";
import type { Drawing } from "../protocol";
import { checked, cursor, status } from "../state";
import { type Figure, figureOfStates, figureOfSvg } from "./figure";
import { layOut } from "./layout";

/** The engine answers one request at a time, so the drawing waits for a gap between keys and their diagnostics. */
const TYPING_PAUSE_MS = 80;
const SLOW_LAYOUT_MS = 1000;

export interface Picture {
  chart: string;
  figure: Figure;
  edges: Drawing["edges"];
  /** Pictures with the same key look the same, and share their figure. */
  key: string;
}

export const picture = signal<Picture | undefined>(undefined);
/** Why the picture is missing, is out of date, or has no arrows. */
export const note = signal("");
export const isStale = signal(false);
/** The chart that the user has last picked: by its name, by its sheet, or by one of its agents. */
export const pickedChart = signal("");

export const followedChart = computed(() => status.value?.agent?.chart);

/** A game may have charts that no sheet has. */
export const chartNames = computed(() => {
  const names = (checked.value?.charts ?? []).map(({ name }) => name);
  return followedChart.value === undefined ? names : [...new Set([...names, followedChart.value])];
});

export const chartName = computed(() => {
  const choices = [pickedChart.value, followedChart.value, chartNames.value.at(0)];
  return choices.find((name) => name !== undefined && chartNames.value.includes(name));
});

export const chartInfo = computed(() => checked.value?.charts.find(({ name }) => name === chartName.value));

const cursorChart = computed(() => checked.value?.charts.find(({ file }) => file === cursor.value?.file)?.name);

const tracedChart = computed(() => selection.value?.chart);

let isChartKept = false;

/** Moves the cursor without changing the chart. A row of a used chart is in that chart's sheet. */
export function keepingChart(moveCursor: () => void): void {
  isChartKept = true;
  try {
    moveCursor();
  } finally {
    isChartKept = false;
  }
}

/** Dims the last picture of the chart, or shows its bare states if it is too large. */
function showNote(chart: string, why: string, isTooLarge: boolean): void {
  const states = chartInfo.peek()?.states ?? [];
  const before = picture.peek();
  const key = `${chart}\n${states.join("\n")}`;
  batch(() => {
    note.value = why;
    isStale.value = !isTooLarge;
    if (isTooLarge && before?.key !== key) picture.value = { chart, figure: figureOfStates(states), edges: {}, key };
    else if (before?.chart !== chart) picture.value = undefined;
  });
}

async function draw(chart: string, isObsolete: () => boolean): Promise<void> {
  const drawing = await call("drawing", { chart });
  if (isObsolete()) return;
  if (!drawing.dot) return showNote(chart, drawing.note, checked.peek()?.ok === true);
  const timer = setTimeout(() => isObsolete() || showNote(chart, "Laying out the chart…", false), SLOW_LAYOUT_MS);
  const layout = await layOut(drawing.dot).finally(() => clearTimeout(timer));
  if (!layout || isObsolete()) return;
  if ("failure" in layout) return showNote(chart, layout.failure, true);
  const before = picture.peek();
  const key = JSON.stringify([chart, drawing.dot, drawing.states]);
  const figure = before?.key === key ? before.figure : figureOfSvg(layout.svg, drawing);
  batch(() => {
    picture.value = { chart, figure, edges: drawing.edges, key };
    note.value = drawing.note;
    isStale.value = false;
  });
}

/** Draws the chart after each edit, until the function that it returns is called. */
export function keepDrawing(): () => void {
  return effect(() => {
    const chart = chartName.value;
    // A chart that no sheet has can be drawn only once a trace has it.
    void [checked.value, chartInfo.value ?? tracedChart.value];
    if (chart === undefined) {
      picture.value = undefined;
      note.value = "";
      return undefined;
    }
    let isObsolete = false;
    const start = (): void => {
      draw(chart, () => isObsolete).catch((error: unknown) => {
        if (!isObsolete) showNote(chart, error instanceof Error ? error.message : String(error), false);
      });
    };
    const timer = setTimeout(start, picture.peek()?.chart === chart ? TYPING_PAUSE_MS : 0);
    return () => {
      isObsolete = true;
      clearTimeout(timer);
    };
  });
}

effect(() => {
  void cursor.value;
  if (cursorChart.value !== undefined && !isChartKept) pickedChart.value = cursorChart.value;
});

const followedId = computed(() => status.value?.agent?.id);

effect(() => {
  if (followedId.value !== undefined) pickedChart.value = followedChart.peek() ?? "";
});
