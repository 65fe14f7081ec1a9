import * as abi from "./abi.js";
import type { Pointer } from "./abi.js";
import type { Agent } from "./agent.js";
import { checkFunction, wrongType } from "./checks.js";
import { agentOf, argumentsOf, type Message, messageOf } from "./records.js";
import { type Value, writeValue } from "./values.js";
import type { WorldCore } from "./world-core.js";

// The sheets decide the types of the arguments, so a function may declare them as it needs them.
/* eslint-disable @typescript-eslint/no-explicit-any */
/** Runs for a call in a `do` cell. Each argument is a Value. */
export type CallFunction = (agent: Agent, ...args: any[]) => void;
/** Replaces a formula. Each argument is a Value. It may only read its world, and may run any number of times a tick. */
export type FormulaFunction = (agent: Agent, ...args: any[]) => Exclude<Value, string>;
/* eslint-enable @typescript-eslint/no-explicit-any */

/** The game's code for one state. Each hook runs before the state's own rows with the same trigger. */
export interface StateHooks {
  enter?: (agent: Agent) => void;
  /** `dt` is in seconds. */
  update?: (agent: Agent, dt: number) => void;
  exit?: (agent: Agent) => void;
  /** Returns true if it has handled the message, so that no row and no parent state gets it. */
  receive?: (agent: Agent, message: Message) => boolean | void;
}

const hookNames = ["enter", "update", "exit", "receive"] as const;

/** @internal */
export function bindCall(core: WorldCore, name: string, call: CallFunction): void {
  checkFunction(call, "the callback");
  core.bind(
    (record) => call(agentOf(core, record), ...argumentsOf(core, record)),
    (api, world, entry, context) => api.bind_call(world, core.heap.pushText(name, "the name"), entry, context),
  );
}

/** @internal */
export function bindFormula(core: WorldCore, name: string, formula: FormulaFunction): void {
  checkFunction(formula, "the callback");
  const what = `the result of the formula '${String(name)}'`;
  core.bind(
    (record, result) => {
      const value = formula(agentOf(core, record), ...argumentsOf(core, record));
      if (typeof value === "string") throw wrongType(what, "a number, a boolean, an Agent or null", value);
      writeValue(core, result, value, what);
    },
    (api, world, entry, context) => api.bind_formula(world, core.heap.pushText(name, "the name"), entry, context),
  );
}

/** @internal */
export function bindState(core: WorldCore, chart: string, state: string, hooks: StateHooks): void {
  if (typeof hooks !== "object" || hooks === null) throw wrongType("the hooks", "an object", hooks);
  const names = hookNames.filter((name) => hooks[name] !== undefined);
  if (names.length === 0) throw new TypeError(`the hooks must have one of the functions ${hookNames.join(", ")}`);
  for (const name of names) checkFunction(hooks[name], `the hook '${name}'`);

  const callbacks = {
    enter: (record: Pointer) => hooks.enter?.(agentOf(core, record)),
    update: (record: Pointer) => hooks.update?.(agentOf(core, record), argumentsOf(core, record)[0] as number),
    exit: (record: Pointer) => hooks.exit?.(agentOf(core, record)),
    receive: (record: Pointer, result: Pointer) => {
      const isHandled = hooks.receive?.(agentOf(core, record), messageOf(core, record)) === true;
      writeValue(core, result, isHandled, "the result");
    },
  };
  for (const name of names) {
    core.bind(callbacks[name], (api, world, entry, context) => {
      const place = [core.heap.pushText(chart, "the chart"), core.heap.pushText(state, "the state")] as const;
      return api.bind_hook(world, ...place, abi.kinds[name], entry, context);
    });
  }
}
