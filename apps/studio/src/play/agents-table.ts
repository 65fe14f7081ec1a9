// Notices edits of the agents table. A reload spawns the agents of a new row, but other edits wait for a restart.
import { computed, signal } from "@preact/signals";
import { isBlank, isComment, tableAround } from "../sheets/content";
import { isTest, sheets } from "../sheets/store";

const tableAtStart = signal("");
const appliedTable = signal("");
/** The agents can differ although the table does not: a count may be a constant, and undo removes no agent. */
const hasOtherAgents = signal(false);
let hasSpawned = false;

/** Says what waits for a restart. It is empty if nothing does. */
export const waitingAgents = computed(() => {
  if (appliedTable.value !== tableAtStart.value) return "The agents table has changed";
  return hasOtherAgents.value ? "The list of agents has changed" : "";
});

/** Returns the cells of the page's agents tables, without their notes, as text to compare. */
export function readAgentsTable(): string {
  const tables = sheets.peek().filter(({ file }) => !isTest(file.name)).flatMap(({ content: { rows } }) => {
    return rows.flatMap(({ columns }, header) => {
      if (!columns?.includes("agent") || columns.includes("at")) return [];
      const body = rows.slice(header + 1, tableAround(rows, header).bottom + 1);
      return body.filter((row) => row.kind === "cells" && !isBlank(row) && !isComment(row)).map(({ cells }) => {
        const named = cells.map((cell, column) => [rows[header].cells[column], cell.trim()]);
        return named.filter(([, cell], column) => cell && columns[column] !== "note");
      });
    });
  });
  return JSON.stringify(tables);
}

/** Recognises the line with which a reload says that names or counts of agents wait for a new run. */
export const isAboutAgents = (change: string): boolean => change.startsWith("the list of agents has changed");

export function noteStart(table: string): void {
  tableAtStart.value = appliedTable.value = table;
  hasOtherAgents.value = hasSpawned = false;
}

/** Returns whether a part of this reload waits for a restart. */
export function noteReload(table: string, changes: string[]): boolean {
  const hasOtherTable = table !== appliedTable.peek();
  const hasOtherList = changes.some(isAboutAgents);
  appliedTable.value = table;
  hasSpawned ||= changes.some((change) => change.startsWith("spawned "));
  if (hasOtherList && (hasSpawned || !hasOtherTable)) hasOtherAgents.value = true;
  return (hasOtherTable || hasOtherList) && waitingAgents.peek() !== "";
}
