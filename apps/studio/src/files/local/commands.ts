// What the user can do with worlds when the page has no server.
import { signal } from "@preact/signals";
import { notify, notifyOfError } from "../../state";
import { fragmentOf, isWorldFragment, worldOf } from "../formats/link";
import { readWorld, type PickedFile } from "../formats/read-world";
import { openImported, openLast, presentWorld, startSaving } from "./open-world";
import { droppedFiles, watchDrops } from "./picking";

export const dialog = signal<
  { kind: "worlds" | "rename" } | { kind: "link"; address: string } | { kind: "warnings"; list: string[] } | undefined
>(undefined);

export function openFiles(picked: PickedFile[] | Promise<PickedFile[]>): void {
  const open = async (): Promise<void> => {
    const { world, warnings } = await readWorld(await picked);
    await openImported(world);
    if (warnings.length > 0) dialog.value = { kind: "warnings", list: warnings };
    else notify(`Opened a copy of “${world.title}”. Your edits stay in this browser until you download them.`);
  };
  open().catch(notifyOfError);
}

export function showLink(): void {
  try {
    dialog.value = { kind: "link", address: location.href.split("#")[0] + fragmentOf(presentWorld()) };
  } catch (error) {
    notifyOfError(error);
  }
}

/** Returns whether the address had a world that could be read. */
async function openLink(): Promise<boolean> {
  const fragment = location.hash;
  if (!isWorldFragment(fragment)) return false;
  // A reload must show the edited world, and not the link's again.
  history.replaceState(history.state, "", location.href.split("#")[0]);
  try {
    await openImported(await worldOf(fragment));
    return true;
  } catch (error) {
    notifyOfError(error);
    return false;
  }
}

export async function startLocal(): Promise<void> {
  startSaving();
  watchDrops((dropped) => openFiles(droppedFiles(dropped)));
  addEventListener("hashchange", () => void openLink());
  if (!(await openLink())) await openLast();
}
