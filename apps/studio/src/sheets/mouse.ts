// What the mouse does in the grid: it selects, moves rows, sizes columns and sets breakpoints.
import { signal } from "@preact/signals";
import { cellMenu, moveSelectedRows } from "./commands";
import type { Cell } from "./content";
import { openMenu } from "./Menu";
import { selectColumns, selectRows } from "./navigation";
import { toggleRowBreakpoint } from "./row-breakpoints";
import { extent, focusGrid, selectedRange, selection, setSelection } from "./store";
import { commitDraft, startDraft } from "./typing";
import { GUTTER_WIDTH, ROW_HEIGHT } from "./viewport";
import { columnAt, edges, setWidth } from "./widths";

/** While rows are dragged, the index of the row before which they would be dropped. */
export const dropRow = signal<number | undefined>(undefined);

/** Returns the cell under the pointer. `gap` is the nearest border between two rows. */
function locate(scroller: HTMLElement, { clientX, clientY }: MouseEvent): Cell & { gap: number } {
  const box = scroller.getBoundingClientRect();
  const rows = Math.max(0, (clientY - box.top + scroller.scrollTop) / ROW_HEIGHT - 1);
  const column = columnAt(clientX - box.left + scroller.scrollLeft);
  return { row: Math.floor(rows), column, gap: Math.min(Math.round(rows), extent.value.rows) };
}

/** Follows the mouse until its button is released. Meanwhile `scroller` scrolls when the pointer is beyond an edge. */
function drag(onMove: (event: MouseEvent) => void, scroller?: HTMLElement, onDrop?: () => void): void {
  const listening = new AbortController();
  let last: MouseEvent | undefined;
  const beyond = (at: number, low: number, high: number): number => (at - Math.max(low, Math.min(at, high))) / 3;
  const scroll = (): void => {
    if (listening.signal.aborted || !scroller) return;
    requestAnimationFrame(scroll);
    if (!last) return;
    const { top, bottom, left, right } = scroller.getBoundingClientRect();
    const x = beyond(last.clientX, left + GUTTER_WIDTH, right);
    const y = beyond(last.clientY, top + ROW_HEIGHT, bottom);
    if (x === 0 && y === 0) return;
    scroller.scrollBy(x, y);
    onMove(last);
  };
  scroll();
  const end = (): void => {
    listening.abort();
    onDrop?.();
  };
  addEventListener("mousemove", (event) => onMove((last = event)), listening);
  addEventListener("mouseup", end, listening);
  addEventListener("contextmenu", end, listening); // On a Mac, Ctrl and a click open the menu, and no release follows.
}

function dragRows(scroller: HTMLElement, row: number): void {
  const { top, bottom } = selectedRange.value;
  const onMove = (event: MouseEvent): void => {
    const { gap } = locate(scroller, event);
    dropRow.value = gap < top || gap > bottom + 1 ? gap : undefined;
  };
  drag(onMove, scroller, () => {
    const gap = dropRow.value;
    dropRow.value = undefined;
    if (gap === undefined) selectRows(row, row);
    else moveSelectedRows(gap < top ? gap - top : gap - bottom - 1);
  });
}

function partOf(event: MouseEvent): HTMLElement | undefined {
  return (event.target as Element).closest<HTMLElement>("[data-part]") ?? undefined;
}

export function onMouseDown(event: MouseEvent, scroller: HTMLElement): void {
  const { part, column: sized } = partOf(event)?.dataset ?? {};
  if (part === "input" || event.target === scroller) return; // The scroller itself is hit only on its scroll bars.
  event.preventDefault();
  // Committing may change the widths, so the cell is found first.
  const cell = locate(scroller, event);
  commitDraft();
  focusGrid();
  const { top, bottom, left, right } = selectedRange.value;
  const isInRows = cell.row >= top && cell.row <= bottom;
  const isInSelection = isInRows && cell.column >= left && cell.column <= right;
  const anchor = event.shiftKey ? selection.value.anchor : { row: cell.row, column: cell.column };
  const isMain = event.button === 0;
  if (part === "corner") {
    selectColumns(0, Infinity);
  } else if (part === "resizer" && isMain) {
    const column = Number(sized);
    const offset = edges.value[column + 1] - edges.value[column] - event.clientX;
    drag(({ clientX }) => setWidth(column, clientX + offset));
  } else if (part === "letter" || part === "resizer") {
    selectColumns(anchor.column, cell.column);
    if (isMain) drag((moved) => selectColumns(anchor.column, locate(scroller, moved).column));
  } else if (part === "breakpoint" && isMain) {
    toggleRowBreakpoint(cell.row);
  } else if (part === "number" || part === "breakpoint") {
    if (event.shiftKey || !isInRows) selectRows(anchor.row, cell.row);
    if (isMain && !event.shiftKey) dragRows(scroller, cell.row);
  } else if (isMain || !isInSelection) {
    setSelection(anchor, cell);
    if (isMain) drag((moved) => setSelection(anchor, locate(scroller, moved)), scroller);
  }
}

export function onDoubleClick(event: MouseEvent, scroller: HTMLElement): void {
  const { part, column } = partOf(event)?.dataset ?? {};
  if (part === "resizer") setWidth(Number(column));
  else if (part === undefined && event.target !== scroller) startDraft();
}

export function onContextMenu(event: MouseEvent): void {
  if (partOf(event)?.dataset.part === "input") return; // Text that is being typed has the browser's own menu.
  event.preventDefault();
  const isByKey = event.target instanceof HTMLTextAreaElement;
  const box = (event.target as Element).getBoundingClientRect();
  openMenu(cellMenu, isByKey ? box.left : event.clientX, isByKey ? box.bottom : event.clientY);
}
