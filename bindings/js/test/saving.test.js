// Snapshots, saves and hashes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init } from "stance";
import { crowd, dice, quietWorld, steps, throwsCode } from "./support.js";

await init();

const future = (world) => Array.from({ length: 5 }, () => steps(world, 1).hash());

test("a snapshot and a save have the same future as their world", () => {
  const draw = dice(4);
  for (let round = 0; round < 10; ++round) {
    const sheets = crowd(1 + draw(400));
    const world = quietWorld({ seed: draw(2 ** 32) }).load(sheets);
    const snapshot = world.snapshot();
    steps(world, draw(20));
    assert.equal(world.snapshot(snapshot), snapshot);
    const save = world.save();
    const expected = future(world);
    assert.deepEqual(world.restore(snapshot), []);
    assert.deepEqual(future(world), expected);
    assert.deepEqual(world.restore(save.buffer), []);
    assert.deepEqual(future(world), expected);
    const other = quietWorld();
    other.restore(save, sheets);
    assert.deepEqual(future(other), expected);
  }
});

test("a snapshot belongs to one world, and has its own sheets", () => {
  const [world, other] = [quietWorld().load(crowd(1)), quietWorld().load(crowd(1))];
  const snapshot = world.snapshot();
  throwsCode("argument", () => other.restore(snapshot), /another world/);
  throwsCode("argument", () => other.snapshot(snapshot), /another world/);
  assert.throws(() => world.restore(snapshot, crowd(1)), TypeError);
  assert.throws(() => world.snapshot({}), TypeError);
  snapshot.dispose();
  throwsCode("handle", () => world.restore(snapshot), /snapshot has been disposed/);
});

test("each bit of the seed changes the hash", () => {
  const hashes = Array.from({ length: 64 }, (_, bit) => quietWorld({ seed: 1n << BigInt(bit) }).load(crowd(1)).hash());
  assert.equal(new Set(hashes).size, 64);
  assert.ok(hashes.some((hash) => hash >= 2n ** 63n) && hashes.every((hash) => hash >= 0n));
});

test("a damaged save is refused, and changes nothing", () => {
  const draw = dice(5);
  const world = steps(quietWorld().load(crowd(20)), 5);
  const [save, hash] = [world.save(), world.hash()];
  for (let round = 0; round < 100; ++round) {
    const damaged = save.slice();
    damaged[draw(save.length)] ^= 1 + draw(255);
    throwsCode("data", () => world.restore(damaged));
    throwsCode("data", () => world.restore(save.subarray(0, draw(save.length))));
  }
  assert.equal(world.hash(), hash);
});
