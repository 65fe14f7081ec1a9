// Makes the user's changes, and undoes them. All tabs share one history, as those of a workbook do.
import { batch, signal } from "@preact/signals";
import { notify, notifyOfError } from "../state";
import { recheck } from "./checking";
import { type Content, textOf } from "./content";
import { isScxml, refreshRows } from "./splitting";
import { openSheet, select, type Selection, selection, setSheets, type Sheet, sheets, showTab } from "./store";

/** A change without `before` adds a sheet, and one without `after` deletes it. */
interface Change {
  before?: Sheet;
  after?: Sheet;
  /** The sheet's place among the tabs. */
  index: number;
  selections?: { before: Selection; after: Selection };
}

const MOST_CHANGES = 200;

export const undoable = signal<readonly Change[]>([]);
export const redoable = signal<readonly Change[]>([]);

function reversed({ before, after, index, selections }: Change): Change {
  const swapped = selections && { before: selections.after, after: selections.before };
  return { before: after, after: before, index, selections: swapped };
}

function perform({ before, after, index, selections }: Change): void {
  const present = sheets.value.findIndex(({ file }) => file.name === before?.file.name);
  batch(() => {
    setSheets(sheets.value.toSpliced(present < 0 ? index : present, present < 0 ? 0 : 1, ...(after ? [after] : [])));
    if (after) showTab(after.file.name);
    if (selections) select(selections.after.anchor, selections.after.end);
  });
  recheck().then(() => after && refreshRows(after.file.name)).catch(notifyOfError);
}

export function change(made: Change): void {
  undoable.value = [...undoable.value.slice(1 - MOST_CHANGES), made];
  redoable.value = [];
  perform(made);
}

/** Returns where to edit a sheet that the studio only shows, or nothing for any other sheet. */
export function whereToEdit({ file }: Sheet): string | undefined {
  if (!file.readOnly) return undefined;
  const workbook = /^(.*)\[.*\]$/.exec(file.name)?.[1];
  const program = workbook ? "Excel or another spreadsheet" : isScxml(file.name) ? "an SCXML editor" : "a text editor";
  return `This sheet is read-only. Edit ${workbook ?? file.name} in ${program}. The studio follows when you save it.`;
}

/** Returns the open sheet if it may be edited, and otherwise says why not. */
export function editableSheet(): Sheet | undefined {
  const refusal = openSheet.value && whereToEdit(openSheet.value);
  if (refusal === undefined) return openSheet.value;
  notify(refusal);
  return undefined;
}

/** Gives the sheet new content as one step of the history, and then selects these cells. */
export function edit(before: Sheet, content: Content, selected = selection.value): void {
  if (content === before.content) return select(selected.anchor, selected.end);
  const after = { file: { ...before.file, text: textOf(content) }, content };
  change({ before, after, index: 0, selections: { before: selection.value, after: selected } });
}

function travel(from: typeof undoable, to: typeof undoable): void {
  const last = from.value.at(-1);
  if (!last) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, reversed(last)];
  perform(reversed(last));
}

export function undo(): void {
  travel(undoable, redoable);
}

export function redo(): void {
  travel(redoable, undoable);
}

/** Forgets the changes of one sheet, or of all. Undoing them would overwrite text that has come from elsewhere. */
export function forgetChanges(name?: string): void {
  const names = new Set([name]);
  const isKept = ({ before, after }: Change): boolean => {
    const own = [before, after].flatMap((sheet) => (sheet ? [sheet.file.name] : []));
    if (name !== undefined && !own.some((each) => names.has(each))) return true;
    for (const each of own) names.add(each); // The sheet may have had another name.
    return false;
  };
  for (const list of [undoable, redoable]) list.value = list.value.toReversed().filter(isKept).reverse();
}
