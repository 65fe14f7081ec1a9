import * as abi from "./abi.js";
import type { Api, Pointer } from "./abi.js";
import { type Diagnostic, type ErrorCode, StanceError } from "./errors.js";
import { Heap } from "./heap.js";
import { shortestText } from "./shortest.js";
import { wasiImports } from "./wasi.js";

const errorCodes: readonly ErrorCode[] = ["handle", "argument", "not-allowed", "data", "run", "callback", "memory"];
const noDiagnostics: readonly Diagnostic[] = Object.freeze([]);
/** What the glue and the C++ library write when an allocation fails or is too large to try. */
const outOfMemory = /out of memory|length_error|bad_alloc|bad_array_new_length/;

/** Runs one of the game's functions, and must not throw. */
export type Dispatch = (context: number, record: Pointer, result: Pointer) => number;

/** One instance of the WebAssembly module. */
export class Engine {
  readonly api: Api;
  readonly heap: Heap;
  /** The callbacks of the world that is being called. Between calls, the engine keeps no world alive. */
  dispatch: Dispatch | undefined;
  #crash: { code: ErrorCode; message: string; cause: unknown } | undefined;
  #lastWords = "";

  constructor(module: WebAssembly.Module, maxMemory: number) {
    const memory = new WebAssembly.Memory({
      initial: abi.initialMemory / abi.pageSize,
      maximum: Math.floor(maxMemory / abi.pageSize),
    });
    const callback: Dispatch = (context, record, result) => {
      const status = this.dispatch?.(context, record >>> 0, result >>> 0) ?? abi.callbackFailed;
      return this.hasCrashed ? abi.abandon : status;
    };
    const writeShortest = (number: number, at: Pointer, room: number) => {
      const text = shortestText(number);
      new TextEncoder().encodeInto(text, new Uint8Array(memory.buffer, at >>> 0, room));
      return text.length;
    };
    const { exports } = new WebAssembly.Instance(module, {
      env: { memory, callback, write_shortest: writeShortest },
      wasi_snapshot_preview1: wasiImports(memory, (text) => (this.#lastWords += text)),
    });
    (exports._initialize as () => void)();
    this.api = this.#guardAll(exports);
    this.api.js_start();
    this.heap = new Heap(memory, this.api);
  }

  /** A call that ends in a trap runs no destructors, so nothing in this instance can be trusted afterwards. */
  get hasCrashed(): boolean {
    return this.#crash !== undefined;
  }

  checkAlive(): void {
    if (this.#crash) throw new StanceError(this.#crash.code, this.#crash.message, [], { cause: this.#crash.cause });
  }

  #guardAll(exports: WebAssembly.Exports): Api {
    const guard = (exported: (...values: number[]) => unknown) => (...values: number[]) => {
      this.checkAlive();
      try {
        return exported(...values);
      } catch (cause) {
        // The stack may be nearly full here, so the crash is noted before anything else is called.
        this.#crash ??= { code: "crash", message: "the engine crashed", cause };
        this.#explainCrash(this.#crash.cause);
        return this.checkAlive();
      }
    };
    const entries = Object.entries(exports).filter(([name]) => name.startsWith("stance_"));
    const guarded = entries.map(([name, exported]) => [name.slice("stance_".length), guard(exported as () => unknown)]);
    return Object.fromEntries(guarded) as Api;
  }

  #explainCrash(cause: unknown): void {
    const isMemory = outOfMemory.test(this.#lastWords);
    const reason = isMemory ? "ran out of memory" : `crashed (${this.#lastWords.trim() || String(cause)})`;
    const message = `the engine ${reason}, and its worlds, sheets and snapshots are lost; make new ones`;
    this.#crash = { code: isMemory ? "memory" : "crash", message, cause };
  }

  /** Gives the errors and warnings of the last call. */
  diagnostics(): readonly Diagnostic[] {
    const length = this.api.diagnostic_count();
    if (length === 0) return noDiagnostics;
    return Array.from({ length }, (_, index) => readDiagnostic(this.heap, this.api.diagnostic_at(index) >>> 0));
  }

  /** Throws if the last call, which gave this result, has failed. Otherwise gives its warnings. */
  check(result: number): readonly Diagnostic[] {
    const diagnostics = this.diagnostics();
    if (result === abi.ok) return diagnostics;
    // The C API starts a message that has no file with "error:", and often with the name of a C function.
    const message = this.heap.text(this.api.error_text() >>> 0).trimEnd().replace(/^error: (stance_\w+: )?/, "");
    throw new StanceError(errorCodes[result - 1] ?? "crash", message, diagnostics);
  }
}

function readDiagnostic(heap: Heap, at: Pointer): Diagnostic {
  const text = heap.word(at + abi.diagnostic.text);
  const offset = heap.word(at + abi.diagnostic.offset);
  return {
    severity: heap.flag(at + abi.diagnostic.isError) ? "error" : "warning",
    file: heap.textAt(at + abi.diagnostic.file),
    cell: heap.textAt(at + abi.diagnostic.cell),
    message: heap.textAt(at + abi.diagnostic.message),
    text: heap.text(text),
    // The engine counts bytes of UTF-8, and JavaScript counts units of UTF-16.
    start: heap.text(text, offset).length,
    end: heap.text(text, offset + heap.word(at + abi.diagnostic.length)).length,
  };
}
