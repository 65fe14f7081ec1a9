// Adds, renames and deletes sheets.
import { notify, server } from "../state";
import { change } from "./history";
import { putSheet } from "./opening";
import { loadSheet } from "./splitting";
import { focusGrid, isTest, select, selection, type Sheet, sheets, showTab } from "./store";

/** What a new sheet starts with. Each is valid as it is, so a running world goes on. */
export const TEMPLATES = {
  chart: { folder: "", text: "state,on,if,do,to,note\nIdle,,,,,\n" },
  sheet: { folder: "", text: "constant,value,note\n" },
  test: { folder: "tests/", text: "at,agent,event,do,expect\n1s,,,,true\n" },
};
export type Template = keyof typeof TEMPLATES;

/** On a server, files are renamed and deleted with the computer's own tools. */
export const canRename = (): boolean => server.value.mode === "browser";
export const canAdd = (): boolean => canRename() || server.value.hasFiles;

/** Returns the name that a tab shows: that of the worksheet, or of the file without its extension. */
export function titleOf(name: string): string {
  return /\[(.*)\]$/.exec(name)?.[1] ?? name.replace(/^tests\//, "").replace(/\.[^./]*$/, "");
}

/** Returns why no sheet can have this title, or "" if one can. `own` is the sheet that is being renamed. */
export function titleError(title: string, isForTest: boolean, own?: Sheet): string {
  if (title === "") return "Type a name.";
  if (/[\\/:*?"<>|[\]\p{Cc}]|^[.~]|\.$/u.test(title) || title.length > 80) {
    return 'A name has up to 80 characters, none of \\ / : * ? " < > | [ ], and no dot at either end.';
  }
  const isTaken = sheets.value.some(({ file }) => {
    const isRival = file !== own?.file && isTest(file.name) === isForTest;
    return isRival && titleOf(file.name).toLowerCase() === title.toLowerCase();
  });
  return isTaken ? `There is already a ${isForTest ? "test" : "sheet"} called ${title}.` : "";
}

export async function addSheet(template: Template, title: string): Promise<void> {
  const file = { name: `${TEMPLATES[template].folder}${title}.csv`, text: TEMPLATES[template].text };
  // Undo cannot take a file off a server's disk.
  if (canRename()) change({ after: await loadSheet(file), index: sheets.value.length });
  else await putSheet(file);
  showTab(file.name);
  select({ row: 1, column: 0 });
  focusGrid();
}

export function renameSheet(before: Sheet, title: string): void {
  const old = before.file.name;
  if (title === titleOf(old)) return;
  const name = (isTest(old) ? "tests/" : "") + title + (/\.\w+$/.exec(old)?.[0] ?? ".csv");
  const selections = { before: selection.value, after: selection.value };
  change({ before, after: { ...before, file: { ...before.file, name } }, index: 0, selections });
}

export function deleteSheet(before: Sheet): void {
  change({ before, index: sheets.value.indexOf(before) });
  notify(`${before.file.name} is deleted. Undo brings it back.`);
  focusGrid();
}
