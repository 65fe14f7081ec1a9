// Fits the columns to their text and to the panel, unless the user has dragged them.
import { computed, signal } from "@preact/signals";
import type { SplitRow } from "../protocol";
import { isComment } from "./content";
import { extent, openName, openSheet } from "./store";
import { GUTTER_WIDTH, viewport } from "./viewport";

const EMPTY_WIDTH = 96;
const LEAST_FITTED = 64;
const MOST_FITTED = 420;
/** Columns are not made narrower than this to fit the panel. */
const LEAST_SQUEEZED = 96;
/** If they cannot fit anyway, they keep this width. */
const LEAST_SCROLLED = 120;
const LEAST_DRAGGED = 28;
const PADDING = 18;

/** By sheet, and then by column. */
export const draggedWidths = signal<ReadonlyMap<string, readonly (number | undefined)[]>>(new Map());

let ruler: CanvasRenderingContext2D | null | undefined;

export function textWidth(text: string, isBold = false): number {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return text.length * 7 + PADDING;
  ruler.font = `${isBold ? "600 " : ""}13px system-ui, sans-serif`;
  return Math.ceil(ruler.measureText(text.slice(0, 200)).width) + PADDING;
}

interface Fit {
  width: number;
  isNotes: boolean;
}

/** Notes and comments spill into the empty cells beside them, so they do not widen a column that has data. */
function fitColumns(rows: readonly SplitRow[]): (Fit | undefined)[] {
  // Measuring is slow, so each column measures only a text that is about as long as its longest so far.
  const columns: (Fit & { length: number } | undefined)[] = [];
  let roles: string[] = [];
  for (const row of rows) {
    roles = row.columns ?? roles;
    if (row.kind !== "cells" || isComment(row)) continue;
    row.cells.forEach((text, column) => {
      const isNotes = roles[column] === "note";
      const old = columns[column];
      if (text === "" || (old && isNotes && !old.isNotes)) return;
      const fit = old?.isNotes === isNotes ? old : (columns[column] = { width: 0, length: 0, isNotes });
      if (text.length <= fit.length - (rows.length < 200 ? 4 : 0)) return;
      fit.length = Math.max(fit.length, text.length);
      fit.width = Math.max(fit.width, textWidth(text, row.columns !== undefined || roles[column] === "state"));
    });
  }
  return columns;
}

const fits = computed(() => fitColumns(openSheet.value?.content.rows ?? []));
const room = computed(() => viewport.value.width - GUTTER_WIDTH);

/** The left edge of each column, and then the right edge of the last. */
export const edges = computed(() => {
  const dragged = draggedWidths.value.get(openName.value) ?? [];
  const widthAt = (column: number, most: number): number => {
    const fit = fits.value[column];
    return fit ? Math.max(LEAST_FITTED, Math.min(fit.width, most)) : EMPTY_WIDTH;
  };
  // The widest columns give way until all but the last notes are in view, because `to` matters more than a long `do`.
  const needed = Array.from({ length: fits.value.findLastIndex((fit) => fit?.isNotes === false) + 1 }, (_, at) => at);
  let most = MOST_FITTED;
  const overflows = (): boolean => needed.reduce((sum, at) => sum + widthAt(at, most), 0) > room.value;
  while (most > LEAST_SQUEEZED && overflows()) most -= 4;
  if (overflows()) most = LEAST_SCROLLED;
  const list = [GUTTER_WIDTH];
  for (let column = 0; column < extent.value.columns; column++) {
    list.push(list[column] + (dragged[column] ?? widthAt(column, most)));
  }
  return list;
});

export function columnAt(x: number): number {
  const next = edges.value.findIndex((edge) => edge > x);
  return next < 0 ? edges.value.length - 2 : Math.max(0, next - 1);
}

/** Without a width, the column is made to fit all its text. */
export function setWidth(column: number, width = fits.value[column]?.width ?? EMPTY_WIDTH): void {
  const widths = [...(draggedWidths.value.get(openName.value) ?? [])];
  widths[column] = Math.max(LEAST_DRAGGED, Math.round(width));
  draggedWidths.value = new Map(draggedWidths.value).set(openName.value, widths);
}
