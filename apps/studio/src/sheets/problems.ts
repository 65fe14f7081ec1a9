// Sorts the engine's diagnostics by sheet and by cell.
import { computed } from "@preact/signals";
import type { Diagnostic } from "../protocol";
import { checked } from "../state";
import { addressOf } from "./content";
import { openSheet } from "./store";

/** Errors come first. */
export const problems = computed(() => {
  const all = checked.value?.diagnostics ?? [];
  return [...all.filter(isError), ...all.filter((problem) => !isError(problem))];
});

/** The problems of the open sheet, by the index of their row. */
export const problemsByRow = computed(() => {
  const byRow = new Map<number, Diagnostic[]>();
  const sheet = openSheet.value;
  for (const problem of problems.value) {
    if (problem.file !== sheet?.file.name || problem.row === 0) continue;
    // A line of text is one cell, whichever of its characters is wrong.
    const placed = sheet.content.rows[problem.row - 1]?.kind === "prose" ? { ...problem, column: 1 } : problem;
    byRow.set(problem.row - 1, [...(byRow.get(problem.row - 1) ?? []), placed]);
  }
  return byRow;
});

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

/** Returns a place such as "guard.csv:C7", as the command line prints it. */
export function placeText({ file, row, column }: Diagnostic): string {
  if (row === 0) return file;
  return `${file}:${column === 0 ? String(row) : addressOf({ row: row - 1, column: column - 1 })}`;
}

/** Returns words such as "2 errors, 1 warning". */
export function countText(list: readonly Diagnostic[]): string {
  const errors = list.filter(isError).length;
  const counts = Object.entries({ error: errors, warning: list.length - errors }).filter(([, count]) => count > 0);
  return counts.map(([word, count]) => `${String(count)} ${word}${count === 1 ? "" : "s"}`).join(", ");
}

export function messagesOf(list: readonly Diagnostic[]): string | undefined {
  return list.map(({ severity, message }) => `${severity}: ${message}`).join("\n") || undefined;
}
