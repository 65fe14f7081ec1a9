import type { Api, Pointer } from "./abi.js";
import { checkText } from "./checks.js";
import { StanceError } from "./errors.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const scratchSize = 1 << 16;

/** Reads and writes the engine's memory, and lends room for the arguments of a call. */
export class Heap {
  readonly #memory: WebAssembly.Memory;
  readonly #api: Api;
  #bytes = new Uint8Array();
  #view = new DataView(new ArrayBuffer(0));
  // Arguments are stacked in one block. Those that do not fit there get blocks of their own.
  readonly #scratchEnd: Pointer;
  #top: Pointer;
  readonly #largeBlocks: Pointer[] = [];

  constructor(memory: WebAssembly.Memory, api: Api) {
    this.#memory = memory;
    this.#api = api;
    this.#top = this.#allocate(scratchSize);
    this.#scratchEnd = this.#top + scratchSize;
  }

  /** Growing memory detaches every view, so none may be kept across a call into the engine. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#attach();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#attach();
    return this.#view;
  }

  #attach(): void {
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#view = new DataView(this.#memory.buffer);
  }

  /** Empties every typed array over this memory, so that none can reach what the engine has freed. */
  detachViews(): void {
    this.#memory.grow(0);
  }

  word(at: Pointer): number {
    return this.view.getUint32(at, true);
  }

  setWord(at: Pointer, word: number): void {
    this.view.setUint32(at, word, true);
  }

  flag(at: Pointer): boolean {
    return this.view.getUint8(at) !== 0;
  }

  /** Reads a text, or at most its first `most` bytes. */
  text(start: Pointer, most = Infinity): string {
    if (start === 0) return "";
    const bytes = this.bytes;
    return decoder.decode(bytes.subarray(start, Math.min(bytes.indexOf(0, start), start + most)));
  }

  /** Reads the text that the pointer at this address leads to. */
  textAt(at: Pointer): string {
    return this.text(this.word(at));
  }

  #allocate(size: number): Pointer {
    const address = size < 2 ** 32 ? this.#api.js_allocate(size) >>> 0 : 0;
    if (address === 0) throw new StanceError("memory", `there is no memory for an argument of ${size} bytes`);
    return address;
  }

  /** Runs `action`, and then takes back all that the `push` functions have lent meanwhile. */
  withFrame<T>(action: () => T): T {
    const top = this.#top;
    const largeBlocks = this.#largeBlocks.length;
    try {
      return action();
    } finally {
      this.#top = top;
      while (this.#largeBlocks.length > largeBlocks) this.#api.js_free(this.#largeBlocks.pop()!);
    }
  }

  /** Lends zeroed bytes, aligned for any member of a struct. */
  push(size: number): Pointer {
    const padded = Math.ceil(size / 8) * 8;
    let address = this.#top;
    if (padded <= this.#scratchEnd - address) {
      this.#top += padded;
    } else {
      address = this.#allocate(padded);
      this.#largeBlocks.push(address);
    }
    this.bytes.fill(0, address, address + size);
    return address;
  }

  pushOptions(layout: { sizeOf: number }): Pointer {
    const address = this.push(layout.sizeOf);
    this.setWord(address, layout.sizeOf);
    return address;
  }

  pushBytes(bytes: Uint8Array): Pointer {
    const address = this.push(bytes.length);
    this.bytes.set(bytes, address);
    return address;
  }

  /** `what` names the argument in an error. */
  pushText(text: string, what: string): Pointer {
    const most = 3 * checkText(text, what).length;
    const address = this.push(most + 1);
    encoder.encodeInto(text, this.bytes.subarray(address, address + most));
    return address;
  }
}
