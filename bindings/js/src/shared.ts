import { pushValue, readNamed, readValue, type Value, type Values } from "./values.js";
import type { WorldCore } from "./world-core.js";

/** The variables that exist once in a world. */
export class SharedVariables {
  readonly #core: WorldCore;

  /** @internal */
  constructor(core: WorldCore) {
    this.#core = core;
  }

  get(name: string): Value {
    const core = this.#core;
    return core.call(
      (api, world, out) => api.shared_get(world, core.heap.pushText(name, "the name"), out),
      (out) => readValue(core, out),
    );
  }

  set(name: string, value: Value): void {
    const core = this.#core;
    core.call((api, world) =>
      api.shared_set(world, core.heap.pushText(name, "the name"), pushValue(core, value, "the value")));
  }

  /** Gives a copy of them all. */
  variables(): Values {
    const core = this.#core;
    return core.call(
      (api, world, out) => api.shared_variables(world, out, out + 4),
      (out) => readNamed(core, core.heap.word(out), core.heap.word(out + 4)),
    );
  }
}
