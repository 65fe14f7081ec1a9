// Finds the states that each row of the chart's sheet belongs to.
import { computed, effect, signal } from "@preact/signals";
import { call } from "../engine";
import type { Place, SplitSheet } from "../protocol";
import { files } from "../state";
import { isWithin, parentOf } from "./paths";
import { chartInfo } from "./picture";

const TYPING_PAUSE_MS = 150;

/** The paths in each row's `state` cell, in lower case, since names ignore case. */
const stateRows = signal<{ file: string; paths: string[][] } | undefined>(undefined);

function pathsOf({ rows }: SplitSheet): string[][] {
  let column = -1;
  let above: string[] = [];
  return rows.map(({ cells, kind, columns }) => {
    if (columns) [column, above] = [columns.indexOf("state"), []];
    const first = cells.map((cell) => cell.trim()).find(Boolean);
    if (columns || column < 0 || kind !== "cells" || !first || first.startsWith("#")) return [];
    const cell = (cells.at(column) ?? "").trim().toLowerCase();
    if (cell) above = cell.split(",").map((path) => path.trim().replace(/\s*\/\s*/g, "/"));
    return above;
  });
}

const sheet = computed(() => files.value.find(({ name }) => name === chartInfo.value?.file));

/** Reads the sheet after each edit, until the function that it returns is called. */
export function keepReadingRows(): () => void {
  return effect(() => {
    if (!sheet.value) return undefined;
    const { name, text } = sheet.value;
    const read = (): void => {
      call("split", { name, text }).then(
        (split) => (stateRows.value = { file: name, paths: pathsOf(split) }),
        () => (stateRows.value = undefined), // SCXML has no rows.
      );
    };
    const timer = setTimeout(read, stateRows.peek()?.file === name ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
}

export function statesOfRow({ file, row }: Place): string[] {
  const paths = (stateRows.value?.file === file && stateRows.value.paths[row - 1]) || [];
  return (chartInfo.value?.states ?? []).filter((path) => paths.includes(path.toLowerCase()));
}

/** A parent may have only the rows of its children, and a state of a used chart has only the row with the `use`. */
export function rowOfState(state: string): Place | undefined {
  const { file = "", paths = [] } = stateRows.peek() ?? {};
  if (file !== chartInfo.peek()?.file) return undefined;
  for (let path = state.toLowerCase(); path; path = parentOf(path)) {
    const own = paths.findIndex((row) => row.includes(path));
    const index = own >= 0 ? own : paths.findIndex((row) => row.some((other) => isWithin(other, path)));
    if (index >= 0) return { file, row: index + 1 };
  }
  return undefined;
}
