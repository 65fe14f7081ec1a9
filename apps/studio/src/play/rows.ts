// Finds a row again in another version of its sheet.
import type { Place, SheetFile } from "../protocol";
import { files } from "../state";
import { runningSheets } from "./signals";

/** A row ends at a line break, unless that is inside a quoted cell. */
const CSV_ROW = /(?:(?<=^|[,;\t\n])"[^"]*(?:""[^"]*)*"|[^\n])*\n?/g;

function rowsOf({ name, text }: SheetFile): string[] {
  const rows = /\.(md|markdown|scxml)$/i.test(name) ? text.split("\n") : (text.match(CSV_ROW) ?? []);
  return rows.map((row) => row.trimEnd());
}

/** Returns the new index of `before[index]`, or undefined if that row has been deleted. */
function newIndex(before: string[], after: string[], index: number): number | undefined {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (index < head) return index;
  if (index >= before.length - tail) return index + after.length - before.length;

  const changed = after.slice(head, after.length - tail);
  if (changed[index - head] === before[index]) return index;
  const moved = changed.indexOf(before[index]);
  if (moved >= 0) return head + moved;
  return changed.length === 0 ? undefined : Math.min(index, head + changed.length - 1);
}

/** Returns where a row of the sheets `from` is in the sheets `to`, or undefined if it is not there. */
export function findRow(place: Place, from: readonly SheetFile[], to: readonly SheetFile[]): number | undefined {
  const [before, after] = [from, to].map((sheets) => sheets.find(({ name }) => name === place.file));
  if (before && !after) return undefined;
  if (!before || !after || before.text === after.text) return place.row;
  const index = newIndex(rowsOf(before), rowsOf(after), place.row - 1);
  return index === undefined ? undefined : index + 1;
}

/** Returns where the page's sheets have a row of the running world. */
export function presentPlace(place: Place): Place {
  return { file: place.file, row: findRow(place, runningSheets.peek(), files.peek()) ?? place.row };
}

export function isTest({ name }: SheetFile): boolean {
  return name.startsWith("tests/");
}

/** Returns the page's sheets without the tests. */
export function worldSheets(): SheetFile[] {
  return files.peek().filter((file) => !isTest(file));
}
