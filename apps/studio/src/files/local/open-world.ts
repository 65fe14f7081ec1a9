// Opens worlds in the page's own engine, and stores each edit. An example is stored only once it has been edited.
import { batch, effect, signal } from "@preact/signals";
import { settings } from "../../play/signals";
import { openSheets } from "../../sheets";
import { files, notice, notify, notifyOfError, world } from "../../state";
import { title } from "../title";
import { haveSameSheets, type World } from "../world";
import { examples, newWorld } from "./examples";
import {
  lastOpened, loadWorld, newId, removeWorld, setLastOpened, storedWorlds, storeWorld, type StoredWorld,
} from "./storage";

export const saving = signal<"unedited" | "busy" | "saved" | "failed">("unedited");
/** It stays until it is dismissed, because a notice would be replaced by the next edit's. */
export const copyNote = signal("");

/** The open world as it was last stored. It is undefined while another is being opened. */
let stored: StoredWorld | undefined;
/** Worlds that the browser has refused to store. They stay in the list for as long as the page is open. */
const unstored = new Map<string, StoredWorld>();
let lastJob: Promise<unknown> = Promise.resolve();

/** Saves and openings run one at a time, so an edit is never stored under another world. */
function inTurn(job: () => Promise<void>): Promise<void> {
  return (lastJob = lastJob.then(job).catch(notifyOfError));
}

export function presentWorld(): World {
  const { rate, seed } = settings.value;
  return { title: title.value, rate, seed, files: files.value };
}

export async function myWorlds(): Promise<StoredWorld[]> {
  const list = await storedWorlds().catch(() => []);
  return [...unstored.values(), ...list.filter(({ id }) => !unstored.has(id))];
}

function isSame(a: World, b: World): boolean {
  return a.title === b.title && a.rate === b.rate && a.seed === b.seed && haveSameSheets(a.files, b.files);
}

async function write(next: StoredWorld): Promise<StoredWorld> {
  const written = await storeWorld(next);
  if (written) return written;
  const copy = { ...next, id: newId(), revision: 0, title: `${next.title} (copy)` };
  title.value = copy.title;
  copyNote.value = `Another tab has changed “${next.title}”, so your edits here are kept as “${copy.title}”.`;
  return write(copy);
}

async function save({ evenIfUnedited = false } = {}): Promise<void> {
  if (!stored) return;
  if (!evenIfUnedited && !unstored.has(stored.id) && isSame(stored, presentWorld())) {
    saving.value = stored.revision > 0 ? "saved" : "unedited";
    return;
  }
  const next = { ...stored, ...presentWorld(), time: Date.now() };
  if (saving.value !== "failed") saving.value = "busy";
  try {
    stored = await write(next);
    unstored.delete(next.id);
    if (stored.revision === 1) setLastOpened(stored.id);
    if (isSame(stored, presentWorld())) saving.value = "saved";
  } catch {
    unstored.set(next.id, next);
    saving.value = "failed";
  }
}

async function show(next: StoredWorld): Promise<void> {
  await save();
  const previous = stored;
  stored = undefined;
  try {
    await openSheets(next.files);
  } catch (error) {
    stored = previous; // Its sheets are still the open ones.
    throw error;
  }
  stored = next;
  batch(() => {
    title.value = next.title;
    saving.value = unstored.has(next.id) ? "failed" : next.revision > 0 ? "saved" : "unedited";
    world.value = { title: next.title, rate: next.rate, seed: next.seed };
  });
}

const unsavedCopy = ({ title, rate, seed, files }: World): StoredWorld =>
  ({ title, rate, seed, files, id: newId(), revision: 0, time: 0 });

async function showExample(example: World): Promise<void> {
  await show(unsavedCopy(example));
  setLastOpened(example.title);
}

async function showStored(id: string): Promise<boolean> {
  await save();
  const found = unstored.get(id) ?? (await loadWorld(id).catch(() => undefined));
  if (!found) return false;
  await show(found);
  setLastOpened(id);
  return true;
}

export const openExample = (example: World) => inTurn(() => {
  notice.value = undefined;
  return showExample(example);
});

export const openStored = (id: string) => inTurn(async () => {
  notice.value = undefined;
  if (!(await showStored(id))) notify("That world has been deleted in another tab.", "error");
});

/** For a world from files or from a link. To open the same one twice adds it to the list once. */
export const openImported = (imported: World) => inTurn(async () => {
  notice.value = undefined;
  const twin = (await myWorlds()).find((other) => isSame(other, imported));
  if (twin && (await showStored(twin.id))) return;
  await show(unsavedCopy(imported));
  await save({ evenIfUnedited: true });
});

export const openLast = () => inTurn(async () => {
  const key = lastOpened();
  const example = [...examples, newWorld].find((candidate) => candidate.title === key);
  if (example || key === undefined || !(await showStored(key))) await showExample(example ?? examples[0]);
});

export const deleteWorld = (id: string) => inTurn(async () => {
  if (!unstored.delete(id)) await removeWorld(id);
  if (id !== stored?.id) return;
  stored = undefined;
  await showExample(examples[0]);
});

export function startSaving(): void {
  effect(() => {
    presentWorld(); // This subscribes to all that is stored.
    void inTurn(save);
  });
  addEventListener("beforeunload", (event) => {
    if (saving.value === "busy" || unstored.size > 0) event.preventDefault();
  });
}
