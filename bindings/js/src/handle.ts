import type { Engine } from "./engine.js";
import { StanceError } from "./errors.js";

type Kind = "world" | "sheets" | "snapshot";

const lostHandles = new FinalizationRegistry<{ engine: Engine; kind: Kind; number: number }>((lost) => {
  if (!lost.engine.hasCrashed) lost.engine.api[`${lost.kind}_destroy`](lost.number);
});

/** Owns one object of the C API. If it is lost without `dispose`, the garbage collector destroys that object. */
export class Handle {
  readonly engine: Engine;
  readonly #kind: Kind;
  #number: number;

  constructor(engine: Engine, kind: Kind, number: number) {
    this.engine = engine;
    this.#kind = kind;
    this.#number = number;
    lostHandles.register(this, { engine, kind, number }, this);
  }

  /** Gives the number for the C API, or throws if the object is gone. */
  get(): number {
    if (this.#number === 0) {
      const subject = this.#kind === "sheets" ? "these sheets have" : `this ${this.#kind} has`;
      throw new StanceError("handle", `${subject} been disposed`);
    }
    this.engine.checkAlive();
    return this.#number;
  }

  dispose(): void {
    const { engine } = this;
    if (this.#number !== 0 && !engine.hasCrashed) engine.check(engine.api[`${this.#kind}_destroy`](this.#number));
    this.#number = 0;
    lostHandles.unregister(this);
  }
}
