import * as abi from "./abi.js";
import type { Pointer } from "./abi.js";
import { checkFlag, checkNumber, checkOptions, checkWhole, wrongType } from "./checks.js";
import type { Diagnostic } from "./errors.js";
import type { Heap } from "./heap.js";
import { pushNamed, type Values } from "./values.js";
import type { WorldCore } from "./world-core.js";

export interface WorldOptions {
  /** Ticks per second. 60 by default. */
  rate?: number;
  /** From 0, the default, to 2n ** 64n - 1n. Above Number.MAX_SAFE_INTEGER it must be a bigint. */
  seed?: number | bigint;
  /** 16,000,000 by default. */
  maxAgents?: number;
  /** Above this many undelivered letters, the world halts. 16,000,000 by default. */
  maxLetters?: number;
  /** Above this many unread records, later ones are dropped. 1,000,000 by default. */
  maxRecords?: number;
  /** Gets each warning, as the call that caused it ends. By default, warnings go to `console.warn`. */
  onWarning?: (warning: Diagnostic) => void;
}

export interface ReloadOptions {
  /** Agents first exit the states that the edit takes away from them. */
  runExits?: boolean;
  /** The rows that the edit adds to the agents table are spawned. */
  spawnNewRows?: boolean;
}

export interface SpawnOptions {
  /** Each replaces the start of the variable that it names. */
  variables?: Readonly<Values>;
  /** The state to start in. */
  state?: string;
  /** Only for an agent of a chart. */
  name?: string;
}

export interface TraceOptions {
  /** The names of the agents or groups whose details are kept. By default a sample is kept. */
  follow?: readonly string[];
  title?: string;
}

function checkSeed(seed: number | bigint): bigint {
  if (typeof seed !== "bigint") return BigInt(checkWhole(seed, "a seed that is no bigint", 0, Number.MAX_SAFE_INTEGER));
  if (seed !== BigInt.asUintN(64, seed)) throw new RangeError(`the seed must be from 0 to 2^64 - 1, not ${seed}`);
  return seed;
}

function pushOptionalText(heap: Heap, text: string | undefined, what: string): Pointer {
  return text === undefined ? 0 : heap.pushText(text, what);
}

/** @internal */
export function pushWorldOptions(heap: Heap, options: WorldOptions): Pointer {
  const limits = ["maxAgents", "maxLetters", "maxRecords"] as const;
  const { rate = 60, seed = 0 } = checkOptions(options, ["rate", "seed", ...limits, "onWarning"]);
  // The C API would read 0 as the default.
  if (!(checkNumber(rate, "rate") > 0)) throw new RangeError(`rate must be above 0, not ${rate}`);
  const at = heap.pushOptions(abi.worldOptions);
  heap.view.setFloat64(at + abi.worldOptions.rate, rate, true);
  heap.view.setBigUint64(at + abi.worldOptions.seed, checkSeed(seed), true);
  for (const limit of limits) {
    if (options[limit] !== undefined) heap.setWord(at + abi.worldOptions[limit], checkWhole(options[limit], limit, 1));
  }
  return at;
}

/** @internal */
export function pushReloadOptions(heap: Heap, options: ReloadOptions): Pointer {
  const flags = ["runExits", "spawnNewRows"] as const;
  checkOptions(options, flags);
  const at = heap.pushOptions(abi.reloadOptions);
  for (const flag of flags) heap.view.setUint8(at + abi.reloadOptions[flag], checkFlag(options[flag], flag));
  return at;
}

/** @internal */
export function pushSpawnOptions(core: WorldCore, options: SpawnOptions): Pointer {
  const { heap } = core;
  const { variables = {}, state, name } = checkOptions(options, ["variables", "state", "name"]);
  const [values, count] = pushNamed(core, variables, "variables");
  const at = heap.pushOptions(abi.spawnOptions);
  heap.setWord(at + abi.spawnOptions.count, count);
  heap.setWord(at + abi.spawnOptions.variables, values);
  heap.setWord(at + abi.spawnOptions.state, pushOptionalText(heap, state, "state"));
  heap.setWord(at + abi.spawnOptions.name, pushOptionalText(heap, name, "name"));
  return at;
}

/** @internal */
export function pushTraceOptions(heap: Heap, options: TraceOptions): Pointer {
  const { follow = [], title } = checkOptions(options, ["follow", "title"]);
  if (!Array.isArray(follow)) throw wrongType("follow", "an array", follow);
  const names = Array.from(follow, (name: string) => heap.pushText(name, "a name to follow"));
  const at = heap.pushOptions(abi.traceOptions);
  heap.setWord(at + abi.traceOptions.count, names.length);
  heap.setWord(at + abi.traceOptions.follow, heap.pushBytes(new Uint8Array(Uint32Array.from(names).buffer)));
  heap.setWord(at + abi.traceOptions.title, pushOptionalText(heap, title, "title"));
  return at;
}
