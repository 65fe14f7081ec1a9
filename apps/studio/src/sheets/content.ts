// Reads the content of a sheet. Rows and columns count from 0 in this folder, and from 1 in the protocol.
import type { SplitRow, SplitSheet } from "../protocol";

/** A sheet as the engine has split it. It is never changed in place, so the undo history shares most of its rows. */
export interface Content extends SplitSheet {
  isMarkdown: boolean;
}

export interface Cell {
  row: number;
  column: number;
}

/** All four edges are included. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function rowText(row: SplitRow, separator: string): string {
  return row.before + row.raw.join(separator) + row.after;
}

export function textOf(content: SplitSheet): string {
  return content.before + content.rows.map((row) => rowText(row, content.separator)).join("");
}

export function cellText(content: Content, { row, column }: Cell): string {
  return content.rows[row]?.cells[column] ?? "";
}

export function isBlank(row: SplitRow | undefined): boolean {
  return row === undefined || row.cells.every((cell) => cell === "");
}

export function isComment(row: SplitRow): boolean {
  return row.kind === "cells" && !row.columns && (row.cells.find((cell) => cell !== "")?.startsWith("#") ?? false);
}

export function widthOf(rows: readonly SplitRow[]): number {
  return rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
}

/** Markdown's own tables count too, even if Stance does not know their headings. */
export function isHeader(rows: readonly SplitRow[], index: number): boolean {
  return rows[index]?.columns !== undefined || rows[index + 1]?.kind === "dashes";
}

/** Returns the index of the nearest header at or above the row, or -1. */
export function headerAbove(rows: readonly SplitRow[], row: number): number {
  let index = Math.min(row, rows.length - 1);
  while (index >= 0 && !isHeader(rows, index)) index--;
  return index;
}

/** Returns the first and the last row of the table that has this row. */
export function tableAround(rows: readonly SplitRow[], row: number): { top: number; bottom: number } {
  const top = Math.max(0, headerAbove(rows, row));
  let bottom = top;
  while (bottom + 1 < rows.length && !isHeader(rows, bottom + 1) && rows[bottom + 1].kind !== "prose") bottom++;
  return { top, bottom };
}

/** Returns the language's name for the cell's column, such as "to". It is empty in a header and outside tables. */
export function roleOf({ rows }: Content, { row, column }: Cell): string {
  const header = headerAbove(rows, row);
  if (header < 0 || header === row) return "";
  if (row < rows.length && (isComment(rows[row]) || (rows[row].kind !== "cells" && !isBlank(rows[row])))) return "";
  return rows[header].columns?.[column] ?? "";
}

export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnLetters(Math.floor(column / 26) - 1) + letter;
}

export function addressOf({ row, column }: Cell): string {
  return columnLetters(column) + String(row + 1);
}
