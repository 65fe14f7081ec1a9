import { checkFlag, checkNumber, checkOptions } from "./checks.js";
import { pushSendOptions, pushValue, readNamed, readValue } from "./values.js";
import type { Payload, SendOptions, Value, Values } from "./values.js";
import type { WorldCore } from "./world-core.js";

/** An agent is absent before it starts and after its removal. It is finished in a top-level final state. */
export type AgentStatus = "absent" | "running" | "finished" | "stopped";

const statuses: readonly AgentStatus[] = ["absent", "running", "finished", "stopped"];

/** One character of a world. A world gives the same object each time, so agents can be compared with `===`. */
export class Agent {
  /** Ids count up from 1, and are what columns and saves hold. A restore sets the counter back. */
  readonly id: number;
  readonly #core: WorldCore;

  /** @internal */
  constructor(core: WorldCore, id: number) {
    this.#core = core;
    this.id = id;
  }

  /** An agent that has no name, or has been removed, is called by its id, as in "#7". */
  get name(): string {
    const core = this.#core;
    return core.call((api, world, out) => api.agent_name(world, this.id, out), (out) => core.heap.textAt(out));
  }

  get status(): AgentStatus {
    const core = this.#core;
    const status = core.call((api, world, out) => api.agent_status(world, this.id, out), (out) => core.heap.word(out));
    return statuses[status]!;
  }

  /** The path of its innermost active state. It does not look inside parallel states. */
  get state(): string {
    const core = this.#core;
    return core.call((api, world, out) => api.agent_state(world, this.id, out), (out) => core.lastingTextAt(out));
  }

  /** The paths of all its innermost active states, in chart order. */
  get states(): string[] {
    const core = this.#core;
    return core.call(
      (api, world, out) => api.agent_states(world, this.id, out, out + 4),
      (out) => {
        const first = core.heap.word(out);
        return Array.from({ length: core.heap.word(out + 4) }, (_, index) => core.lastingTextAt(first + 4 * index));
      },
    );
  }

  isIn(state: string): boolean {
    const { heap } = this.#core;
    return this.#core.call(
      (api, world, out) => api.agent_in(world, this.id, heap.pushText(state, "the state"), out),
      (out) => heap.flag(out),
    );
  }

  /** Changes its state. Inside a callback, the change waits until the engine can make it. */
  go(state: string): void {
    this.#core.run((api, world) => api.agent_go(world, this.id, this.#core.heap.pushText(state, "the state")));
  }

  /** Reads a variable, a constant or "timescale". */
  get(name: string): Value {
    const core = this.#core;
    return core.call(
      (api, world, out) => api.agent_get(world, this.id, core.heap.pushText(name, "the name"), out),
      (out) => readValue(core, out),
    );
  }

  set(name: string, value: Value): void {
    const core = this.#core;
    core.call((api, world) =>
      api.agent_set(world, this.id, core.heap.pushText(name, "the name"), pushValue(core, value, "the value")));
  }

  /** Gives a copy of all its variables. */
  variables(): Values {
    const core = this.#core;
    return core.call(
      (api, world, out) => api.agent_variables(world, this.id, out, out + 4),
      (out) => readNamed(core, core.heap.word(out), core.heap.word(out + 4)),
    );
  }

  /** Posts a letter. `events` is an event or a set, such as "Down+Attack". */
  send(events: string, payload?: Payload, options: SendOptions = {}): void {
    const core = this.#core;
    core.call((api, world) => {
      const letter = pushSendOptions(core, payload, options);
      return api.agent_send(world, this.id, core.heap.pushText(events, "the events"), letter);
    });
  }

  /** Makes it a member of a group. The first agent to join a group creates it. */
  join(group: string): void {
    this.#core.call((api, world) => api.group_join(world, this.#core.heap.pushText(group, "the group"), this.id));
  }

  /** Takes it out of a group. It stays in the world. */
  leave(group: string): void {
    this.#core.call((api, world) => api.group_leave(world, this.#core.heap.pushText(group, "the group"), this.id));
  }

  /** How fast its own time passes. 1 is normal. */
  get timescale(): number {
    return this.get("timescale") as number;
  }

  set timescale(scale: number) {
    this.#core.call((api, world) => api.agent_set_timescale(world, this.id, checkNumber(scale, "the scale")));
  }

  /** Makes it miss its ticks for a while. */
  freeze(seconds: number): void {
    this.#core.call((api, world) => api.agent_freeze(world, this.id, checkNumber(seconds, "seconds")));
  }

  get frozen(): boolean {
    const core = this.#core;
    return core.call((api, world, out) => api.agent_frozen(world, this.id, out), (out) => core.heap.flag(out));
  }

  /** Takes it out of the world. It runs no rows unless `runExits` is true. */
  remove(options: { runExits?: boolean } = {}): void {
    const runExits = checkFlag(checkOptions(options, ["runExits"]).runExits, "runExits");
    this.#core.run((api, world) => api.agent_remove(world, this.id, runExits));
  }

  toString(): string {
    return this.name;
  }
}
