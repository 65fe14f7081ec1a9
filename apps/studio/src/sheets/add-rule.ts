// Adds the row for an arrow that has been drawn in the chart.
import type { SplitRow } from "../protocol";
import { notify } from "../state";
import { isBlank, isComment, tableAround } from "./content";
import { gapBefore, insertRows, setCell } from "./edits";
import { edit, editableSheet } from "./history";
import { focusGrid, scrollTarget, sheetNamed, showTab } from "./store";
import { commitDraft } from "./typing";

/** With a blank `on`, the row would fire at once, and two such rows would stop a running agent in an endless loop. */
const FIRST_TRIGGER = "after 1s";

/** Finds the state's last row, or else the last row of the last rules table. */
function findPlace(rows: readonly SplitRow[], state: string): { header: number; last: number } | undefined {
  let ofState, ofTable;
  for (const [header, { columns }] of rows.entries()) {
    const column = columns?.indexOf("state") ?? -1;
    if (column < 0) continue;
    ofTable = { header, last: header };
    let current = "";
    for (let last = header + 1, { bottom } = tableAround(rows, header); last <= bottom; last++) {
      if (rows[last].kind !== "cells" || isBlank(rows[last]) || isComment(rows[last])) continue;
      current = rows[last].cells[column] || current;
      ofTable = { header, last };
      if (current.toLowerCase() === state.toLowerCase()) ofState = ofTable;
    }
  }
  return ofState ?? ofTable;
}

/** Adds a rule under the state's other rows, and puts the cursor on its trigger. */
export function addRule(file: string, { state, to }: { state: string; to: string }): void {
  commitDraft();
  if (!sheetNamed(file)) return notify(`The sheet ${file} is not open here, so no row was added.`);
  showTab(file);
  const sheet = editableSheet();
  if (!sheet) return;
  const place = findPlace(sheet.content.rows, state);
  if (!place) return notify(`${file} has no table with a column "state", so no row was added.`);
  const row = gapBefore(sheet.content, place.last + 1);
  let content = insertRows(sheet.content, row, 1);
  const { columns = [], cells } = content.rows[place.header];
  const roles = columns.slice(0, cells.findLastIndex((heading) => heading !== "") + 1);
  for (const [role, text] of Object.entries({ state, on: FIRST_TRIGGER, to })) {
    if (!roles.includes(role)) content = setCell(content, { row: place.header, column: roles.push(role) - 1 }, role);
    content = setCell(content, { row, column: roles.indexOf(role) }, text);
  }
  const trigger = { row, column: roles.indexOf("on") };
  edit(sheet, content, { anchor: trigger, end: trigger });
  scrollTarget.value = { ...trigger, isCentred: true };
  focusGrid();
}
