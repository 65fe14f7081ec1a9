// Gets files from the user, through the system's dialog or by a drop on the page.
import { signal } from "@preact/signals";
import { isHidden, type PickedFile } from "../formats/read-world";

export const isDragging = signal(false);

export function pickFiles(kind: "files" | "folder", use: (files: PickedFile[]) => void): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: kind === "folder" });
  if (kind === "files") input.accept = ".csv,.tsv,.txt,.xlsx,.xlsm,.zip";
  input.onchange = () => {
    const picked = [...(input.files ?? [])]
      .map((file) => ({ path: file.webkitRelativePath || file.name, content: file }));
    if (picked.length > 0) use(picked);
  };
  input.click();
}

/** Other subfolders are no part of a world, and may be huge. */
const isWorldFolder = (path: string): boolean => !isHidden(path) && /^[^/]+$|^([^/]+\/)?tests(\/|$)/.test(path);

/** A browser gives a folder's entries in batches, and then an empty one. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((read, failed) => reader.readEntries(read, failed));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function filesOf(entry: FileSystemEntry): Promise<PickedFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile && !isHidden(path)) {
    const content = await new Promise<File>((read, failed) => (entry as FileSystemFileEntry).file(read, failed));
    return [{ path, content }];
  }
  if (!isWorldFolder(path)) return [];
  return (await Promise.all((await entriesOf(entry as FileSystemDirectoryEntry)).map(filesOf))).flat();
}

/** Chromium has this newer way too, which is the only one that works from `file://`. */
type ItemWithHandle = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

async function filesOfHandle(handle: FileSystemHandle, path: string): Promise<PickedFile[]> {
  if (handle instanceof FileSystemFileHandle) return [{ path, content: await handle.getFile() }];
  if (!(handle instanceof FileSystemDirectoryHandle) || !isWorldFolder(path)) return [];
  const files = [];
  for await (const [name, child] of handle.entries()) files.push(...(await filesOfHandle(child, `${path}/${name}`)));
  return files;
}

async function filesOfFolder(item: ItemWithHandle, entry: FileSystemEntry): Promise<PickedFile[]> {
  const handle = location.protocol === "file:" && (await item.getAsFileSystemHandle?.());
  return handle ? filesOfHandle(handle, handle.name) : filesOf(entry);
}

/** It must be called during the drop, after which the browser takes the items away. */
export async function droppedFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  const lists = [...items].map(async (item) => {
    const [entry, content] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) {
      return filesOfFolder(item, entry).catch(() => {
        throw new Error(`This browser cannot read the dropped folder ${entry.name}. Use “Open a folder” in the menu.`);
      });
    }
    return content ? [{ path: content.name, content }] : [];
  });
  return (await Promise.all(lists)).flat();
}

/** Without this, the browser would leave the page to show a dropped file. */
export function watchDrops(use: (dropped: DataTransfer) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isDragging.value = type === "dragover" || (type === "dragleave" && event.relatedTarget !== null);
      if (type === "drop") use(event.dataTransfer);
    });
  }
}
