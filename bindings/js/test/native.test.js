// The runner against the native program, which the variable STANCE names.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { init } from "stance";
import { checkout, crowd, quietWorld, steps, temporaryFolder } from "./support.js";

function run(program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
  assert.ifError(error);
  return { status, hash: stdout.trimEnd().split("\n").at(-1), stderr };
}

const runner = (...args) => run(process.execPath, join(checkout, "bindings/js/examples/runner.js"), ...args);
const native = (...args) => run(process.env.STANCE, "run", ...args, "--format", "none", "--hash");

function writeFolder(t, files) {
  const folder = temporaryFolder(t);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test("hashes and saves are those of the native program, and saves open both ways", (t) => {
  const saves = temporaryFolder(t);
  const [ours, theirs] = [join(saves, "ours"), join(saves, "theirs")];
  for (const folder of [join(checkout, "examples/westworld"), writeFolder(t, crowd(5000))]) {
    const options = [folder, "--ticks", "50", "--rate", "12.5", "--seed", "18446744073709551615"];
    const { status, hash } = runner(...options, "--save", ours);
    assert.equal(status, 0);
    assert.match(hash, /^[0-9a-f]{16}$/);
    assert.equal(hash, native(...options, "--save", theirs).hash);
    assert.deepEqual(readFileSync(ours), readFileSync(theirs));
    assert.equal(runner(folder, "--rate", "12.5", "--restore", theirs).hash, native(folder, "--load", ours).hash);
  }
});

// wasm/to_chars.cpp replaces the function that prints them.
test("floats print as in the native program", async (t) => {
  const sheet = `variable,type,start\nx,float,1e-42\n\nstate,on,do
A,enter,"say ""{0.0} {-x * 0} {100000.5} {999999.5} {1e6} {0.0001} {0.00001} {1234.125} {2.5}"""
,tick,"x *= random(1.0, 2); say ""{x} {-x} {x - x}"""`;
  const folder = writeFolder(t, { "a.csv": sheet });
  await init();
  const world = steps(quietWorld().keepRecords("say").load({ "a.csv": sheet }), 600);
  const ours = [...world.records()].map((record) => record.text);
  const lines = execFileSync(process.env.STANCE, ["run", folder, "--ticks", "600", "--format", "jsonl"]);
  const records = String(lines).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(ours, records.filter((record) => record.type === "say").map((record) => record.text));
  assert.equal(ours.at(-1), "inf -inf nan");
});

test("doubles in messages print as in the native program", async (t) => {
  const folder = writeFolder(t, crowd(1));
  const save = join(folder, "save");
  await init();
  for (const rate of [0.001, 0.0001, 0.00012, 1 / 3, 60, 1000, 100000, 123456.789]) {
    writeFileSync(save, quietWorld({ rate }).load(crowd(1)).save());
    const rateIn = (text) => /at a rate of (\S+)/.exec(text)[1];
    const expected = rateIn(native(folder, "--load", save, "--rate", "7").stderr);
    const restore = () => quietWorld({ rate: 7 }).restore(readFileSync(save), crowd(1));
    assert.throws(restore, ({ message }) => rateIn(message) === expected);
  }
});

test("after a stopped agent the runner still prints the hash", (t) => {
  const folder = writeFolder(t, { "a.csv": "state,on,to\nA,tick,B\nB,,C\nC,,B" });
  const { status, hash, stderr } = runner(folder);
  assert.deepEqual([status, hash], [1, native(folder).hash]);
  assert.match(stderr, /stopped/);
});

test("the runner refuses bad sheets and wrong usage", (t) => {
  const folder = writeFolder(t, { "a.csv": "state,on,to\nA,tick,Nowhere" });
  const { status, hash, stderr } = runner(folder);
  assert.deepEqual([status, hash], [1, ""]);
  assert.match(stderr, /a\.csv:C2: error/);
  for (const args of [[], [folder, "--rate", "0"], [folder, "--seed", "18446744073709551616"], [folder, "--fast"]]) {
    assert.equal(runner(...args).status, 2);
  }
});
