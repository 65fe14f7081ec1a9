// Keeps the page's sheets and a server's files in step. Where both have changed, the user decides.
import { computed, effect, signal } from "@preact/signals";
import { call, EngineLost } from "../../engine";
import type { SheetFile, StoredFile } from "../../protocol";
import { commitDraft, dropSheet, openSheets, putSheet } from "../../sheets";
import { cursor, files, notify, notifyOfError } from "../../state";
import { counted } from "../world";
import { loadDrafts, storeDrafts } from "./drafts";

export interface DiskFile extends SheetFile {
  version: string;
}

/** The file on which each sheet is based. */
const bases = signal<ReadonlyMap<string, DiskFile>>(new Map());
/** The newer files that have not been loaded, because their sheets have unsaved edits. */
export const conflicts = signal<readonly DiskFile[]>([]);
/** Whether the user is being asked about the conflicts, and whether a save waits for the answer. */
export const asking = signal<"no" | "yes" | "to save">("no");
/** A sentence for each file that cannot be read. */
export const unreadable = signal<readonly string[]>([]);
export const isServerLost = signal(false);

export const unsaved = computed(() =>
  files.value.filter(({ name, text, readOnly }) => !readOnly && text !== bases.value.get(name)?.text));

/** A spreadsheet saves by replacing its file, so a file counts as deleted only when two listings lack it. */
let missing = new Set<string>();
let lastJob: Promise<unknown> = Promise.resolve();

/** Listings and saves run one at a time, so the page never takes its own save for another program's. */
function inTurn(job: () => Promise<void>): Promise<void> {
  return (lastJob = lastJob.then(job).catch((error: unknown) => {
    if (error instanceof EngineLost) isServerLost.value = true;
    else notifyOfError(error);
  }));
}

const sheetOf = ({ name, text, readOnly }: DiskFile): SheetFile => ({ name, text, readOnly });
const isUnsaved = (name: string): boolean => unsaved.value.some((file) => file.name === name);

function setBase(name: string, file: DiskFile | undefined): void {
  const next = new Map(bases.value);
  if (file) next.set(name, file);
  else next.delete(name);
  bases.value = next;
  if (conflicts.value.some((other) => other.name === name)) {
    conflicts.value = conflicts.value.filter((other) => other.name !== name);
  }
}

async function list(): Promise<{ all: StoredFile[]; changed: DiskFile[] }> {
  const known = [...bases.value.values(), ...conflicts.value].map(({ name, version }) => [name, version] as const);
  const all = (await call("files", { known: Object.fromEntries(known) })).files;
  const errors = all.flatMap(({ name, error }) => (error === undefined ? [] : `${name} cannot be read: ${error}`));
  if (errors.join() !== unreadable.value.join()) unreadable.value = errors;
  return { all, changed: all.filter((file): file is DiskFile => file.text !== undefined) };
}

async function load(file: DiskFile): Promise<void> {
  await putSheet(sheetOf(file));
  setBase(file.name, file);
}

async function takeChange(file: DiskFile): Promise<void> {
  const { name, text } = file;
  if (cursor.value?.file === name) commitDraft(); // A cell that is being typed is an unsaved edit too.
  if (text === bases.value.get(name)?.text || text === files.value.find((sheet) => sheet.name === name)?.text) {
    setBase(name, file);
  } else if (isUnsaved(name)) {
    conflicts.value = [...conflicts.value.filter((other) => other.name !== name), file];
    if (asking.value === "no") asking.value = "yes";
  } else {
    await load(file);
    notify(`Loaded ${name}, which has changed on disk.`);
  }
}

function takeDeletion(name: string): void {
  const isKept = isUnsaved(name);
  if (!isKept) dropSheet(name);
  setBase(name, undefined);
  notify(`${name} is no longer on disk.${isKept ? " Your edits are still here, and a save writes it again." : ""}`);
}

async function follow(): Promise<void> {
  const { all, changed } = await list();
  for (const file of changed) await takeChange(file);
  for (const file of conflicts.value) if (!isUnsaved(file.name)) await load(file);
  // The worksheets of a workbook that cannot be read just now are kept.
  const names = new Set(all.map(({ name }) => name));
  const absent = [...bases.value.keys()].filter((name) => !names.has(name) && !names.has(name.replace(/\[[^[]*$/, "")));
  absent.filter((name) => missing.has(name)).forEach(takeDeletion);
  missing = new Set(absent);
}

export const poll = (hasFiles: boolean) => inTurn(async () => {
  await (hasFiles ? follow() : call("hello", {}));
  isServerLost.value = false;
});

export const save = () => inTurn(async () => {
  const saved = [];
  const refusals = [];
  let hasConflict = false;
  for (const { name, text } of unsaved.value) {
    try {
      const { version, conflict } = await call("save", { name, text, version: bases.value.get(name)?.version ?? "" });
      hasConflict ||= conflict === true;
      if (conflict) continue;
      setBase(name, { name, text, version });
      saved.push(name);
    } catch (error) {
      refusals.push(`${name} was not saved. ${error instanceof Error ? error.message : ""}`);
    }
  }
  if (refusals.length > 0) notify(refusals.join("\n"), "error");
  else if (saved.length > 0) notify(`Saved ${saved.length === 1 ? saved[0] : counted(saved.length, "sheet")}.`);
  if (!hasConflict) return;
  await follow();
  if (conflicts.value.length > 0) asking.value = "to save";
  else if (unsaved.value.length > 0) notify("A file has just changed on disk, and was not saved. Save again.", "error");
});

/** "mine" bases the edits on the newer file, so that the next save replaces it. */
export const settle = (file: DiskFile, choice: "mine" | "theirs") => inTurn(async () => {
  if (!conflicts.value.includes(file)) return;
  const isLast = conflicts.value.length === 1;
  if (isLast && asking.value === "to save") void save();
  if (isLast) asking.value = "no";
  if (choice === "mine") setBase(file.name, file);
  else await load(file);
});

export const discardEdits = () => inTurn(async () => {
  for (const { name } of unsaved.value) {
    const file = conflicts.value.find((other) => other.name === name) ?? bases.value.get(name);
    if (file) await load(file);
    else dropSheet(name);
  }
});

export async function openFromDisk(): Promise<void> {
  const onDisk = new Map((await list()).changed.map((file) => [file.name, file]));
  const sheets = new Map([...onDisk.values()].map((file) => [file.name, sheetOf(file)]));
  const drafts = loadDrafts();
  for (const { name, text, version } of drafts) {
    sheets.set(name, { name, text });
    // The draft's own base is gone, so the next listing reports a conflict.
    if (onDisk.has(name) && onDisk.get(name)?.version !== version) onDisk.set(name, { name, version, text: "\0" });
  }
  bases.value = onDisk;
  await openSheets([...sheets.values()]);
  if (drafts.length > 0) notify("Your unsaved edits are back.");
  effect(() => {
    storeDrafts(unsaved.value.map(({ name, text }) => ({ name, text, version: bases.value.get(name)?.version ?? "" })));
  });
}
