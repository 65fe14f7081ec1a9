// Takes in sheets that come from outside the editor, and shows places in them.
import { batch } from "@preact/signals";
import type { Place, SheetFile } from "../protocol";
import { recheck } from "./checking";
import { forgetChanges } from "./history";
import { loadSheet } from "./splitting";
import {
  draft, isTest, keptSelections, scrollTarget, setSelection, setSheets, type Sheet, sheetNamed,
  sheets, showTab,
} from "./store";
import { draggedWidths } from "./widths";

/** Rules that begin below this row would be out of view, and the chart would seem to come from nowhere. */
const LAST_ROW_IN_VIEW = 12;

/** Returns the index of the header of the rules, or -1. */
function rulesHeader({ file, content }: Sheet): number {
  return isTest(file.name) ? -1 : content.rows.findIndex((row) => row.columns?.includes("state"));
}

/** Replaces all sheets, shows the first chart's rules, and clears the history. It resolves once `checked` is set. */
export async function openSheets(files: readonly SheetFile[]): Promise<void> {
  const loaded = await Promise.all(files.map(loadSheet));
  batch(() => {
    draft.value = undefined;
    draggedWidths.value = new Map();
    forgetChanges();
    setSheets(loaded);
    const first = loaded.find((sheet) => rulesHeader(sheet) >= 0) ?? loaded.at(0);
    showTab(first?.file.name ?? "");
    keptSelections.clear();
    const header = first ? rulesHeader(first) : 0;
    const cell = { row: header < LAST_ROW_IN_VIEW ? 0 : header, column: 0 };
    setSelection(cell, cell);
    scrollTarget.value = { ...cell, isAtTop: true };
  });
  await recheck();
}

/** Adds a sheet, or replaces the one of the same name. */
export async function putSheet(file: SheetFile): Promise<void> {
  const sheet = await loadSheet(file);
  const old = sheetNamed(file.name);
  if (old?.file.text !== file.text) forgetChanges(file.name);
  setSheets(old ? sheets.value.map((other) => (other === old ? sheet : other)) : [...sheets.value, sheet]);
  await recheck();
}

export function dropSheet(name: string): void {
  forgetChanges(name);
  setSheets(sheets.value.filter(({ file }) => file.name !== name));
  void recheck();
}

/** Puts the cursor on a row, and on a column that counts from 1. It leaves the keyboard's focus where it is. */
export function reveal({ file, row }: Place, column = 1): void {
  const sheet = sheetNamed(file);
  // A running world may reach a breakpoint at any moment, and that must not interrupt typing.
  if (!sheet || draft.peek()) return;
  batch(() => {
    showTab(file);
    const cell = { row: row - 1, column: sheet.content.rows[row - 1]?.kind === "prose" ? 0 : column - 1 };
    setSelection(cell, cell);
    scrollTarget.value = { ...cell, isCentred: true };
  });
}
