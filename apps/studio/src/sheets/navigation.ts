// Moves the cursor and the selection.
import { type Cell, cellText, isBlank, widthOf } from "./content";
import {
  extent, isTest, openName, openSheet, select, selectedRange, selection, setSelection, sheets, showTab,
} from "./store";

/** After a run of Tabs, Enter returns to the column where the run began. It counts while the cursor is in `row`. */
let tabRun: { first: number; row: number; column: number } | undefined;

/** Moves the cursor, or with `isExtending` the other corner of the selection. */
export function go(step: (from: Cell) => Cell, isExtending: boolean): void {
  const { anchor, end } = selection.value;
  if (isExtending) select(anchor, step(end));
  else select(step(anchor));
}

export function by(rows: number, columns: number): (from: Cell) => Cell {
  return ({ row, column }) => ({ row: row + rows, column: column + columns });
}

export function lastCell(): Cell {
  const rows = openSheet.value?.content.rows ?? [];
  return { row: Math.max(0, rows.findLastIndex((row) => !isBlank(row))), column: Math.max(0, widthOf(rows) - 1) };
}

export function endOfRow({ row }: Cell): Cell {
  const cells = openSheet.value?.content.rows[row]?.cells ?? [];
  return { row, column: Math.max(0, cells.findLastIndex((cell) => cell !== "")) };
}

/** Jumps as Ctrl and an arrow do: to the end of a run of filled cells, or across a gap to the next filled one. */
export function jump(rows: number, columns: number): (from: Cell) => Cell {
  return (from) => {
    const [content, last, step] = [openSheet.value?.content, lastCell(), by(rows, columns)];
    const isFilled = (cell: Cell): boolean => content !== undefined && cellText(content, cell) !== "";
    const isInside = ({ row, column }: Cell): boolean =>
      row >= 0 && column >= 0 && (rows <= 0 || row <= last.row) && (columns <= 0 || column <= last.column);
    const isInRun = isFilled(from) && isFilled(step(from));
    let cell = from;
    while (isInside(step(cell)) && (!isInRun || isFilled(step(cell)))) {
      cell = step(cell);
      if (!isInRun && isFilled(cell)) break;
    }
    return cell;
  };
}

function firstColumnOfRun({ row, column }: Cell): number {
  return tabRun?.row === row && tabRun.column === column ? tabRun.first : column;
}

/** Returns false at the edge of the grid. */
export function tab(direction: 1 | -1): boolean {
  const { anchor } = selection.value;
  const next = by(0, direction)(anchor);
  if (next.column < 0 || next.column >= extent.value.columns) return false;
  tabRun = { ...next, first: Math.min(next.column, firstColumnOfRun(anchor)) };
  select(next);
  return true;
}

export function enter(direction: 1 | -1): void {
  const { anchor } = selection.value;
  const isOnDashes = openSheet.value?.content.rows[anchor.row + direction]?.kind === "dashes";
  select({ row: anchor.row + direction * (isOnDashes ? 2 : 1), column: firstColumnOfRun(anchor) });
  tabRun = undefined;
}

export function selectRows(first: number, last: number): void {
  setSelection({ row: first, column: 0 }, { row: last, column: Infinity });
}

export function selectColumns(first: number, last: number): void {
  setSelection({ row: 0, column: first }, { row: Infinity, column: last });
}

export function hasWholeColumns(): boolean {
  return selectedRange.value.top === 0 && selectedRange.value.bottom === extent.value.rows - 1;
}

/** The names of the sheets as their tabs are ordered: the world's, and then the tests. */
export function tabOrder(): string[] {
  const names = sheets.value.map(({ file }) => file.name);
  return [...names.filter((name) => !isTest(name)), ...names.filter(isTest)];
}

export function showNextTab(direction: 1 | -1): void {
  const names = tabOrder();
  showTab(names[(names.indexOf(openName.value) + direction + names.length) % names.length]);
}
