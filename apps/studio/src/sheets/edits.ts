// The edits of a sheet. Each returns new content, in which the cells that it has not touched keep every byte.
import type { SplitRow } from "../protocol";
import { type Cell, type Content, headerAbove, isBlank, isComment, type Range, rowText } from "./content";
import { blankTableRow, continuesTable, proseRow, spliceDashes, withOuterPipes, writeMarkdownCell } from "./markdown";
import { cleanText, fileCell } from "./quoting";

function lineEndOf({ before, rows }: Content): string {
  return /\r\n|\r|\n/.exec(before + (rows[0]?.after ?? ""))?.[0] ?? "\n";
}

function blankLine(content: Content): SplitRow {
  return { ...proseRow("", lineEndOf(content)), kind: content.isMarkdown ? "prose" : "cells" };
}

/** Returns the content with these rows. The last row of a file may lack a line break, and needs one elsewhere. */
function withRows(content: Content, rows: SplitRow[]): Content {
  if (rows.length === content.rows.length && rows.every((row, index) => row === content.rows[index])) return content;
  const lineEnd = lineEndOf(content);
  const ended = rows.map((row, index) => {
    if (index === rows.length - 1 || row.after.endsWith("\n")) return row;
    if (!row.after.endsWith("\r")) return { ...row, after: row.after + lineEnd };
    // In a file with mixed line ends, a CR and the LF of an empty row would be read as one line end.
    return rowText(rows[index + 1], content.separator) === "\n" ? { ...row, after: `${row.after}\n` } : row;
  });
  const isUnended = /sep=[^\r\n]*$/i.test(content.before);
  return { ...content, before: content.before + (isUnended ? lineEnd : ""), rows: ended };
}

function writeCell(content: Content, rows: SplitRow[], { row: index, column }: Cell, typed: string): void {
  const text = cleanText(typed);
  if (text === (rows[index]?.cells[column] ?? "")) return;
  while (rows.length <= index) rows.push(blankLine(content));
  if (content.isMarkdown) return writeMarkdownCell(rows, index, column, text, lineEndOf(content));
  const row = rows[index];
  const [cells, raw] = [[...row.cells], [...row.raw]];
  // A new row gets as many cells as its header has, as a spreadsheet would write it.
  const isNew = raw.length <= 1 && isBlank(row) && !text.startsWith("#");
  const width = Math.max(column + 1, isNew ? (rows[headerAbove(rows, index)]?.raw.length ?? 0) : 0);
  while (raw.length < width) [cells[raw.length], raw[raw.length]] = ["", ""];
  cells[column] = text;
  raw[column] = fileCell(text, content.separator);
  rows[index] = { ...row, cells, raw };
}

export function fillCells(content: Content, range: Range, textAt: (cell: Cell) => string): Content {
  const rows = [...content.rows];
  for (let row = range.top; row <= range.bottom; row++) {
    for (let column = range.left; column <= range.right; column++) {
      writeCell(content, rows, { row, column }, textAt({ row, column }));
    }
  }
  return withRows(content, rows);
}

/** Writes rows of cells from this corner on, and steps over Markdown's lines of dashes. It returns their range too. */
export function writeBlock(content: Content, corner: Cell, block: readonly string[][]): [Content, Range] {
  const rows = [...content.rows];
  const range = { top: corner.row, left: corner.column, bottom: corner.row - 1, right: corner.column };
  for (const cells of block) {
    range.bottom += rows[range.bottom + 1]?.kind === "dashes" ? 2 : 1;
    range.right = Math.max(range.right, corner.column + cells.length - 1);
    cells.forEach((text, index) => writeCell(content, rows, { row: range.bottom, column: range.left + index }, text));
  }
  return [withRows(content, rows), range];
}

export function setCell(content: Content, cell: Cell, text: string): Content {
  const rows = [...content.rows];
  writeCell(content, rows, cell, text);
  return withRows(content, rows);
}

/** Returns where rows go that are put before this one. Nothing may come between a Markdown header and its dashes. */
export function gapBefore({ rows }: Content, row: number): number {
  return rows[row]?.kind === "dashes" ? row + 1 : row;
}

export function insertRows(content: Content, index: number, count: number): Content {
  const { rows } = content;
  if (index > rows.length) return content;
  const isInTable = content.isMarkdown && continuesTable(rows, index);
  const make = (): SplitRow => (isInTable ? blankTableRow(rows, index, lineEndOf(content)) : blankLine(content));
  return withRows(content, [...rows.slice(0, index), ...Array.from({ length: count }, make), ...rows.slice(index)]);
}

export function deleteRows(content: Content, top: number, bottom: number): Content {
  return withRows(content, content.rows.toSpliced(top, bottom - top + 1));
}

/** Moves the rows from `top` to `bottom`, so that the first of them gets the index `to`. */
export function moveRows(content: Content, top: number, bottom: number, to: number): Content {
  const rows = [...content.rows];
  while (rows.length <= bottom + Math.max(0, to - top)) rows.push(blankLine(content));
  const moved = rows.splice(top, bottom - top + 1);
  return withRows(content, [...rows.slice(0, to), ...moved, ...rows.slice(to)]);
}

/** Inserts as many columns as the range has before it, or deletes its columns. Only the range's rows change. */
export function spliceColumns(content: Content, range: Range, action: "insert" | "delete"): Content {
  const count = range.right - range.left + 1;
  const [removed, added] = action === "insert" ? [0, count] : [count, 0];
  const splice = (cells: string[], blank: string): string[] => {
    const changed = cells.toSpliced(range.left, removed, ...Array<string>(added).fill(blank));
    return changed.length > 0 ? changed : [blank];
  };
  let reachesTable = true;
  const rows = content.rows.map((row, index) => {
    if (index < range.top || index > range.bottom || row.kind === "prose" || isComment(row)) return row;
    if (row.kind === "dashes") return reachesTable ? spliceDashes(row, range.left, removed, added) : row;
    reachesTable = range.left < row.raw.length;
    if (!reachesTable || (row.raw.length === 1 && isBlank(row) && !content.isMarkdown)) return row;
    const changed = { ...row, cells: splice(row.cells, ""), raw: splice(row.raw, content.isMarkdown ? " " : "") };
    if (row.columns) changed.columns = splice(row.columns, "");
    return content.isMarkdown ? withOuterPipes(changed) : changed;
  });
  return withRows(content, rows);
}
