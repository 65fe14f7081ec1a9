// Has the engine split text into rows and cells, so that the grid shows a sheet as the engine reads it.
import { call, Refusal } from "../engine";
import type { SheetFile, SplitRow } from "../protocol";
import { type Content, rowText } from "./content";
import { proseRow } from "./markdown";
import { setSheets, type Sheet, sheetNamed, sheets } from "./store";

export function isScxml(name: string): boolean {
  return /\.scxml$/i.test(name);
}

export async function split(name: string, text: string): Promise<Content> {
  const sheet = await call("split", { name, text });
  for (const row of sheet.rows) row.cells = row.cells.map((cell) => cell.trim());
  return { ...sheet, isMarkdown: /\.(md|markdown)$/i.test(name) };
}

function asLines(text: string): Content {
  const rows = text.split(/\r\n|\r|\n/).map((line) => proseRow(line, "\n"));
  return { before: "", separator: "", rows, isMarkdown: false };
}

/** A file that the engine refuses to split is shown as text, and `check` says what is wrong with it. */
export async function loadSheet(file: SheetFile): Promise<Sheet> {
  try {
    if (!isScxml(file.name)) return { file, content: await split(file.name, file.text) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return { file: { ...file, readOnly: true }, content: asLines(file.text) };
}

function isSameRow(old: SplitRow | undefined, row: SplitRow, separator: string): old is SplitRow {
  if (old?.kind !== row.kind || old.raw.length !== row.raw.length) return false;
  return rowText(old, separator) === rowText(row, separator) && old.columns?.join() === row.columns?.join();
}

/** Splits an edited sheet again, because only the engine knows which rows have become headers. */
export async function refreshRows(name: string): Promise<void> {
  const sheet = sheetNamed(name);
  if (!sheet || sheet.file.readOnly) return;
  const fresh = await split(name, sheet.file.text);
  const { rows: old, separator } = sheet.content;
  // The engine guesses the separator from the headers. The columns must not collapse while a header is missing.
  if (sheetNamed(name) !== sheet || fresh.separator !== separator) return;
  const rows = fresh.rows.map((row, index) => (isSameRow(old[index], row, separator) ? old[index] : row));
  if (rows.length === old.length && rows.every((row, index) => row === old[index])) return;
  setSheets(sheets.value.map((other) => (other === sheet ? { ...sheet, content: { ...fresh, rows } } : other)));
}
