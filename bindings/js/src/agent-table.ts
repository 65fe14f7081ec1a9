import { Agent } from "./agent.js";
import { wrongType } from "./checks.js";
import { StanceError } from "./errors.js";
import type { WorldCore } from "./world-core.js";

const firstSweep = 1024;

/** Gives one Agent object for each id, so that `===` and Map work. It forgets those that the game no longer holds. */
export class AgentTable {
  readonly #core: WorldCore;
  readonly #agents = new Map<number, WeakRef<Agent>>();
  #nextSweep = firstSweep;

  constructor(core: WorldCore) {
    this.#core = core;
  }

  get(id: number): Agent {
    let agent = this.#agents.get(id)?.deref();
    if (agent) return agent;
    if (this.#agents.size >= this.#nextSweep) this.#sweep();
    agent = new Agent(this.#core, id);
    this.#agents.set(id, new WeakRef(agent));
    return agent;
  }

  getOrNull(id: number): Agent | null {
    return id === 0 ? null : this.get(id);
  }

  idOf(agent: Agent, what: string): number {
    if (!(agent instanceof Agent)) throw wrongType(what, "an Agent", agent);
    if (this.#agents.get(agent.id)?.deref() === agent) return agent.id;
    throw new StanceError("argument", `${what} is an agent of another world`);
  }

  #sweep(): void {
    for (const [id, agent] of this.#agents) {
      if (!agent.deref()) this.#agents.delete(id);
    }
    this.#nextSweep = Math.max(firstSweep, 2 * this.#agents.size);
  }
}
