// Cuts, copies and pastes cells as the tab-separated text that spreadsheets use.
import { notify } from "../state";
import { cellText } from "./content";
import { fillCells, writeBlock } from "./edits";
import { edit, editableSheet } from "./history";
import { lastCell } from "./navigation";
import { clipboardCell } from "./quoting";
import { split } from "./splitting";
import { openName, openSheet, scrollTarget, selectedRange } from "./store";

export function selectionAsText(): string {
  const content = openSheet.value?.content;
  if (!content) return "";
  const { top, left, bottom, right } = selectedRange.value;
  // Whole rows and columns end where the sheet does.
  const last = lastCell();
  const width = Math.max(left, Math.min(right, last.column)) - left + 1;
  const lines = [];
  for (let row = top; row <= Math.max(top, Math.min(bottom, last.row)); row++) {
    if (content.rows[row]?.kind === "dashes") continue;
    const cells = Array.from({ length: width }, (_, index) => cellText(content, { row, column: left + index }));
    lines.push(cells.map(clipboardCell).join("\t"));
  }
  // A last line break ends its row, so an empty last row needs one of its own.
  return lines.join("\n") + (lines.at(-1) === "" ? "\n" : "");
}

export function clearSelection(): void {
  const sheet = editableSheet();
  if (sheet) edit(sheet, fillCells(sheet.content, selectedRange.value, () => ""));
}

/** One cell fills the whole selection. More cells are written from its corner on, and are then selected. */
export async function paste(text: string): Promise<void> {
  const [name, range] = [openName.value, selectedRange.value];
  if (text === "" || !editableSheet()) return;
  const block = (await split("clipboard", text)).rows.map((row) => row.cells);
  const sheet = openSheet.value;
  if (sheet?.file.name !== name || block.length === 0) return;
  if (block.length === 1 && block[0].length <= 1) {
    return edit(sheet, fillCells(sheet.content, range, () => block[0][0] ?? ""));
  }
  const anchor = { row: range.top, column: range.left };
  const [content, { bottom, right }] = writeBlock(sheet.content, anchor, block);
  edit(sheet, content, { anchor, end: { row: bottom, column: right } });
  scrollTarget.value = anchor;
}

/** A menu has no clipboard event, so it needs the browser's permission. */
export async function clipboardFromMenu(action: "cut" | "copy" | "paste"): Promise<void> {
  try {
    if (action === "paste") return await paste(await navigator.clipboard.readText());
    await navigator.clipboard.writeText(selectionAsText());
    if (action === "cut") clearSelection();
  } catch {
    notify(`This browser does not let a menu ${action}. Use the keys that the menu shows.`);
  }
}
