// Writes a worksheet as CSV, with each cell in its own row and column.
import { MOST_BYTES, tooLarge } from "../world";
import type { CellReader } from "./cells";
import { csvCell } from "./text";
import { attribute, child, children } from "./xml";

type Address = [row: number, column: number];
/** The filled cells, by row and then by column. Both count from 1. */
type Cells = Map<number, Map<number, string>>;

const LAST_ROW = 1 << 20;
const LAST_COLUMN = 1 << 14;

const letters = (column: number): string =>
  column === 0 ? "" : letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));

function addressOf(name: string): Address {
  const [, column = "", row = "0"] = /^\$?([A-Z]{1,3})\$?(\d+)$/.exec(name.toUpperCase()) ?? [];
  return [Number(row), [...column].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)];
}

export class Worksheet {
  private readonly cells: Cells = new Map();
  private size = 0;

  /** `name` is such as "book.xlsx[Boss]". A sentence about each doubtful cell is added to `warnings`. */
  constructor(private readonly name: string, private readonly warnings: string[]) {}

  toCsv(sheet: Element, reader: CellReader): string {
    this.gather(sheet, reader);
    for (const merge of children(child(sheet, "mergeCells"), "mergeCell")) {
      const [first, last = first] = attribute(merge, "ref").split(":").map((name) => this.checked(addressOf(name)));
      this.merge(first, last);
    }
    const lines: string[] = [];
    for (const [row, cells] of this.cells) {
      const line: string[] = [];
      for (const [column, text] of cells) line[column - 1] = csvCell(text);
      lines[row - 1] = line.join(",");
    }
    return `${lines.join("\n")}\n`;
  }

  /** A row or a cell with no address follows the one before it. */
  private gather(sheet: Element, reader: CellReader): void {
    let at: Address = [0, 0];
    for (const row of children(child(sheet, "sheetData"), "row")) {
      at = [Number(attribute(row, "r")) || at[0] + 1, 0];
      for (const cell of children(row, "c")) {
        at = this.checked(cell.hasAttribute("r") ? addressOf(attribute(cell, "r")) : [at[0], at[1] + 1]);
        const { text, doubt } = reader.read(cell);
        if (text.trim() !== "") this.put(at, text);
        if (doubt) this.warn(at, doubt);
      }
    }
  }

  /** A merged value goes to its first column, in each row that has a cell of its own. */
  private merge([top, left]: Address, [bottom, right]: Address): void {
    const text = this.cells.get(top)?.get(left);
    this.count(bottom - top);
    for (let row = top; row <= bottom; ++row) {
      const cells = this.cells.get(row) ?? new Map<number, string>();
      for (const column of cells.keys()) {
        if (column >= left && column <= right && (row > top || column > left)) cells.delete(column);
      }
      if (text !== undefined && row > top && cells.size > 0) this.put([row, left], text);
    }
    const isLone = right > left && this.cells.get(top)?.size === 1 && text?.startsWith("#") === false;
    if (isLone && this.hasTableAbove(top)) {
      this.warn([top, left], "was merged across its row. If it is a title inside a table, start it with #");
    }
  }

  private hasTableAbove(limit: number): boolean {
    for (const [row, cells] of this.cells) if (cells.size > 1) return row < limit;
    return false;
  }

  private put([row, column]: Address, text: string): void {
    const cells = this.cells.get(row) ?? new Map<number, string>();
    this.count(text.length + (cells.has(column - 1) ? 1 : column));
    this.cells.set(row, cells.set(column, text));
  }

  /** A small workbook can repeat one long text in many cells. */
  private count(bytes: number): void {
    this.size += Math.abs(bytes);
    if (this.size > MOST_BYTES) throw tooLarge(this.name);
  }

  private checked([row, column]: Address): Address {
    if (Number.isInteger(row) && row >= 1 && row <= LAST_ROW && column >= 1 && column <= LAST_COLUMN) {
      return [row, column];
    }
    throw new Error(`${this.name} is damaged: a cell has no valid address. Save the workbook again.`);
  }

  private warn([row, column]: Address, doubt: string): void {
    this.warnings.push(`${this.name}:${letters(column)}${String(row)} ${doubt}.`);
  }
}
