// Runs the engine's WebAssembly. It answers each request with text, or with null if the engine has crashed.
import bytes from "engine.wasm";

interface Engine {
  memory: WebAssembly.Memory;
  _initialize(): void;
  /** Returns where to write a request of this size. */
  request_buffer(size: number): number;
  /** Returns where the answer is. */
  answer(): number;
  answer_size(): number;
}

const UNSUPPORTED = 58;

async function instantiate(): Promise<Engine> {
  const module = await WebAssembly.compile(bytes);
  const system: Record<string, (...words: never[]) => number> = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => UNSUPPORTED;
  system.clock_time_get = (_clock: number, _precision: bigint, result: number) => {
    new DataView(engine.memory.buffer).setBigUint64(result >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system });
  const engine = instance.exports as unknown as Engine;
  engine._initialize();
  return engine;
}

function ask(engine: Engine, request: string): string {
  const encoded = new TextEncoder().encode(request);
  const place = engine.request_buffer(encoded.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(encoded, place);
  const answer = engine.answer() >>> 0;
  return new TextDecoder().decode(new Uint8Array(engine.memory.buffer, answer, engine.answer_size()));
}

const ready = instantiate();

onmessage = ({ data }: MessageEvent<string>) => {
  ready.then((engine) => postMessage(ask(engine, data))).catch(() => postMessage(null));
};
