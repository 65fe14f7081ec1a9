import * as abi from "./abi.js";
import { StanceError } from "./errors.js";
import type { WorldCore } from "./world-core.js";

/** An option is an int, counted from 0. A bool is 0 or 1, and an agent is its id. */
export type ColumnType = "int" | "float" | "bool" | "agent";
/** Ints are an Int32Array, floats a Float32Array, and bools and agents a Uint32Array. */
export type ColumnArray = Int32Array | Float32Array | Uint32Array;

const columnTypes: readonly ColumnType[] = ["int", "float", "bool", "agent"];
const arrayTypes = { int: Int32Array, float: Float32Array, bool: Uint32Array, agent: Uint32Array };

/**
 * The engine's own array of one thing, with an element for each agent of a chart. Element n of every column belongs to
 * the same agent. A column is stale once its world steps, delivers, spawns, removes, changes a state, restores or
 * reloads, or once the callback that asked for it returns.
 */
export class Column<Elements = ColumnArray> {
  readonly type: ColumnType;
  readonly length: number;
  readonly #core: WorldCore;
  readonly #version: number;
  readonly #data: number;
  #array: ColumnArray | undefined;

  /** @internal */
  constructor(core: WorldCore, at: abi.Pointer) {
    this.#core = core;
    this.#version = core.columnVersion;
    this.#data = core.heap.word(at + abi.column.data);
    this.length = core.heap.word(at + abi.column.count);
    this.type = columnTypes[core.heap.word(at + abi.column.type) - abi.types.int]!;
  }

  /**
   * A typed array over the column, with no copy. Reading this property throws if the column is stale.
   *
   * Any later call into Stance may grow its memory, which leaves the array empty. So read this property after the last
   * such call, or each time in a loop that makes such calls.
   */
  get array(): Elements {
    const core = this.#core;
    core.handle.get();
    if (this.#version !== core.columnVersion) {
      throw new StanceError("handle", "this column is stale: ask the chart for it again");
    }
    if (this.#array?.length !== this.length) {
      this.#array = new arrayTypes[this.type](core.heap.bytes.buffer, this.#data, this.length);
      core.hasColumnViews = true;
    }
    return this.#array as Elements;
  }
}
