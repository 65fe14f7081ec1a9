// The C API of <stance/stance.h>, as it looks from outside 32-bit WebAssembly. wasm/glue.cpp asserts these layouts.

export type Pointer = number;
type Result = number;
type Handle = number;
type Id = number;
type Flag = 0 | 1;

/** The module's functions, without their prefix `stance_`. */
export interface Api {
  js_start(): void;
  js_callback(): Pointer;
  js_allocate(size: number): Pointer;
  js_free(address: Pointer): void;

  version(): Pointer;
  error_text(): Pointer;
  diagnostic_count(): number;
  diagnostic_at(index: number): Pointer;

  sheets_read(files: Pointer, count: number, out: Pointer): Result;
  sheets_check(sheets: Handle): Result;
  sheets_destroy(sheets: Handle): Result;

  world_create(options: Pointer, out: Pointer): Result;
  world_destroy(world: Handle): Result;
  world_load(world: Handle, sheets: Handle): Result;
  world_reload(world: Handle, sheets: Handle, options: Pointer, changes: Pointer): Result;
  world_step(world: Handle): Result;
  world_get_info(world: Handle, out: Pointer): Result;

  agent_spawn(world: Handle, rowOrChart: Pointer, options: Pointer, out: Pointer): Result;
  agent_remove(world: Handle, agent: Id, runExits: Flag): Result;
  agent_find(world: Handle, name: Pointer, out: Pointer): Result;
  agent_name(world: Handle, agent: Id, out: Pointer): Result;
  agent_status(world: Handle, agent: Id, out: Pointer): Result;
  agent_state(world: Handle, agent: Id, out: Pointer): Result;
  agent_states(world: Handle, agent: Id, out: Pointer, count: Pointer): Result;
  agent_in(world: Handle, agent: Id, state: Pointer, out: Pointer): Result;
  agent_go(world: Handle, agent: Id, state: Pointer): Result;
  agent_set_timescale(world: Handle, agent: Id, scale: number): Result;
  agent_freeze(world: Handle, agent: Id, seconds: number): Result;
  agent_frozen(world: Handle, agent: Id, out: Pointer): Result;
  agent_get(world: Handle, agent: Id, name: Pointer, out: Pointer): Result;
  agent_set(world: Handle, agent: Id, name: Pointer, value: Pointer): Result;
  agent_variables(world: Handle, agent: Id, out: Pointer, count: Pointer): Result;
  agent_send(world: Handle, to: Id, events: Pointer, options: Pointer): Result;

  group_join(world: Handle, group: Pointer, agent: Id): Result;
  group_leave(world: Handle, group: Pointer, agent: Id): Result;
  group_members(world: Handle, group: Pointer, out: Pointer, count: Pointer): Result;
  group_set_timescale(world: Handle, group: Pointer, scale: number): Result;
  group_freeze(world: Handle, group: Pointer, seconds: number): Result;
  group_send(world: Handle, to: Pointer, events: Pointer, options: Pointer): Result;

  shared_get(world: Handle, name: Pointer, out: Pointer): Result;
  shared_set(world: Handle, name: Pointer, value: Pointer): Result;
  shared_variables(world: Handle, out: Pointer, count: Pointer): Result;

  column_ids(world: Handle, chart: Pointer, out: Pointer): Result;
  column_read(world: Handle, chart: Pointer, variable: Pointer, out: Pointer): Result;
  column_write(world: Handle, chart: Pointer, variable: Pointer, out: Pointer): Result;
  column_states(world: Handle, chart: Pointer, lane: number, out: Pointer): Result;
  state_number(world: Handle, chart: Pointer, state: Pointer, out: Pointer): Result;
  state_path(world: Handle, chart: Pointer, number: number, out: Pointer): Result;

  world_cancel(world: Handle, events: Pointer, from: Id): Result;
  world_deliver(world: Handle): Result;
  world_keep_records(world: Handle, kinds: number): Result;
  world_next_record(world: Handle, out: Pointer): Result;

  bind_call(world: Handle, name: Pointer, callback: Pointer, context: number): Result;
  bind_formula(world: Handle, name: Pointer, callback: Pointer, context: number): Result;
  bind_hook(world: Handle, chart: Pointer, state: Pointer, kind: number, callback: Pointer, context: number): Result;

  snapshot_create(world: Handle, out: Pointer): Result;
  snapshot_take(world: Handle, snapshot: Handle): Result;
  snapshot_restore(world: Handle, snapshot: Handle): Result;
  snapshot_destroy(snapshot: Handle): Result;

  world_save(world: Handle, out: Pointer, size: Pointer): Result;
  world_restore(world: Handle, bytes: Pointer, size: number, sheets: Handle, changes: Pointer): Result;
  world_hash(world: Handle, out: Pointer): Result;

  trace_start(world: Handle, options: Pointer): Result;
  trace_json(world: Handle, out: Pointer): Result;
  trace_stop(world: Handle): Result;
}

export const ok = 0;
export const callbackFailed = 6;
/** A callback returns this to make the glue stop the engine at once. */
export const abandon = -1;

/** wasm/CMakeLists.txt links the module for this much memory, in bytes. */
export const initialMemory = 16 << 20;
export const pageSize = 1 << 16;

export const types = { none: 0, int: 1, float: 2, bool: 3, agent: 4, text: 5 } as const;
export const kinds = {
  enter: 1, exit: 2, change: 4, say: 8, call: 16, receive: 32, spawn: 64, remove: 128, update: 256,
} as const;

// The offset of each member of a struct, and the size of the whole. An options struct also has its size at offset 0.
export const diagnostic = { file: 0, cell: 4, message: 8, text: 12, offset: 16, length: 20, isError: 24 } as const;
export const value = { type: 0, number: 8, text: 16, name: 20, sizeOf: 24 } as const;
export const file = { name: 0, bytes: 4, size: 8, sizeOf: 12 } as const;
export const column = { data: 0, count: 4, type: 8 } as const;
export const record = { tick: 0, kind: 8, agent: 12, other: 16, count: 20, values: 24, name: 28, text: 32 } as const;
export const info = { tick: 0, rate: 8, seed: 16, pending: 24, delivered: 32, undeliverable: 40, halted: 48 } as const;
export const worldOptions = { maxAgents: 4, maxLetters: 8, maxRecords: 12, rate: 16, seed: 24, sizeOf: 32 } as const;
export const reloadOptions = { runExits: 4, spawnNewRows: 5, sizeOf: 8 } as const;
export const spawnOptions = { count: 4, variables: 8, state: 12, name: 16, sizeOf: 20 } as const;
export const sendOptions = { count: 4, values: 8, after: 16, from: 24, sizeOf: 32 } as const;
export const traceOptions = { count: 4, follow: 8, title: 12, sizeOf: 16 } as const;
