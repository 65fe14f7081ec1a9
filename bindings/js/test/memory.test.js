// Running out of memory or stack, and freeing what the game has lost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { init, Sheets } from "stance";
import { crowd, guards, quietWorld, steps, throwsCode } from "./support.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const small = { maxMemory: 48 << 20 };

test("running out of memory is an error, and a new world can restore a save", async () => {
  await init(small);
  const bystander = steps(quietWorld().load(crowd(10)), 5);
  const [save, hash] = [bystander.save(), bystander.hash()];
  throwsCode("memory", () => quietWorld().load(crowd(10_000_000)));
  throwsCode("memory", () => bystander.step());
  bystander.dispose();
  const fresh = quietWorld();
  fresh.restore(save, crowd(10));
  assert.equal(fresh.hash(), hash);
});

test("an argument that does not fit loses no world", async () => {
  await init(small);
  const world = quietWorld().load(guards);
  throwsCode("memory", () => world.restore(new Uint8Array(small.maxMemory)));
  assert.equal(steps(world, 1).tick, 1);
});

test("running out inside a callback ends the step around it, even if the callback hides the error", async () => {
  await init(small);
  let calls = 0;
  const update = () => {
    ++calls;
    assert.throws(() => quietWorld().load(crowd(10_000_000)));
  };
  const world = quietWorld().bindState("guard", "*", { update }).load(guards);
  throwsCode("memory", () => world.step());
  assert.equal(calls, 1);
});

test("a stack that overflows inside the engine is an error", async () => {
  await init(small);
  const sheets = new Sheets({ "a.csv": `state,on,if,to\nA,tick,${"(".repeat(90)}true${")".repeat(90)},A` });
  // Each caller tries with a little more stack, until there is enough to enter the engine but not to get through it.
  const checkAtTheBottom = () => {
    try {
      return checkAtTheBottom();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return sheets.check();
    }
  };
  throwsCode("crash", checkAtTheBottom);
  assert.equal(quietWorld().load(guards).find("ann").state, "Patrol");
});

test("worlds and snapshots are freed by dispose, or else when they are lost", async () => {
  const fill = () => {
    // The callback refers to its world, as most do.
    const world = quietWorld().bindCall("play", () => world.tick).load(crowd(100_000));
    return [world, world.snapshot()];
  };
  await init(small);
  const kept = [];
  throwsCode("memory", () => Array.from({ length: 20 }, () => kept.push(fill())));
  for (let round = 0; round < 20; ++round) fill().forEach((object) => object.dispose());
  for (let round = 0; round < 20; ++round) {
    assert.equal(fill()[0].tick, 0);
    await sleep(1);
    collectGarbage();
    await sleep(1);
  }
});

test("an agent that the game holds keeps its world and its identity", async () => {
  await init(small);
  const ant = quietWorld().load(crowd(1)).agent(1);
  const world = quietWorld().load(crowd(5000));
  const held = world.agent(7);
  for (let round = 0; round < 3; ++round) {
    assert.equal([...world.group("ants")][6], held);
    await sleep(1);
    collectGarbage();
  }
  assert.equal(ant.get("me"), ant);
});

test("large arguments do not leak, even if their call fails", async () => {
  await init(small);
  const world = quietWorld().load(guards);
  const name = "x".repeat(1 << 19);
  for (let round = 0; round < 60; ++round) {
    assert.equal(world.find(name), null);
    assert.throws(() => world.find("ann").set(name, undefined), TypeError);
  }
});
