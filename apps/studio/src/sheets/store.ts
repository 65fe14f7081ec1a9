// The editor's own state: the sheets, the open tab, the selection, and the text that is being typed.
import { batch, computed, signal } from "@preact/signals";
import type { SheetFile } from "../protocol";
import { cursor, files } from "../state";
import { type Cell, type Content, type Range, widthOf } from "./content";

export interface Sheet {
  file: SheetFile;
  content: Content;
}

/** `anchor` is the cursor's cell, into which typing goes. `end` is the opposite corner, which Shift moves. */
export interface Selection {
  anchor: Cell;
  end: Cell;
}

/** The uncommitted text of the cursor's cell. */
export interface Draft {
  text: string;
  /** As in a spreadsheet, the arrow keys leave a cell that was typed over, and move the caret after F2. */
  arrowsLeave: boolean;
}

const SPARE_ROWS = 40;
const SPARE_COLUMNS = 2;
const FIRST_CELL: Selection = { anchor: { row: 0, column: 0 }, end: { row: 0, column: 0 } };

export const sheets = signal<readonly Sheet[]>([]);
export const openName = signal("");
export const selection = signal(FIRST_CELL);
export const draft = signal<Draft | undefined>(undefined);
/** The grid scrolls to this cell whenever the signal is set. */
export const scrollTarget = signal<Cell & { isCentred?: boolean; isAtTop?: boolean }>(FIRST_CELL.anchor);
/** The grid takes the keyboard whenever this number changes. */
export const focusRequests = signal(0);

export const openSheet = computed(() => sheetNamed(openName.value));

/** How many rows and columns the grid offers: those of the sheet, and some empty ones. */
export const extent = computed(() => {
  const rows = openSheet.value?.content.rows ?? [];
  return { rows: rows.length + SPARE_ROWS, columns: Math.max(8, widthOf(rows) + SPARE_COLUMNS) };
});

export const selectedRange = computed((): Range => {
  const { anchor, end } = selection.value;
  const [top, bottom] = [Math.min(anchor.row, end.row), Math.max(anchor.row, end.row)];
  return { top, bottom, left: Math.min(anchor.column, end.column), right: Math.max(anchor.column, end.column) };
});

/** The selections of the tabs that are not open. */
export const keptSelections = new Map<string, Selection>();

export function sheetNamed(name: string): Sheet | undefined {
  return sheets.value.find(({ file }) => file.name === name);
}

export function isTest(name: string): boolean {
  return name.startsWith("tests/");
}

function clamped({ row, column }: Cell): Cell {
  const { rows, columns } = extent.value;
  return { row: Math.max(0, Math.min(row, rows - 1)), column: Math.max(0, Math.min(column, columns - 1)) };
}

/** Selects without scrolling. */
export function setSelection(anchor: Cell, end: Cell): void {
  batch(() => {
    selection.value = { anchor: clamped(anchor), end: clamped(end) };
    const place = { file: openName.value, row: selection.value.anchor.row + 1 };
    if (!openSheet.value) cursor.value = undefined;
    else if (cursor.value?.file !== place.file || cursor.value.row !== place.row) cursor.value = place;
  });
}

export function select(anchor: Cell, end = anchor): void {
  setSelection(anchor, end);
  scrollTarget.value = clamped(end);
}

export function showTab(name: string): void {
  if (name === openName.value) return;
  batch(() => {
    keptSelections.set(openName.value, selection.value);
    draft.value = undefined;
    openName.value = name;
    const { anchor, end } = keptSelections.get(name) ?? FIRST_CELL;
    setSelection(anchor, end);
  });
}

export function focusGrid(): void {
  focusRequests.value++;
}

/** Replaces the sheets, and tells the rest of the page if any text has changed. */
export function setSheets(list: readonly Sheet[]): void {
  batch(() => {
    const oldIndex = sheets.value.findIndex(({ file }) => file.name === openName.value);
    sheets.value = list;
    const isSame = list.length === files.value.length && list.every(({ file }, index) => file === files.value[index]);
    if (!isSame) files.value = list.map(({ file }) => file);
    if (!openSheet.value) showTab(list.at(Math.max(0, Math.min(oldIndex, list.length - 1)))?.file.name ?? "");
    setSelection(selection.value.anchor, selection.value.end);
  });
}
