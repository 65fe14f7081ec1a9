// Keeps worlds in the browser's database, and remembers which one was open.
import { createStore, del, get, update, values } from "idb-keyval";
import { preference, setPreference } from "../../shell/preferences";
import type { World } from "../world";

export interface StoredWorld extends World {
  id: string;
  /** It counts the saves, and is 0 before the first. */
  revision: number;
  /** The time of the last save, in milliseconds. */
  time: number;
}

const store = createStore("stance-studio", "worlds");

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const loadWorld = async (id: string) => get<StoredWorld>(id, store);
export const removeWorld = async (id: string) => del(id, store);

/** The newest comes first. */
export async function storedWorlds(): Promise<StoredWorld[]> {
  return (await values<StoredWorld>(store)).sort((a, b) => b.time - a.time);
}

/** Writes the next revision. It writes nothing, and returns nothing, if another tab has done so first. */
export async function storeWorld(world: StoredWorld): Promise<StoredWorld | undefined> {
  let written: StoredWorld | undefined;
  // The comparison and the write are one transaction.
  await update<StoredWorld>(world.id, (old) => {
    if (old && old.revision !== world.revision) return old;
    return (written = { ...world, revision: world.revision + 1, time: Date.now() });
  }, store);
  return written;
}

/** Returns a stored world's id or an example's title. A reloaded tab has its own, and a new tab the latest. */
export function lastOpened(): string | undefined {
  return typeof history.state === "string" ? history.state : preference("world");
}

export function setLastOpened(key: string): void {
  history.replaceState(key, "");
  setPreference("world", key);
}
