import * as abi from "./abi.js";
import type { Pointer } from "./abi.js";
import { Agent } from "./agent.js";
import { checkNumber, checkObject, checkOptions, wrongType } from "./checks.js";
import type { WorldCore } from "./world-core.js";

/** An int or a float, a bool, the name of an option (or quoted text in a call), an agent, or null for `none`. */
export type Value = number | boolean | string | Agent | null;

/** Variables, or the fields of an event, by name. */
export type Values = Record<string, Value>;

/** What a letter carries: its event's one value, or its fields. A field that is left out is zero. */
export type Payload = Value | Readonly<Values>;

export interface SendOptions {
  /** The delay, in seconds. Without one, the letter arrives during this step or before the next tick. */
  after?: number;
  /** Lets the game send as if it were this agent. */
  from?: Agent | null;
}

/** @internal */
export function readValue(core: WorldCore, at: Pointer): Value {
  const number = core.heap.view.getFloat64(at + abi.value.number, true);
  switch (core.heap.word(at + abi.value.type)) {
    case abi.types.bool: return number !== 0;
    case abi.types.agent: return core.agents.getOrNull(number);
    case abi.types.text: return core.lastingTextAt(at + abi.value.text);
    default: return number;
  }
}

/** @internal */
export function readList(core: WorldCore, first: Pointer, count: number): Value[] {
  const values = [];
  for (let index = 0; index < count; ++index) values.push(readValue(core, first + index * abi.value.sizeOf));
  return values;
}

/** @internal */
export function readNamed(core: WorldCore, first: Pointer, count: number): Values {
  const nameOf = (index: number) => core.heap.textAt(first + index * abi.value.sizeOf + abi.value.name);
  return Object.fromEntries(readList(core, first, count).map((value, index) => [nameOf(index), value]));
}

/** @internal */
export function writeValue(core: WorldCore, at: Pointer, value: Value, what: string): void {
  const { heap } = core;
  const set = (type: number, number: number) => {
    heap.setWord(at + abi.value.type, type);
    heap.view.setFloat64(at + abi.value.number, number, true);
  };
  if (typeof value === "number") {
    // The engine takes an int wherever it wants a float, so each number that can be an int is one. So is -0.
    set((value | 0) === value ? abi.types.int : abi.types.float, value);
  } else if (typeof value === "boolean") {
    set(abi.types.bool, Number(value));
  } else if (typeof value === "string") {
    set(abi.types.text, 0);
    heap.setWord(at + abi.value.text, heap.pushText(value, what));
  } else if (value === null || value instanceof Agent) {
    set(abi.types.agent, value ? core.agents.idOf(value, what) : 0);
  } else {
    throw wrongType(what, "a number, a boolean, a string, an Agent or null", value);
  }
}

/** @internal */
export function pushValue(core: WorldCore, value: Value, what: string): Pointer {
  const at = core.heap.push(abi.value.sizeOf);
  writeValue(core, at, value, what);
  return at;
}

/** @internal Gives the address of the first value, and their number. */
export function pushNamed(core: WorldCore, values: Readonly<Values>, what: string): [Pointer, number] {
  checkObject(values, what);
  const entries = Object.entries(values);
  const first = core.heap.push(entries.length * abi.value.sizeOf);
  entries.forEach(([name, value], index) => {
    const at = first + index * abi.value.sizeOf;
    writeValue(core, at, value, `'${name}'`);
    core.heap.setWord(at + abi.value.name, core.heap.pushText(name, "a name"));
  });
  return [first, entries.length];
}

function pushPayload(core: WorldCore, payload: Payload | undefined): [Pointer, number] {
  if (payload === undefined) return [0, 0];
  const hasFields = typeof payload === "object" && payload !== null && !(payload instanceof Agent);
  return hasFields ? pushNamed(core, payload, "the fields") : [pushValue(core, payload, "the payload"), 1];
}

/** @internal */
export function pushSendOptions(core: WorldCore, payload: Payload | undefined, options: SendOptions): Pointer {
  const { heap } = core;
  const { after = 0, from = null } = checkOptions(options, ["after", "from"]);
  const [values, count] = pushPayload(core, payload);
  const at = heap.pushOptions(abi.sendOptions);
  heap.setWord(at + abi.sendOptions.count, count);
  heap.setWord(at + abi.sendOptions.values, values);
  heap.setWord(at + abi.sendOptions.from, from === null ? 0 : core.agents.idOf(from, "from"));
  heap.view.setFloat64(at + abi.sendOptions.after, checkNumber(after, "after"), true);
  return at;
}
