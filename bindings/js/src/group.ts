import type { Pointer } from "./abi.js";
import type { Agent } from "./agent.js";
import { checkNumber, checkText } from "./checks.js";
import { type Payload, pushSendOptions, type SendOptions } from "./values.js";
import type { WorldCore } from "./world-core.js";

/**
 * A named group of agents. The group "all" has every agent. Another exists if the agents table names it, or once an
 * agent has joined it. Until then it has no members, and `send`, `setTimescale` and `freeze` throw.
 */
export class Group implements Iterable<Agent> {
  readonly name: string;
  readonly #core: WorldCore;

  /** @internal */
  constructor(core: WorldCore, name: string) {
    this.#core = core;
    this.name = checkText(name, "the group");
  }

  #pushName(): Pointer {
    return this.#core.heap.pushText(this.name, "the group");
  }

  /** Gives a copy of its members' ids, in the order of spawning. */
  ids(): Uint32Array {
    const { heap } = this.#core;
    return this.#core.call(
      (api, world, out) => api.group_members(world, this.#pushName(), out, out + 4),
      (out) => new Uint32Array(heap.bytes.buffer, heap.word(out), heap.word(out + 4)).slice(),
    );
  }

  /** Visits the agents that are members now, in the order of spawning. The loop may change the group. */
  *[Symbol.iterator](): Iterator<Agent> {
    for (const id of this.ids()) yield this.#core.agents.get(id);
  }

  /** Posts a letter to its members. `events` is an event or a set, such as "Down+Attack". */
  send(events: string, payload?: Payload, options: SendOptions = {}): void {
    const core = this.#core;
    core.call((api, world) => {
      const letter = pushSendOptions(core, payload, options);
      return api.group_send(world, this.#pushName(), core.heap.pushText(events, "the events"), letter);
    });
  }

  /** Sets how fast the time of each present member passes. 1 is normal. Mail is not slowed. */
  setTimescale(scale: number): void {
    this.#core.call((api, world) => api.group_set_timescale(world, this.#pushName(), checkNumber(scale, "the scale")));
  }

  /** Makes its members miss their ticks for a while. */
  freeze(seconds: number): void {
    this.#core.call((api, world) => api.group_freeze(world, this.#pushName(), checkNumber(seconds, "seconds")));
  }
}
