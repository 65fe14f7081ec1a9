// The package from build/packages, in a fresh project outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { checkout, temporaryFolder } from "./support.js";

const read = (...path) => readFileSync(join(checkout, ...path), "utf8");
const archive = join(checkout, `build/packages/stance-${JSON.parse(read("bindings/js/package.json")).version}.tgz`);

test("the whole package is under 500 kB gzipped", (t) => {
  const { size } = statSync(archive);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 500_000);
});

test("the binding calls every function of the C API that needs no disk", () => {
  const sources = readdirSync(join(checkout, "bindings/js/src")).map((name) => read("bindings/js/src", name)).join();
  const names = [...read("include/stance/stance.h").matchAll(/^STANCE_API [^(]* stance_(\w+)\(/gm)].map(([, n]) => n);
  // Handle makes the name of each `destroy` function from its kind.
  const unused = names.filter((name) => !sources.includes(`api.${name}(`) && !name.endsWith("_destroy"));
  assert.deepEqual(unused, ["sheets_load"]);
});

test("a fresh project installs it", async (t) => {
  const cwd = temporaryFolder(t);
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", archive);
  assert.deepEqual(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith(".")), ["stance"]);

  await t.test("the manual's examples print what it says", () => {
    const examples = [...read("docs/javascript.md").matchAll(/```js\n(.*?)```\n\n```text\n(.*?)```/gs)];
    assert.ok(examples[0][1].trimEnd().split("\n").length < 20);
    for (const [, code, output] of examples) {
      writeFileSync(join(cwd, "example.js"), code);
      assert.equal(run(process.execPath, "example.js"), output);
    }
  });

  copyFileSync(join(checkout, "tests/release/js/program.js"), join(cwd, "program.js"));
  cpSync(join(checkout, "tests/release/sheets"), join(cwd, "sheets"), { recursive: true });

  await t.test("the release program runs", () => {
    run(process.execPath, "program.js");
  });

  await t.test("the release program uses each public name", () => {
    const dist = join(cwd, "node_modules/stance/dist");
    const files = readdirSync(dist).filter((name) => name.endsWith(".d.ts"));
    const types = files.map((name) => readFileSync(join(dist, name), "utf8")).join("").replace(/\/\*.*?\*\//gs, "");
    const patterns = [
      /^export (?:declare )?(?:class|const|function|interface|type) (\w+)/gm,
      /^ +(?:readonly |static |get |set )*(?!constructor)(\w+)\??[:(<]/gm, // A member.
      /(?<!from |lib=|preserve=)"([\w-]+)"/g, // A text that is a type, such as "running".
    ];
    const names = new Set(patterns.flatMap((pattern) => [...types.matchAll(pattern)].map(([, name]) => name)));
    assert.ok(["World", "readSheetFiles", "step", "maxAgents", "not-allowed"].every((name) => names.has(name)));
    const program = read("tests/release/js/program.js").replace(/\/\/ .*/g, "");
    assert.deepEqual([...names].filter((name) => !new RegExp(`\\b${name}\\b`).test(program)), []);
  });

  await t.test("its types check for Node.js and for a bundler", () => {
    copyFileSync(join(checkout, "bindings/js/test/types.ts"), join(cwd, "types.ts"));
    const tsc = [join(checkout, "bindings/js/node_modules/.bin/tsc"), "--strict", "--noEmit", "--target", "es2022"];
    assert.equal(run(...tsc, "--module", "nodenext", "--checkJs", "types.ts", "program.js"), "");
    assert.equal(run(...tsc, "--module", "preserve", "types.ts"), "");
  });
});
