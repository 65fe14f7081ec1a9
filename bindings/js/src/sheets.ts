import * as abi from "./abi.js";
import { checkBytes, checkObject } from "./checks.js";
import type { Engine } from "./engine.js";
import { type Diagnostic, StanceError } from "./errors.js";
import { Handle } from "./handle.js";
import { currentEngine } from "./init.js";

/** CSV and TSV files by name, such as `{ "guard.csv": text }`. Bytes are UTF-8 or UTF-16. */
export type SheetFiles = Readonly<Record<string, string | Uint8Array | ArrayBuffer>>;

/** Sheets that have been read. Any number of worlds can load them. */
export class Sheets {
  /** The warnings from reading. */
  readonly warnings: readonly Diagnostic[];
  readonly #handle: Handle;

  /** Throws a StanceError with the code "data" if the files cannot be read as sheets. */
  constructor(files: SheetFiles) {
    [this.#handle, this.warnings] = readSheets(currentEngine(), files);
  }

  /** Finds mistakes without running anything. It gives errors as well as warnings, and throws for neither. */
  check(): readonly Diagnostic[] {
    const { engine } = this.#handle;
    try {
      return engine.check(engine.api.sheets_check(this.#handle.get()));
    } catch (error) {
      if (error instanceof StanceError && error.code === "data") return error.diagnostics;
      throw error;
    }
  }

  /** Frees the sheets now. A world that has loaded them does not need them any more. */
  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Lends `action` a handle for sheets in either form. */
  static lend<T>(
    engine: Engine,
    sheets: Sheets | SheetFiles,
    action: (handle: number, warnings: readonly Diagnostic[]) => T,
  ): T {
    if (sheets instanceof Sheets) {
      const handle = sheets.#handle.get();
      if (sheets.#handle.engine === engine) return action(handle, sheets.warnings);
      throw new StanceError("handle", "these sheets and this world come from different calls of init()");
    }
    const [handle, warnings] = readSheets(engine, sheets);
    try {
      return action(handle.get(), warnings);
    } finally {
      handle.dispose();
    }
  }
}

function readSheets(engine: Engine, files: SheetFiles): [Handle, readonly Diagnostic[]] {
  checkObject(files, "the sheets");
  const { api, heap } = engine;
  const entries = Object.entries(files);
  return heap.withFrame(() => {
    const list = heap.push(entries.length * abi.file.sizeOf);
    entries.forEach(([name, content], index) => {
      const at = list + index * abi.file.sizeOf;
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : checkBytes(content, `'${name}'`);
      heap.setWord(at + abi.file.name, heap.pushText(name, "a file's name"));
      heap.setWord(at + abi.file.size, bytes.length);
      heap.setWord(at + abi.file.bytes, heap.pushBytes(bytes));
    });
    const out = heap.push(4);
    const warnings = engine.check(api.sheets_read(list, entries.length, out));
    return [new Handle(engine, "sheets", heap.word(out)), warnings];
  });
}
