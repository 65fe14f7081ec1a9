// The commands on rows and columns, which the toolbar, the menu and the keys share.
import { clearSelection, clipboardFromMenu } from "./clipboard";
import { cellText, type Content, type Range, tableAround } from "./content";
import { deleteRows, fillCells, gapBefore, insertRows, moveRows, spliceColumns } from "./edits";
import { edit, editableSheet, redo, redoable, undo, undoable } from "./history";
import { by, hasWholeColumns } from "./navigation";
import { toggleRowBreakpoint } from "./row-breakpoints";
import { isTest, openName, openSheet, selectedRange, type Selection, selection } from "./store";

export interface Command {
  label: string;
  /** As `keyName` writes them. The first is shown. */
  keys?: string[];
  isEnabled?: () => boolean;
  run: () => void;
}

const isEditable = (): boolean => openSheet.value !== undefined && !openSheet.value.file.readOnly;

type Edit = (content: Content, range: Range) => [Content, Selection?];

function apply(make: Edit): void {
  const sheet = editableSheet();
  if (sheet) edit(sheet, ...make(sheet.content, selectedRange.value));
}

function editing(label: string, keys: string[], make: Edit): Command {
  return { label, keys, isEnabled: isEditable, run: () => apply(make) };
}

function cursorIn(row: number, column = selection.value.anchor.column): Selection {
  return { anchor: { row, column }, end: { row, column } };
}

function insertingRows(side: "above" | "below"): Edit {
  return (content, { top, bottom }) => {
    const index = gapBefore(content, side === "above" ? top : bottom + 1);
    return [insertRows(content, index, bottom - top + 1), cursorIn(index)];
  };
}

function movingRows(distance: number): Edit {
  return (content, { top, bottom }) => {
    const to = top + distance;
    const splitsHeader = content.rows[distance < 0 ? to : bottom + distance + 1]?.kind === "dashes";
    if (to < 0 || distance === 0 || top >= content.rows.length || splitsHeader) return [content];
    const { anchor, end } = selection.value;
    return [moveRows(content, top, bottom, to), { anchor: by(distance, 0)(anchor), end: by(distance, 0)(end) }];
  };
}

export function moveSelectedRows(distance: number): void {
  apply(movingRows(distance));
}

/** Tables lie one under another, and an empty column would cut the others in two. So only the selected ones change. */
function splicingColumns(action: "insert" | "delete", isAfter = false): Edit {
  return (content, range) => {
    const { top } = tableAround(content.rows, range.top);
    const { bottom } = tableAround(content.rows, range.bottom);
    const shift = isAfter ? range.right - range.left + 1 : 0;
    const columns = { left: range.left + shift, right: range.right + shift };
    const changed = spliceColumns(content, { ...(hasWholeColumns() ? range : { top, bottom }), ...columns }, action);
    // A new column needs a heading first.
    return [changed, cursorIn(action === "insert" ? top : selection.value.anchor.row, columns.left)];
  };
}

const fillingDown: Edit = (content, range) => {
  const row = range.top === range.bottom ? range.top - 1 : range.top;
  return [row < 0 ? content : fillCells(content, range, ({ column }) => cellText(content, { row, column }))];
};

/** The keys of these three raise the browser's own clipboard events, which the grid's input handles. */
export const clipboardCommands: Command[] = [
  { label: "Cut", keys: ["Ctrl+X"], isEnabled: isEditable, run: () => void clipboardFromMenu("cut") },
  { label: "Copy", keys: ["Ctrl+C"], run: () => void clipboardFromMenu("copy") },
  { label: "Paste", keys: ["Ctrl+V"], isEnabled: isEditable, run: () => void clipboardFromMenu("paste") },
];

export const commands = {
  undo: { label: "Undo", keys: ["Ctrl+Z"], isEnabled: () => undoable.value.length > 0, run: undo },
  redo: { label: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], isEnabled: () => redoable.value.length > 0, run: redo },
  clear: { label: "Clear", keys: ["Delete"], isEnabled: isEditable, run: clearSelection },
  fillDown: editing("Fill down", ["Ctrl+D"], fillingDown),
  rowAbove: editing("Insert row above", ["Ctrl+Shift+Enter"], insertingRows("above")),
  rowBelow: editing("Insert row below", ["Ctrl+Enter"], insertingRows("below")),
  rowsUp: editing("Move row up", ["Alt+Up"], movingRows(-1)),
  rowsDown: editing("Move row down", ["Alt+Down"], movingRows(1)),
  deleteRows: editing("Delete row", ["Ctrl+Delete", "Ctrl+Backspace"], (content, { top, bottom }) => {
    return [deleteRows(content, top, bottom), cursorIn(top)];
  }),
  columnLeft: editing("Insert column left", [], splicingColumns("insert")),
  columnRight: editing("Insert column right", [], splicingColumns("insert", true)),
  deleteColumns: editing("Delete column", [], splicingColumns("delete")),
  breakpoint: {
    label: "Toggle breakpoint",
    keys: ["F9"],
    isEnabled: () => !isTest(openName.value),
    run: () => toggleRowBreakpoint(selection.value.anchor.row),
  },
} satisfies Record<string, Command>;

export const cellMenu: Command[][] = [
  [...clipboardCommands, commands.clear, commands.fillDown],
  [commands.rowAbove, commands.rowBelow, commands.rowsUp, commands.rowsDown, commands.deleteRows],
  [commands.columnLeft, commands.columnRight, commands.deleteColumns],
  [commands.breakpoint],
];
