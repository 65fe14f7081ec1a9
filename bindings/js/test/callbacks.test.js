// The game's functions, and what happens when they go wrong.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init } from "stance";
import { crowd, dice, guards, quietWorld, steps, throwsCode } from "./support.js";

await init();

const thinker = {
  "thinker.csv": `variable,type,start\nn,int,\nfoe,agent,\ntwice(a: int),formula,a\nnearest,formula,foe\n
state,on,do\nThink,tick,n = twice(n + 1); foe = nearest`,
};

test("a call gets its agent and its arguments", () => {
  const calls = [];
  const world = quietWorld().bindCall("play", (...args) => calls.push(args)).load(guards);
  const ann = world.find("ann");
  ann.send("Noise");
  world.step();
  assert.deepEqual(calls, [[ann, "whistle", 10, 1.5, true, ann, "calm"]]);
  assert.equal(calls[0][0], ann);
});

test("formulas give numbers and agents, and stay bound through a reload", () => {
  const world = quietWorld().bindFormula("twice", (agent, a) => 2 * a).bindFormula("nearest", (a) => a).load(thinker);
  world.step();
  world.reload(thinker);
  world.step();
  assert.equal(world.agent(1).get("n"), 6);
  assert.equal(world.agent(1).get("foe"), world.agent(1));
});

test("a formula's result must suit it", () => {
  const stepWith = (result) => quietWorld().bindFormula("twice", () => result).load(thinker).step();
  throwsCode("callback", () => stepWith(0.5));
  for (const result of [undefined, "1", Promise.resolve(1)]) assert.throws(() => stepWith(result), TypeError);
});

test("hooks run as methods, and may handle a message", () => {
  class Patrol {
    log = [];
    enter(agent) { this.log.push(`enter ${agent}`); }
    update(agent, dt) { this.log.push(`update ${dt}`); }
    exit() { this.log.push("exit"); }
    receive(agent, { events, payload }) {
      this.log.push(`${events} ${payload?.amount}`);
      return events === "Hit";
    }
  }
  const hooks = new Patrol();
  const world = quietWorld({ rate: 4 }).bindState("guard", "Patrol", hooks).load({ "guard.csv": guards["guard.csv"] });
  const guard = world.find("guard");
  world.step();
  guard.send("Hit", { amount: 3 });
  guard.send("Noise");
  world.deliver();
  assert.deepEqual(hooks.log, ["enter guard", "update 0.25", "Hit 3", "Noise undefined", "exit"]);
  assert.deepEqual([guard.get("hp"), guard.state], [10, "Alert/Search"]);
});

test("the first exception reaches the caller, and the world goes on as if none were thrown", () => {
  const draw = dice(2);
  let thrown = [];
  const update = () => {
    if (draw(30) > 0) return;
    thrown.push([new Error("mine"), undefined, "text", 0][draw(4)]);
    throw thrown.at(-1);
  };
  const world = quietWorld().bindState("ant", "Walk", { update }).load(crowd(40));
  const calm = quietWorld().bindState("ant", "Walk", { update() {} }).load(crowd(40));
  let failedSteps = 0;
  for (let tick = 0; tick < 200; ++tick) {
    const caught = [];
    thrown = [];
    try {
      world.step();
    } catch (error) {
      caught.push(error);
    }
    failedSteps += caught.length;
    assert.equal(caught.length, Math.min(thrown.length, 1));
    assert.equal(caught[0], thrown[0]);
    assert.equal(world.hash(), steps(calm, 1).hash());
  }
  assert.ok(failedSteps > 20 && failedSteps < 180);
});

test("an exception during loading reaches the caller of load", () => {
  const world = quietWorld().bindState("guard", "*", { enter: () => assert.fail("mine") });
  assert.throws(() => world.load(guards), /mine/);
  assert.equal(steps(world, 1).group("all").ids().length, 4);
});

test("an exception does not hide a stopped agent", () => {
  const world = quietWorld().bindCall("play", () => assert.fail("mine")).load(guards);
  world.find("ann").send("Noise");
  world.find("watch#1").send("Spin");
  assert.throws(() => world.step(), /mine/);
  assert.ok(world.diagnostics.some(({ message }) => message.includes("watch#1")));
});

test("endless recursion in a callback is that callback's exception", () => {
  const recurse = () => 1 + recurse();
  const world = quietWorld().bindFormula("twice", recurse).load(thinker);
  assert.throws(() => world.step(), RangeError);
  assert.equal(world.tick, 1);
});

test("a callback may not step, save or dispose its world", () => {
  for (const name of ["step", "deliver", "save", "hash", "snapshot", "dispose"]) {
    const world = quietWorld().bindCall("play", () => world[name]()).load(guards);
    throwsCode("not-allowed", () => world.find("ann").go("Search"));
    assert.equal(steps(world, 1).tick, 1);
  }
});

test("a callback may step another world, which has callbacks of its own", () => {
  const inner = quietWorld().bindFormula("twice", (agent, a) => 2 * a).load(thinker);
  const outer = quietWorld().bindCall("play", () => inner.step()).load(guards);
  outer.group("watch").send("Noise");
  outer.step();
  assert.equal(inner.find("thinker").get("n"), 14);
});

test("a spawn in a callback waits for the end of the step", () => {
  const seen = [];
  const update = () => seen.push(world.spawn("guard").status);
  const world = quietWorld().bindState("guard", "Patrol", { update }).load(guards);
  world.step();
  assert.deepEqual(seen, Array(4).fill("absent"));
  assert.equal(world.group("all").ids().length, 8);
});
