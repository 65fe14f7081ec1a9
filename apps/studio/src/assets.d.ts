// What build.js provides.

declare module "engine.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** `import source from "./x.ts?worker"` gives that module, bundled, as the text of a worker's script. */
declare module "*?worker" {
  const source: string;
  export default source;
}

declare module "*.css";
