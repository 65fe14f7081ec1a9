// The package in a real browser: as modules from a web host, and bundled into a worker on a page from a file.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { init } from "stance";
import { launch } from "../../../tests/browser/browser.js";
import { checkout, crowd, quietWorld, steps, temporaryFolder } from "./support.js";

const home = join(checkout, "build/js/package"); // These are the files that were packed.
const browser = await launch();
after(() => browser.close());

await init();
const sheets = crowd(2000);
const reference = steps(quietWorld({ seed: 7 }).load(sheets), 30);
const expected = { hash: String(reference.hash()), x: reference.chart("ant").column("x").array[0], code: "memory" };

/** Runs in the browser. */
function play({ World }, files) {
  const world = new World({ seed: 7 }).bindCall("unused", () => {}).load(files);
  for (let tick = 0; tick < 30; ++tick) world.step();
  const result = { hash: String(world.hash()), x: world.chart("ant").column("x").array[0] };
  try {
    new World().load({ ...files, "world.csv": "agent,chart,count\nants,ant,9000000" });
  } catch (error) {
    result.code = error.code;
  }
  new World().load(files).step();
  return result;
}

test("a page imports the modules, which fetch the engine", async () => {
  const tab = await browser.newPage();
  // The test answers each request itself, so nothing reaches a network.
  await tab.setRequestInterception(true);
  tab.on("request", (request) => {
    const name = basename(new URL(request.url()).pathname);
    if (!/\.(js|wasm)$/.test(name)) return request.respond({ contentType: "text/html", body: "<!doctype html>" });
    const contentType = name.endsWith(".js") ? "text/javascript" : "application/wasm";
    return request.respond({ contentType, body: readFileSync(join(home, "dist", name)) });
  });
  await tab.goto("http://game.test/");
  const result = await tab.evaluate(`import("/stance/index.js").then(async (stance) => {
    await stance.init({ maxMemory: 48 << 20 });
    return (${play})(stance, ${JSON.stringify(sheets)});
  })`);
  assert.deepEqual(result, expected);
});

test("a worker on a page from a file gets the engine as bytes", async (t) => {
  const contents = `
    import * as stance from "stance";
    import wasm from "stance/stance.wasm";
    stance.init({ wasm, maxMemory: 48 << 20 })
      .then(() => (${play})(stance, ${JSON.stringify(sheets)}))
      .then(postMessage, (error) => postMessage(String(error)));`;
  const options = { bundle: true, write: false, target: "es2022", loader: { ".wasm": "binary" }, logLevel: "error" };
  const [bundle] = buildSync({ stdin: { contents, resolveDir: home }, ...options }).outputFiles;
  const page = join(temporaryFolder(t), "page.html");
  writeFileSync(page, "<!doctype html>");
  const tab = await browser.newPage();
  await tab.goto(pathToFileURL(page).href);
  const runWorker = (source) => new Promise((resolve) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(message);
  });
  assert.deepEqual(await tab.evaluate(runWorker, bundle.text), expected);
});
