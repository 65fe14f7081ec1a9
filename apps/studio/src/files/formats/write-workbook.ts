// Writes sheets as a workbook. Every cell is text, so a spreadsheet makes no date or formula of it.
import writeExcelFile from "write-excel-file/universal";
import { call } from "../../engine";
import type { SheetFile } from "../../protocol";
import { withoutExtension } from "../world";

const NARROWEST = 9;
const WIDEST = 50;
const LONGEST_CELL = 32_767;

/** Escapes what XML cannot hold, and any text that a reader would take for such an escape. */
function escaped(text: string): string {
  const escape = (letter: string): string => `_x${letter.charCodeAt(0).toString(16).padStart(4, "0").toUpperCase()}_`;
  return text.replace(/_(?=x[\da-fA-F]{4}_)|(?![\t\n])\p{Cc}|[\uFFFD-\uFFFF]/gu, escape);
}

async function worksheetOf({ name, text }: SheetFile) {
  const sheet = withoutExtension(name);
  // A chart has the name of its sheet, so a changed name would change the world.
  if (sheet.length > 31 || /[[\]/\\:*?]|^'|'$/.test(sheet)) {
    throw new Error(`Rename ${name} first: a worksheet's name has up to 31 characters, and none of [ ] / \\ : * ?`);
  }
  const { rows } = await call("split", { name, text });
  const widths: (number | undefined)[] = [];
  const data = rows.map(({ cells, columns }) => cells.map((value, index) => {
    if (value.length > LONGEST_CELL) throw new Error(`${name} has a cell that is too long for a workbook.`);
    if (!cells[0].startsWith("#")) widths[index] = Math.max(widths[index] ?? 0, value.length + 2);
    return { value: escaped(value), type: String, format: "@", fontWeight: columns ? ("bold" as const) : undefined };
  }));
  const columns = Array.from(widths, (width = 0) => ({ width: Math.min(Math.max(width, NARROWEST), WIDEST) }));
  return { sheet, data, columns };
}

export async function writeWorkbook(sheets: readonly SheetFile[]): Promise<Blob> {
  if (sheets.length === 0) throw new Error("This world has no sheets to put in a workbook.");
  return writeExcelFile(await Promise.all(sheets.map(worksheetOf))).toBlob();
}
