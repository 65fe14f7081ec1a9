import * as abi from "./abi.js";
import type { Pointer } from "./abi.js";
import type { Agent } from "./agent.js";
import { type Payload, readList, readNamed, readValue, type Value } from "./values.js";
import type { WorldCore } from "./world-core.js";

/** A letter as it arrives. */
export interface Message {
  /** An event or a set, such as "Down+Attack". */
  events: string;
  /** Null if the game sent it. */
  from: Agent | null;
  /** Undefined if it carries nothing. */
  payload: Payload | undefined;
}

type Details =
  | { kind: "enter" | "exit"; state: string }
  | { kind: "change"; from: string; to: string }
  | { kind: "say"; text: string }
  | { kind: "call"; name: string; args: Value[] }
  | ({ kind: "receive" } & Message)
  | { kind: "spawn"; chart: string; by: Agent | null }
  | { kind: "remove"; chart: string };

/** One thing that an agent has done. That agent may have been removed since. */
export type WorldRecord = { tick: number; agent: Agent } & Details;
export type RecordKind = WorldRecord["kind"];

const recordKinds: readonly RecordKind[] = ["enter", "exit", "change", "say", "call", "receive", "spawn", "remove"];

/** @internal */
export function bitsOfKinds(kinds: readonly RecordKind[]): number {
  return kinds.reduce((bits, kind) => {
    if (recordKinds.includes(kind)) return bits | abi.kinds[kind];
    throw new TypeError(`unknown kind of record '${String(kind)}'; the kinds are ${recordKinds.join(", ")}`);
  }, 0);
}

/** @internal */
export function agentOf(core: WorldCore, record: Pointer): Agent {
  return core.agents.get(core.heap.word(record + abi.record.agent));
}

/** @internal */
export function argumentsOf(core: WorldCore, record: Pointer): Value[] {
  return readList(core, core.heap.word(record + abi.record.values), core.heap.word(record + abi.record.count));
}

function otherOf(core: WorldCore, record: Pointer): Agent | null {
  return core.agents.getOrNull(core.heap.word(record + abi.record.other));
}

function payloadOf(core: WorldCore, record: Pointer): Payload | undefined {
  const first = core.heap.word(record + abi.record.values);
  const count = core.heap.word(record + abi.record.count);
  if (count === 0) return undefined;
  return core.heap.textAt(first + abi.value.name) === "" ? readValue(core, first) : readNamed(core, first, count);
}

/** @internal */
export function messageOf(core: WorldCore, record: Pointer): Message {
  const events = core.lastingTextAt(record + abi.record.name);
  return { events, from: otherOf(core, record), payload: payloadOf(core, record) };
}

function detailsOf(core: WorldCore, record: Pointer): Details {
  const name = core.lastingTextAt(record + abi.record.name);
  switch (core.heap.word(record + abi.record.kind)) {
    case abi.kinds.enter: return { kind: "enter", state: name };
    case abi.kinds.exit: return { kind: "exit", state: name };
    case abi.kinds.change: return { kind: "change", from: core.heap.textAt(record + abi.record.text), to: name };
    case abi.kinds.say: return { kind: "say", text: core.heap.textAt(record + abi.record.text) };
    case abi.kinds.call: return { kind: "call", name, args: argumentsOf(core, record) };
    case abi.kinds.receive: return { kind: "receive", ...messageOf(core, record) };
    case abi.kinds.spawn: return { kind: "spawn", chart: name, by: otherOf(core, record) };
    default: return { kind: "remove", chart: name };
  }
}

/** @internal */
export function readRecord(core: WorldCore, record: Pointer): WorldRecord {
  const tick = Number(core.heap.view.getBigInt64(record + abi.record.tick, true));
  return { tick, agent: agentOf(core, record), ...detailsOf(core, record) };
}
