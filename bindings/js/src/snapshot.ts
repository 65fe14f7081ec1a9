import { wrongType } from "./checks.js";
import { StanceError } from "./errors.js";
import { Handle } from "./handle.js";
import type { WorldCore } from "./world-core.js";

/** The state of one world at one moment. It is quicker than a save, but stays inside its world. */
export class Snapshot {
  readonly #core: WorldCore;
  readonly #handle: Handle;

  /** @internal */
  constructor(core: WorldCore) {
    this.#core = core;
    this.#handle = core.call(
      (api, world, out) => api.snapshot_create(world, out),
      (out) => new Handle(core.engine, "snapshot", core.heap.word(out)),
    );
  }

  /** @internal Gives the number for the C API. In another engine, that number could mean another snapshot. */
  static handleOf(snapshot: Snapshot, core: WorldCore): number {
    if (!(snapshot instanceof Snapshot)) throw wrongType("the snapshot", "a Snapshot", snapshot);
    if (snapshot.#core === core) return snapshot.#handle.get();
    throw new StanceError("argument", "this snapshot belongs to another world; use a save to copy a world");
  }

  /** Frees its memory now. */
  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
