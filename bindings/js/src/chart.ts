import type { Api, Pointer } from "./abi.js";
import { checkText, checkWhole } from "./checks.js";
import { Column, type ColumnArray } from "./column.js";
import type { WorldCore } from "./world-core.js";

type Invoke = (api: Api, world: number, chart: Pointer, out: Pointer) => number;

/** All the agents of one chart, as columns. It finds its chart by name, so it stays valid through a reload. */
export class Chart {
  readonly name: string;
  readonly #core: WorldCore;

  /** @internal */
  constructor(core: WorldCore, name: string) {
    this.#core = core;
    this.name = checkText(name, "the chart");
  }

  #call<T>(invoke: Invoke, read: (out: Pointer) => T): T {
    const core = this.#core;
    return core.call((api, world, out) => invoke(api, world, core.heap.pushText(this.name, "the chart"), out), read);
  }

  #column<Elements>(invoke: Invoke): Column<Elements> {
    return this.#call(invoke, (out) => new Column<Elements>(this.#core, out));
  }

  /** Gives the agents' ids, which `World.agent` takes. */
  ids(): Column<Readonly<Uint32Array>> {
    return this.#column((api, world, chart, out) => api.column_ids(world, chart, out));
  }

  /** Gives one variable of every agent. Do not write to it. */
  column(variable: string): Column<Readonly<ColumnArray>> {
    return this.#column((api, world, chart, out) =>
      api.column_read(world, chart, this.#core.heap.pushText(variable, "the variable"), out));
  }

  /** The same for writing. Write only options that exist, and bools as 0 or 1. */
  writableColumn(variable: string): Column {
    return this.#column((api, world, chart, out) =>
      api.column_write(world, chart, this.#core.heap.pushText(variable, "the variable"), out));
  }

  /**
   * Gives the number of each agent's innermost active state. If the chart has parallel states, their further innermost
   * states are in further lanes, where 0 means none.
   */
  states(lane = 0): Column<Readonly<Int32Array>> {
    return this.#column((api, world, chart, out) => api.column_states(world, chart, checkWhole(lane, "lane"), out));
  }

  /** States are numbered from 1, in chart order. */
  stateNumber(state: string): number {
    const { heap } = this.#core;
    return this.#call(
      (api, world, chart, out) => api.state_number(world, chart, heap.pushText(state, "the state"), out),
      (out) => heap.word(out),
    );
  }

  statePath(number: number): string {
    return this.#call(
      (api, world, chart, out) => api.state_path(world, chart, checkWhole(number, "the number"), out),
      (out) => this.#core.lastingTextAt(out),
    );
  }
}
