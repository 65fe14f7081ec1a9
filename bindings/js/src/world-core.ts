import * as abi from "./abi.js";
import type { Api, Pointer } from "./abi.js";
import { AgentTable } from "./agent-table.js";
import type { Dispatch, Engine } from "./engine.js";
import type { Diagnostic } from "./errors.js";
import type { Handle } from "./handle.js";
import type { Heap } from "./heap.js";

/** Calls a function of the C API. `out` has room for the largest output, which is a value. */
type Invoke = (api: Api, world: number, out: Pointer) => number;
type Callback = (record: Pointer, result: Pointer) => void;

/** What a World shares with its agents, groups, charts and snapshots. Every call on the world goes through here. */
export class WorldCore {
  readonly engine: Engine;
  readonly heap: Heap;
  readonly agents = new AgentTable(this);
  /** Of the last call that could run rows. */
  diagnostics: readonly Diagnostic[] = [];
  /** It rises whenever the columns become stale. */
  columnVersion = 0;
  /** Whether a typed array has been made over one of the present columns. */
  hasColumnViews = false;
  readonly handle: Handle;
  readonly #onWarning: (warning: Diagnostic) => void;
  readonly #callbacks: Callback[] = [];
  readonly #lastingTexts = new Map<Pointer, string>();
  /** The first exception of a callback in the present call. It is boxed, since even `undefined` can be thrown. */
  #failure: { error: unknown } | undefined;

  constructor(handle: Handle, onWarning: (warning: Diagnostic) => void) {
    this.handle = handle;
    this.engine = handle.engine;
    this.heap = handle.engine.heap;
    this.#onWarning = onWarning;
  }

  /** Makes a call, throws if it fails, and otherwise gives what `read` makes of its output. */
  call<T = void>(invoke: Invoke, read?: (out: Pointer) => T): T {
    return this.#call(invoke, read, false);
  }

  /** The same for a call that may run rows, and so move agents within their columns. */
  run<T = void>(invoke: Invoke, read?: (out: Pointer) => T): T {
    return this.#call(invoke, read, true);
  }

  #call<T>(invoke: Invoke, read: ((out: Pointer) => T) | undefined, runsRows: boolean): T {
    const { engine, heap } = this;
    const world = this.handle.get();
    const outerDispatch = engine.dispatch;
    const outerFailure = this.#failure;
    let diagnostics: readonly Diagnostic[] = [];
    engine.dispatch = this.#dispatch;
    this.#failure = undefined;
    try {
      return heap.withFrame(() => {
        const out = heap.push(abi.value.sizeOf);
        const result = invoke(engine.api, world, out);
        diagnostics = engine.diagnostics();
        if (this.#failure) throw this.#failure.error;
        if (result !== abi.ok) engine.check(result);
        return read?.(out) as T;
      });
    } finally {
      engine.dispatch = outerDispatch;
      this.#failure = outerFailure;
      if (runsRows) {
        this.expireColumns();
        this.diagnostics = diagnostics;
      }
      this.warn(diagnostics);
    }
  }

  warn(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      if (diagnostic.severity === "warning") this.#onWarning(diagnostic);
    }
  }

  expireColumns(): void {
    ++this.columnVersion;
    if (this.hasColumnViews) this.heap.detachViews();
    this.hasColumnViews = false;
  }

  /** Calls one of the `bind` functions of the C API, so that the engine will run `callback`. */
  bind(callback: Callback, invoke: (api: Api, world: number, entry: Pointer, context: number) => number): void {
    this.call((api, world) => invoke(api, world, api.js_callback(), this.#callbacks.length));
    this.#callbacks.push(callback);
  }

  // An exception would skip the engine's destructors. So it is kept, and thrown again when the engine has returned.
  readonly #dispatch: Dispatch = (context, record, result) => {
    try {
      this.expireColumns();
      this.#callbacks[context]!(record, result);
      return abi.ok;
    } catch (error) {
      this.#failure ??= { error };
      return abi.callbackFailed;
    } finally {
      this.expireColumns();
    }
  };

  /** Reads the text that the pointer at this address leads to. The C API must call that text lasting. */
  lastingTextAt(at: Pointer): string {
    const address = this.heap.word(at);
    let text = this.#lastingTexts.get(address);
    if (text === undefined) this.#lastingTexts.set(address, (text = this.heap.text(address)));
    return text;
  }
}
