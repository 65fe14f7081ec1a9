// Edits the lines of a Markdown document, and keeps its tables well formed.
import type { SplitRow } from "../protocol";
import { headerAbove, isBlank, isHeader, rowText } from "./content";

export function proseRow(text: string, after: string): SplitRow {
  return { cells: [text], raw: [text], before: "", after, kind: "prose" };
}

/** Whether a new line at this index would continue a table. */
export function continuesTable(rows: readonly SplitRow[], index: number): boolean {
  return index > 0 && index <= rows.length && rows[index - 1].kind !== "prose";
}

/** A table is aligned if its header is padded, or if its dashes are drawn out to the widths of the headings. */
function isAligned(rows: readonly SplitRow[], header: number): boolean {
  if (rows[header + 1]?.kind !== "dashes") return false;
  const { parts } = dashesOf(rows[header + 1]);
  return rows[header].raw.every((raw, column) => raw.length === parts[column]?.length);
}

/** Returns an empty row for the table above the index. */
export function blankTableRow(rows: readonly SplitRow[], index: number, lineEnd: string): SplitRow {
  const header = Math.max(0, headerAbove(rows, index - 1));
  const aligned = isAligned(rows, header);
  const raw = rows[header].raw.map((heading) => " ".repeat(aligned ? heading.length : 1));
  const indent = rows[header].before.replace("|", "").replace(/[^>\t]/g, " ");
  return { cells: raw.map(() => ""), raw, before: `${indent}|`, after: `|${lineEnd}`, kind: "cells" };
}

/** Without its outer pipes, a row could lose an empty cell at either end, or be read as a list or a heading. */
export function withOuterPipes(row: SplitRow): SplitRow {
  const before = row.before.includes("|") ? row.before : `${row.before}|`;
  // A backslash that has ended the line would now escape a pipe.
  const raw = row.raw.map((text) => text.replace(/\\$/, "\\ "));
  return { ...row, before, raw, after: row.after.includes("|") ? row.after : `|${row.after}` };
}

function dashesOf(row: SplitRow): { before: string; parts: string[]; after: string } {
  const [, before, middle, after] = /^([ \t>]*\|?)(.*?)(\|?\s*)$/s.exec(rowText(row, "|")) ?? ["", "", "", ""];
  return { before, parts: middle.split("|"), after };
}

/** Removes and adds columns in the line of dashes, as `splice` does in an array. */
export function spliceDashes(row: SplitRow, column: number, removed: number, added: number): SplitRow {
  const { before, parts, after } = dashesOf(row);
  const dashes = parts[0].startsWith(" ") ? " --- " : "---";
  const changed = parts.toSpliced(column, removed, ...Array<string>(added).fill(dashes));
  const line = `${before.replace("|", "")}|${changed.join("|") || dashes}|`;
  return { ...proseRow(line, after.replace("|", "")), kind: "dashes" };
}

function padded(text: string, old: string, keepsWidth: boolean): string {
  const escaped = text.replaceAll("|", "\\|");
  if (text === "") return " ".repeat(keepsWidth ? Math.max(1, old.length) : 1);
  const isEmpty = old.trim() === "";
  const left = isEmpty ? " " : old.slice(0, old.length - old.trimStart().length);
  // A backslash directly before the next pipe would escape it.
  const right = isEmpty || old.endsWith(" ") || text.endsWith("\\") ? " " : "";
  return (left + escaped + right).padEnd(keepsWidth ? old.length : 0);
}

function writeTableCell(rows: SplitRow[], index: number, column: number, typed: string): void {
  const header = Math.max(0, headerAbove(rows, index));
  // A row is one line. Between actions, a semicolon means the same as a line break.
  const joint = rows[header].columns?.[column] === "do" ? "; " : " ";
  const text = typed === "\\*" ? "*" : typed.split(/\s*\n\s*/).reduce((all, line) => {
    return all + (all.endsWith(";") ? " " : joint) + line;
  });
  const isAtEdge = column === 0 || column >= rows[index].raw.length - 1;
  const needsPipes = column >= rows[index].raw.length || (isAtEdge && !/^\p{L}/u.test(text));
  const row = needsPipes ? withOuterPipes(rows[index]) : rows[index];
  const [cells, raw] = [[...row.cells], [...row.raw]];
  while (raw.length <= column) [cells[raw.length], raw[raw.length]] = ["", " "];
  raw[column] = padded(text, raw[column], isAligned(rows, header));
  cells[column] = text;
  // A row with more cells than its header is an error, even if they are empty.
  while (raw.length > rows[header].raw.length && cells.at(-1) === "") raw.length = --cells.length;
  rows[index] = { ...row, cells, raw };
  if (rows[index + 1]?.kind !== "dashes") return;
  const drawn = dashesOf(rows[index + 1]).parts.length;
  if (drawn < raw.length) rows[index + 1] = spliceDashes(rows[index + 1], drawn, 0, raw.length - drawn);
}

/** Makes a header of a line of prose, whose text becomes the first heading. */
function startTable(rows: SplitRow[], index: number, lineEnd: string): void {
  const text = rows[index].cells[0] ?? "";
  const header = { cells: [text], raw: [padded(text, "", false)], before: "|", after: `|${lineEnd}` };
  rows.splice(index, 1, { ...header, kind: "cells" }, { ...proseRow("|---|", lineEnd), kind: "dashes" });
}

/** Writes one cell into `rows`. Text under a table extends the table, and text beside prose starts a table. */
export function writeMarkdownCell(rows: SplitRow[], index: number, column: number, text: string, lineEnd: string) {
  const row = rows[index];
  if (row.kind === "dashes") return;
  if (row.kind === "prose") {
    if (isBlank(row) && continuesTable(rows, index)) {
      rows[index] = blankTableRow(rows, index, lineEnd);
    } else if (column > 0) {
      startTable(rows, index, lineEnd);
    } else {
      const line = text.replace(/\s*\n\s*/g, " ");
      const indent = /^[ \t]*/.exec(row.raw[0] ?? "")?.[0] ?? "";
      rows[index] = { ...row, cells: [line], raw: [indent + line] };
      return;
    }
    // Without a blank line, the table would swallow what follows it.
    const next = index + (isHeader(rows, index) ? 2 : 1);
    if (next < rows.length && !isBlank(rows[next])) rows.splice(next, 0, proseRow("", lineEnd));
  }
  writeTableCell(rows, index, column, text);
}
