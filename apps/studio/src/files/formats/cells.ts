// Turns a worksheet's cell into the text that the program reads from it. See src/import/files/xlsx/cell_reader.cpp.
import { attribute, child, children, isOn, richText, unescaped } from "./xml";

export interface CellValue {
  text: string;
  /** Why the text may not be what its author meant. It completes a sentence that starts with the cell's name. */
  doubt?: string;
}

type NumberFormat = "plain" | "decimal" | "date";

const DATE = "was made a date or a time by the spreadsheet. Type it again if it should be something else";
const DAMAGED: CellValue = { text: "?", doubt: "is damaged. Type it again" };

function builtInFormat(id: number): NumberFormat {
  const isWithin = ([first, last = first]: number[]): boolean => id >= first && id <= last;
  if ([[14, 22], [27, 36], [45, 47], [50, 58], [71, 81]].some(isWithin)) return "date";
  return [[2], [4], [7, 10], [39, 40], [43, 44]].some(isWithin) ? "decimal" : "plain";
}

function formatOfCode(code: string): NumberFormat {
  // Literal text, colours and locales are dropped. An elapsed time, such as [h], is kept.
  const format = code.replace(/\[([hms]*)\]|"[^"]*"?|\[[^\]]*\]?|[\\_*].?/gi, "$1").split(";")[0].toLowerCase();
  if (/general|g\//.test(format)) return "plain";
  if (!format.includes("s.0") && /[0#?]/.test(format)) return /\.0|%/.test(format) ? "decimal" : "plain";
  return /[ymdhsg]|aaa|bb|^e$/.test(format) ? "date" : "plain";
}

/** A spreadsheet shows 15 digits. A number that it shows as 2.00 is a float. */
function numberText(number: number, format: NumberFormat): string {
  const rounded = Number(number.toPrecision(15));
  if (Math.abs(rounded) >= 1e15) return rounded.toExponential();
  return format === "decimal" && Number.isInteger(rounded) ? rounded.toFixed(1) : String(rounded);
}

function dateText(days: number, isFrom1904: boolean): string {
  const YEAR_10000 = 2_958_466;
  if (days < 0 || days >= YEAR_10000) return "#VALUE!";
  // Excel wrongly counts 29 February 1900, as day 60.
  const start = isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  const [date, time] = new Date(start + Math.round(days * 86_400) * 1000).toISOString().split(/[T.]/);
  if (days < 1) return time;
  return time === "00:00:00" ? date : `${date} ${time}`;
}

export class CellReader {
  private readonly strings: string[];
  private readonly formats: NumberFormat[];
  private readonly isFrom1904: boolean;
  private readonly awaitsCalculation: boolean;
  private readonly hasStaleValues: boolean;

  constructor(workbook: Element, strings: Element | undefined, styles: Element | undefined) {
    this.strings = children(strings, "si").map(richText);
    const codes = new Map(children(child(styles, "numFmts"), "numFmt").map((format) =>
      [attribute(format, "numFmtId"), formatOfCode(attribute(format, "formatCode"))]));
    const ids = children(child(styles, "cellXfs"), "xf").map((style) => attribute(style, "numFmtId"));
    this.formats = ids.map((id) => codes.get(id) ?? builtInFormat(Number(id)));
    this.isFrom1904 = isOn(child(workbook, "workbookPr"), "date1904");
    const calculation = child(workbook, "calcPr");
    const isOff = (name: string): boolean => attribute(calculation, name) !== "" && !isOn(calculation, name);
    const isManual = attribute(calculation, "calcMode") === "manual";
    this.awaitsCalculation = isOn(calculation, "fullCalcOnLoad");
    this.hasStaleValues = isOff("calcCompleted") || (isManual && isOff("calcOnSave"));
  }

  read(cell: Element): CellValue {
    const inline = child(cell, "is");
    if (inline) return { text: richText(inline) };
    const type = attribute(cell, "t") || "n";
    const saved = child(cell, "v")?.textContent;
    const formula = child(cell, "f");
    const value = this.savedValue(type, saved ?? "", Number(attribute(cell, "s")));
    if (!formula) return value;
    // A library that cannot calculate saves nothing, or saves 0 and asks the next program to calculate.
    const isPlaceholder = this.awaitsCalculation && type === "n" && Number(saved) === 0;
    if (saved === undefined || (value.text === "" && type !== "str") || isPlaceholder) {
      return { text: `=${formula.textContent}`, doubt: "is a formula that was never calculated. Type its value" };
    }
    if (!this.hasStaleValues) return value;
    return { doubt: "may be out of date, because the workbook was saved without being calculated", ...value };
  }

  private savedValue(type: string, saved: string, style: number): CellValue {
    if (type === "str" || type === "inlineStr") return { text: unescaped(saved) };
    const stored = saved.trim();
    if (stored === "") return { text: "" };
    // The engine refuses this code. It would take a row that starts with an unknown one for a comment.
    if (type === "e") return { text: "#VALUE!", doubt: `shows the error ${stored}. Type its value` };
    if (type === "d") return { text: stored, doubt: DATE };
    if (type === "b") return { text: String(/^(1|true)$/i.test(stored)) };
    const number = Number(stored);
    if (type === "s") return number in this.strings ? { text: this.strings[number] } : DAMAGED;
    if (type !== "n" || !Number.isFinite(number)) return DAMAGED;
    const format = this.formats.at(style) ?? "plain";
    if (format === "date") return { text: dateText(number, this.isFrom1904), doubt: DATE };
    return { text: numberText(number, format) };
  }
}
