// The grid. Only the rows and columns in view are in the document, so a sheet of any length scrolls alike.
import { computed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { presentPlace } from "../play/rows";
import { shown } from "../state";
import { CellInput } from "./CellInput";
import { columnLetters, headerAbove, type Range } from "./content";
import { dropRow, onContextMenu, onDoubleClick, onMouseDown } from "./mouse";
import { problemsByRow } from "./problems";
import { Row } from "./Row";
import { breakpointsIn } from "./row-breakpoints";
import { draft, extent, isTest, openName, openSheet, scrollTarget, selectedRange, selection } from "./store";
import { GUTTER_WIDTH, ROW_HEIGHT, viewport } from "./viewport";
import { columnAt, edges } from "./widths";

/** The browser scrolls before the page can draw, so some rows beyond the view are kept ready. */
const ROWS_BEYOND = 12;

const firstRow = computed(() => Math.max(0, Math.floor(viewport.value.top / ROW_HEIGHT) - ROWS_BEYOND));
const rowCount = computed(() => Math.ceil(viewport.value.height / ROW_HEIGHT) + 2 * ROWS_BEYOND);
const firstColumn = computed(() => columnAt(viewport.value.left - 200));
const lastColumn = computed(() => columnAt(viewport.value.left + viewport.value.width + 400));
/** As text, so that the rows are not drawn again for each frame of a world in which the same rows fire. */
const firedRows = computed(() => {
  const name = openSheet.value?.file.name;
  return (shown.value?.rows ?? []).filter(({ file }) => file === name).map((place) => presentPlace(place).row).join();
});

function Letters() {
  const [{ left, right }, x] = [selectedRange.value, edges.value];
  const letters = [];
  for (let column = firstColumn.value; column <= lastColumn.value; column++) {
    letters.push(
      <div key={column} role="columnheader" class="sheets-letter" data-part="letter" aria-colindex={column + 2}
           data-selected={(column >= left && column <= right) || undefined}
           style={{ left: x[column], width: x[column + 1] - x[column] }}>
        {columnLetters(column)}
        <span data-part="resizer" data-column={column} title="Drag to size the column. Double-click to fit it." />
      </div>,
    );
  }
  return (
    <div role="row" class="sheets-letters" aria-rowindex={1}>
      <div role="columnheader" class="sheets-number" data-part="corner" aria-label="Row" />
      {letters}
    </div>
  );
}

function Rows() {
  const rows = openSheet.value?.content.rows ?? [];
  const { top, bottom, left, right } = selectedRange.value;
  const breaking = new Set(breakpointsIn(openName.value).map(({ row }) => row));
  const fired = new Set(firedRows.value.split(",").map(Number));
  let roles = rows[headerAbove(rows, firstRow.value)]?.columns;
  const list = [];
  for (let index = firstRow.value; index < Math.min(firstRow.value + rowCount.value, extent.value.rows); index++) {
    roles = rows[index]?.columns ?? roles;
    const isSelected = index >= top && index <= bottom;
    list.push(
      <Row key={index} index={index} row={rows[index]} roles={roles} problems={problemsByRow.value.get(index)}
           firstColumn={firstColumn.value} lastColumn={lastColumn.value}
           firstSelected={isSelected ? left : -1} lastSelected={isSelected ? right : -1}
           hasBreakpoint={breaking.has(index + 1)} hasFired={fired.has(index + 1)} />,
    );
  }
  return <>{list}</>;
}

function boxOf({ top, bottom, left, right }: Range) {
  const x = edges.value;
  const height = (bottom - top + 1) * ROW_HEIGHT + 1;
  return { top: (top + 1) * ROW_HEIGHT - 1, height, left: x[left] - 1, width: x[right + 1] - x[left] + 1 };
}

function Outlines() {
  const range = selectedRange.value;
  const { row, column } = selection.value.anchor;
  const isOneCell = range.top === range.bottom && range.left === range.right;
  return (
    <>
      {!isOneCell && <div class="sheets-range" style={boxOf(range)} />}
      <div class="sheets-cursor" style={boxOf({ top: row, bottom: row, left: column, right: column })} />
      {dropRow.value !== undefined && <div class="sheets-drop" style={{ top: (dropRow.value + 1) * ROW_HEIGHT }} />}
    </>
  );
}

function measure({ scrollTop, scrollLeft, clientWidth, clientHeight }: HTMLElement): void {
  viewport.value = { top: scrollTop, left: scrollLeft, width: clientWidth, height: clientHeight };
}

function scrollToTarget(scroller: HTMLElement): void {
  const { row, column, isCentred, isAtTop } = scrollTarget.peek();
  const x = edges.peek();
  const [top, least] = [Math.max(0, row) * ROW_HEIGHT, (row + 2) * ROW_HEIGHT - scroller.clientHeight];
  const nearest = isAtTop ? top : Math.min(top, Math.max(least, scroller.scrollTop));
  scroller.scrollTop = isCentred && Math.abs(nearest - scroller.scrollTop) > 1 ? (top + least) / 2 : nearest;
  const at = Math.max(0, Math.min(column, x.length - 2));
  scroller.scrollLeft = Math.min(x[at] - GUTTER_WIDTH, Math.max(x[at + 1] - scroller.clientWidth, scroller.scrollLeft));
  measure(scroller);
}

export function Grid() {
  const box = useRef<HTMLDivElement>(null);
  const scrolls = useRef(new Map<string, { top: number; left: number }>());
  const [name, { rows, columns }] = [openName.value, extent.value];
  useLayoutEffect(() => {
    const scroller = box.current;
    if (!scroller) return;
    // A long message under the grid takes room from it, and must not hide the cell that is being typed.
    const observer = new ResizeObserver(() => (draft.peek() ? scrollToTarget(scroller) : measure(scroller)));
    observer.observe(scroller);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    box.current?.scrollTo(scrolls.current.get(name) ?? { top: 0, left: 0 });
    if (box.current) measure(box.current);
    return () => void scrolls.current.set(name, viewport.peek());
  }, [name]);
  useLayoutEffect(() => {
    if (box.current) scrollToTarget(box.current);
  }, [scrollTarget.value]);

  const sizes = { "--row-height": `${String(ROW_HEIGHT)}px`, "--gutter-width": `${String(GUTTER_WIDTH)}px` };
  return (
    <div class="sheets-scroller" ref={box} style={sizes} tabIndex={-1} data-test={isTest(name) || undefined}
         onScroll={({ currentTarget }) => measure(currentTarget)} onContextMenu={onContextMenu}
         onMouseDown={(event) => onMouseDown(event, event.currentTarget)}
         onDblClick={(event) => onDoubleClick(event, event.currentTarget)}>
      <div class="sheets-canvas" style={{ width: edges.value[columns], height: (rows + 1) * ROW_HEIGHT }}>
        <div role="grid" aria-label={name} aria-rowcount={rows + 1} aria-colcount={columns + 1} aria-multiselectable
             aria-readonly={openSheet.value?.file.readOnly}>
          <Letters />
          <Rows />
        </div>
        <Outlines />
        <CellInput />
      </div>
    </div>
  );
}
