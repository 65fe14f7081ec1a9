// The package's entry under Node.js, which also reads from disk.
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkText } from "./checks.js";
import { download, type InitOptions, initWith } from "./init.js";
import type { SheetFiles } from "./sheets.js";

export * from "./index.js";

/**
 * Starts the engine. Await it before anything else. Without options, it does nothing if it has been called before.
 * With options, it starts a new engine for the worlds and sheets that are made from then on. A string is a path.
 */
export function init(options?: InitOptions): Promise<void> {
  const read = (address: URL | string) =>
    typeof address === "string" || address.protocol === "file:" ? readFile(address) : download(address);
  return initWith(read, options);
}

// Excel's lock files start with "~$".
const hiddenName = /^(\.|~\$)/;
const textName = /\.(csv|tsv|txt)$/i;
// The engine gets only the names of these, so that it can say that it does not read them.
const otherFormatName = /\.(xlsx|xlsm|scxml|md)$/i;

/** Reads one file, or the sheets in a folder. Give the result to `World.load` or to `new Sheets`. */
export async function readSheetFiles(location: string | URL): Promise<SheetFiles> {
  const path = location instanceof URL ? fileURLToPath(location) : checkText(location, "the path");
  if (!(await stat(path)).isDirectory()) return { [path]: await readOrdinaryFile(path) };
  const files: [string, Uint8Array][] = [];
  for (const name of await readdir(path)) {
    const file = join(path, name);
    if (hiddenName.test(name) || !(textName.test(name) || otherFormatName.test(name))) continue;
    if ((await stat(file)).isDirectory()) continue;
    files.push([file, textName.test(name) ? await readOrdinaryFile(file) : new Uint8Array()]);
  }
  return Object.fromEntries(files);
}

// A pipe would block, and a device might never end.
async function readOrdinaryFile(path: string): Promise<Uint8Array> {
  if (!(await stat(path)).isFile()) throw new Error(`${path} is not an ordinary file or folder`);
  return readFile(path);
}
