// Builds the studio as one static folder: node build.js OUT WASM STANCE
// STANCE is the program, which writes the examples as CSV.
import { build } from "esbuild";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { examples } from "./scripts/examples.js";
import { licences } from "./scripts/licences.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const [out, wasm, stance] = process.argv.slice(2).map((path) => resolve(path));
if (!stance) {
  console.error("usage: node build.js OUT WASM STANCE");
  process.exit(2);
}

const bundledFiles = [];

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  // A page from `file://` cannot load modules, so these are plain scripts.
  const script = { bundle: true, minify: true, format: "iife", target: "es2022" };
  const result = await build({ ...script, absWorkingDir: here, logLevel: "warning", metafile: true, ...options });
  bundledFiles.push(...Object.keys(result.metafile.inputs));
  return result;
}

/** @param {string} entry */
async function workerSource(entry) {
  const options = { alias: { "engine.wasm": wasm }, entryPoints: [entry] };
  return (await bundle({ ...options, loader: { ".wasm": "binary" }, write: false })).outputFiles[0].text;
}

/** @type {import("esbuild").Plugin} */
const workers = {
  name: "workers",
  setup(builder) {
    builder.onResolve({ filter: /\?worker$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.replace("?worker", "")),
      namespace: "worker",
    }));
    builder.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => ({
      contents: await workerSource(path),
      loader: "text",
    }));
  },
};

mkdirSync(out, { recursive: true });
const define = { STANCE_EXAMPLES: JSON.stringify(examples(stance)) };
await bundle({ entryPoints: { studio: "src/main.tsx" }, outdir: out, plugins: [workers], define });
const engine = JSON.stringify(await workerSource("src/engine-worker.ts"));
writeFileSync(join(out, "engine.js"), `const stanceWorkerSource = ${engine};\n`);
writeFileSync(join(out, "server.js"), "const stanceHasServer = false;\n");
copyFileSync(join(here, "index.html"), join(out, "index.html"));
writeFileSync(join(out, "licences.txt"), licences(here, bundledFiles));
