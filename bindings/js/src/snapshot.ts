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

  /** Takes it again, and reuses its memory. */
  retake(): void {
    this.#core.call((api, world) => api.snapshot_take(world, this.#handle.get()));
  }

  /** Puts the world back, with the sheets that it had then. No callback runs. */
  restore(): void {
    this.#core.run((api, world) => api.snapshot_restore(world, this.#handle.get()));
  }

  /** Frees its memory now. */
  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
