import * as abi from "./abi.js";
import type { Agent } from "./agent.js";
import { bindCall, bindFormula, bindState } from "./callbacks.js";
import type { CallFunction, FormulaFunction, StateHooks } from "./callbacks.js";
import { Chart } from "./chart.js";
import { checkBytes, checkFunction, checkOptions, checkWhole } from "./checks.js";
import { type Diagnostic, formatDiagnostic } from "./errors.js";
import { Group } from "./group.js";
import { Handle } from "./handle.js";
import { currentEngine } from "./init.js";
import { pushReloadOptions, pushSpawnOptions, pushTraceOptions, pushWorldOptions } from "./options.js";
import type { ReloadOptions, SpawnOptions, TraceOptions, WorldOptions } from "./options.js";
import { bitsOfKinds, readRecord, type RecordKind, type WorldRecord } from "./records.js";
import { SharedVariables } from "./shared.js";
import { type SheetFiles, Sheets } from "./sheets.js";
import { Snapshot } from "./snapshot.js";
import { WorldCore } from "./world-core.js";

/** Counts of letters. */
export interface MailCounts {
  pending: number;
  delivered: number;
  undeliverable: number;
}

function printWarning(warning: Diagnostic): void {
  console.warn("%s", formatDiagnostic(warning));
}

/** Agents, their mail and their clock. */
export class World {
  readonly shared: SharedVariables;
  readonly #core: WorldCore;

  /** Makes an empty world. Bind the game's functions, and then call `load` or `restore`. */
  constructor(options: WorldOptions = {}) {
    const engine = currentEngine();
    const { api, heap } = engine;
    this.#core = heap.withFrame(() => {
      const settings = pushWorldOptions(heap, options);
      const { onWarning = printWarning } = options;
      checkFunction(onWarning, "onWarning");
      const out = heap.push(4);
      engine.check(api.world_create(settings, out));
      return new WorldCore(new Handle(engine, "world", heap.word(out)), onWarning);
    });
    this.shared = new SharedVariables(this.#core);
  }

  /** Runs a function for each call of this name in the sheets, at the end of the step. */
  bindCall(name: string, call: CallFunction): this {
    bindCall(this.#core, name, call);
    return this;
  }

  /** Replaces each formula of this name. The sheet's own formula gives the types. */
  bindFormula(name: string, formula: FormulaFunction): this {
    bindFormula(this.#core, name, formula);
    return this;
  }

  /** Gives hooks to a state of a chart, or to its global state "*". They are called as methods of `hooks`. */
  bindState(chart: string, state: string, hooks: StateHooks): this {
    bindState(this.#core, chart, state, hooks);
    return this;
  }

  #withSheets<T>(sheets: Sheets | SheetFiles, action: (handle: number) => T): T {
    this.#core.handle.get();
    return Sheets.lend(this.#core.engine, sheets, (handle, warnings) => {
      this.#core.warn(warnings);
      return action(handle);
    });
  }

  #readChanges(out: abi.Pointer): string[] {
    return this.#core.heap.textAt(out).split("\n").filter(Boolean);
  }

  /** Compiles the sheets, spawns their agents and runs tick 0. A world loads once. */
  load(sheets: Sheets | SheetFiles): this {
    this.#withSheets(sheets, (handle) => this.#core.run((api, world) => api.world_load(world, handle)));
    return this;
  }

  /** Replaces all the sheets while the agents keep running. It gives a line for each difference. */
  reload(sheets: Sheets | SheetFiles, options: ReloadOptions = {}): string[] {
    const core = this.#core;
    return this.#withSheets(sheets, (handle) => core.run(
      (api, world, out) => api.world_reload(world, handle, pushReloadOptions(core.heap, options), out),
      (out) => this.#readChanges(out),
    ));
  }

  /**
   * Runs one tick, always to its end. It then throws the first exception of a callback, if there was one, or else a
   * StanceError with the code "run" if an agent was stopped or the world halted. The game may go on after either.
   */
  step(): void {
    this.#core.run((api, world) => api.world_step(world));
  }

  /** Delivers the letters that have no delay now, without moving the clock. */
  deliver(): void {
    this.#core.run((api, world) => api.world_deliver(world));
  }

  /** Withdraws the undelivered letters with exactly these events that the game has sent, or that `from` has. */
  cancel(events: string, options: { from?: Agent | null } = {}): void {
    const core = this.#core;
    const { from = null } = checkOptions(options, ["from"]);
    const sender = from === null ? 0 : core.agents.idOf(from, "from");
    core.call((api, world) => api.world_cancel(world, core.heap.pushText(events, "the events"), sender));
  }

  /** The errors and warnings of the last call that could run rows, such as `step`. It is set even if that threw. */
  get diagnostics(): readonly Diagnostic[] {
    return this.#core.diagnostics;
  }

  #info<T>(read: (view: DataView, at: abi.Pointer) => T): T {
    const { heap } = this.#core;
    const at = this.#core.call((api, world, out) => api.world_get_info(world, out), (out) => heap.word(out));
    return read(heap.view, at);
  }

  /** The tick that is running, or else the last that ran. */
  get tick(): number {
    return this.#info((view, at) => Number(view.getBigInt64(at + abi.info.tick, true)));
  }

  /** Ticks per second. */
  get rate(): number {
    return this.#info((view, at) => view.getFloat64(at + abi.info.rate, true));
  }

  get seed(): bigint {
    return this.#info((view, at) => view.getBigUint64(at + abi.info.seed, true));
  }

  /** A world halts when it passes one of its limits. `step` then does nothing. */
  get halted(): boolean {
    return this.#info((view, at) => view.getUint8(at + abi.info.halted) !== 0);
  }

  get mail(): MailCounts {
    return this.#info((view, at) => ({
      pending: Number(view.getBigUint64(at + abi.info.pending, true)),
      delivered: Number(view.getBigUint64(at + abi.info.delivered, true)),
      undeliverable: Number(view.getBigUint64(at + abi.info.undeliverable, true)),
    }));
  }

  /** Adds an agent of a row of the agents table that has a count or, if there is no such row, of the chart. */
  spawn(rowOrChart: string, options: SpawnOptions = {}): Agent {
    const core = this.#core;
    return core.run(
      (api, world, out) => {
        const source = core.heap.pushText(rowOrChart, "the row or chart");
        return api.agent_spawn(world, source, pushSpawnOptions(core, options), out);
      },
      (out) => core.agents.get(core.heap.word(out)),
    );
  }

  /** Gives the agent with this name, or null. */
  find(name: string): Agent | null {
    const core = this.#core;
    return core.call(
      (api, world, out) => api.agent_find(world, core.heap.pushText(name, "the name"), out),
      (out) => core.agents.getOrNull(core.heap.word(out)),
    );
  }

  /** Gives the agent with this id. Its `status` says whether it is in the world. */
  agent(id: number): Agent {
    this.#core.handle.get();
    return this.#core.agents.get(checkWhole(id, "the id", 1));
  }

  group(name: string): Group {
    return new Group(this.#core, name);
  }

  chart(name: string): Chart {
    return new Chart(this.#core, name);
  }

  /** Keeps records of just these kinds until they are read. A large crowd stays fast with change, spawn and remove. */
  keepRecords(...kinds: RecordKind[]): this {
    this.#core.call((api, world) => api.world_keep_records(world, bitsOfKinds(kinds)));
    return this;
  }

  /** Takes the unread records, oldest first. Those that a loop does not reach stay unread. */
  *records(): Generator<WorldRecord, void> {
    const core = this.#core;
    const read = (out: abi.Pointer) => (core.heap.word(out) === 0 ? null : readRecord(core, core.heap.word(out)));
    for (;;) {
      const record = core.call((api, world, out) => api.world_next_record(world, out), read);
      if (!record) return;
      yield record;
    }
  }

  /** Takes a snapshot. Given an earlier snapshot of this world, it reuses that one and its memory. */
  snapshot(into?: Snapshot): Snapshot {
    const core = this.#core;
    if (into === undefined) return new Snapshot(core);
    core.call((api, world) => api.snapshot_take(world, Snapshot.handleOf(into, core)));
    return into;
  }

  /** Gives bytes that any language's Stance can restore, on any platform. */
  save(): Uint8Array<ArrayBuffer> {
    const { heap } = this.#core;
    return this.#core.call(
      (api, world, out) => api.world_save(world, out, out + 4),
      (out) => heap.bytes.slice(heap.word(out), heap.word(out) + heap.word(out + 4)),
    );
  }

  /** Puts the world back, with the sheets that it had then. It drops unread records, and runs no callback. */
  restore(snapshot: Snapshot): string[];
  /**
   * Replaces all agents and mail with those of a save that has this world's rate. If the world has not loaded, give it
   * the sheets here. It gives a line for each difference between the sheets and those that made the save. It drops
   * unread records.
   */
  restore(save: Uint8Array | ArrayBuffer, sheets?: Sheets | SheetFiles): string[];
  restore(saved: Snapshot | Uint8Array | ArrayBuffer, sheets?: Sheets | SheetFiles): string[] {
    const core = this.#core;
    if (saved instanceof Snapshot) {
      if (sheets !== undefined) throw new TypeError("the sheets must be left out, because a snapshot has its own");
      core.run((api, world) => api.snapshot_restore(world, Snapshot.handleOf(saved, core)));
      return [];
    }
    const bytes = checkBytes(saved, "the save");
    const restore = (handle: number) => core.run(
      (api, world, out) => api.world_restore(world, core.heap.pushBytes(bytes), bytes.length, handle, out),
      (out) => this.#readChanges(out),
    );
    return sheets === undefined ? restore(0) : this.#withSheets(sheets, restore);
  }

  /** Gives the 64 bits that `stance run --hash` prints. */
  hash(): bigint {
    const core = this.#core;
    return core.call((api, world, out) => api.world_hash(world, out), (out) => core.heap.view.getBigUint64(out, true));
  }

  /** Starts a trace, in place of any earlier one. To see the agents start, call it before `load`. */
  startTrace(options: TraceOptions = {}): void {
    this.#core.call((api, world) => api.trace_start(world, pushTraceOptions(this.#core.heap, options)));
  }

  stopTrace(): void {
    this.#core.call((api, world) => api.trace_stop(world));
  }

  /** Gives the trace so far, which `stance view` turns into a page. It still works after `stopTrace`. */
  traceJson(): string {
    return this.#core.call((api, world, out) => api.trace_json(world, out), (out) => this.#core.heap.textAt(out));
  }

  /** Frees the world now. Otherwise the garbage collector frees it, at some time after it is lost. */
  dispose(): void {
    this.#core.handle.dispose();
    this.#core.expireColumns();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
