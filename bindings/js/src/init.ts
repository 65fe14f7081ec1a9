import { initialMemory } from "./abi.js";
import { checkOptions, checkWhole, wrongType } from "./checks.js";
import { Engine } from "./engine.js";
import { StanceError } from "./errors.js";

export interface InitOptions {
  /** The file stance.wasm: its bytes, its compiled module, or its address. By default it lies beside this script. */
  wasm?: Uint8Array | ArrayBuffer | WebAssembly.Module | URL | string;
  /** The most bytes that all worlds may use together, from 16 MiB to the default of 4 GiB. */
  maxMemory?: number;
}

type Read = (address: URL | string) => Promise<Uint8Array | ArrayBuffer>;

let current: { engine: Engine; module: WebAssembly.Module; maxMemory: number } | undefined;
let starting: Promise<void> | undefined;

/**
 * Starts the engine. Await it before anything else. Without options, it does nothing if it has been called before.
 * With options, it starts a new engine for the worlds and sheets that are made from then on.
 */
export function init(options?: InitOptions): Promise<void> {
  return initWith(download, options);
}

/** @internal */
export function initWith(read: Read, options?: InitOptions): Promise<void> {
  if (options === undefined && starting) return starting;
  const attempt: Promise<void> = start(read, options ?? {}).catch((error: unknown) => {
    if (starting === attempt) starting = current && Promise.resolve(); // A failed download may be tried again.
    throw error;
  });
  return (starting = attempt);
}

/** @internal */
export async function download(address: URL | string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot fetch ${String(address)}: status ${response.status}`);
  return response.arrayBuffer();
}

async function start(read: Read, options: InitOptions): Promise<void> {
  const { wasm, maxMemory = 2 ** 32 } = checkOptions(options, ["wasm", "maxMemory"]);
  checkWhole(maxMemory, "maxMemory", initialMemory, 2 ** 32);
  const module = await compile(read, wasm ?? new URL("./stance.wasm", import.meta.url));
  current = { engine: new Engine(module, maxMemory), module, maxMemory };
}

async function compile(read: Read, wasm: unknown): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await read(wasm) : wasm;
  if (ArrayBuffer.isView(bytes) || bytes instanceof ArrayBuffer) return WebAssembly.compile(bytes as BufferSource);
  throw wrongType("wasm", "bytes, a WebAssembly.Module or an address", wasm);
}

/** @internal Gives the engine for new objects. One that has crashed is replaced. */
export function currentEngine(): Engine {
  if (!current) throw new StanceError("not-allowed", "Stance has not started: await init() first");
  if (current.engine.hasCrashed) current.engine = new Engine(current.module, current.maxMemory);
  return current.engine;
}

/** Gives the engine's version, such as "0.2.0". */
export function version(): string {
  const { api, heap } = currentEngine();
  return heap.text(api.version());
}
