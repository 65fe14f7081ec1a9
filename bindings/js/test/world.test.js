// Agents, variables, groups, mail, time and records.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, version } from "stance";
import { dice, guards, quietWorld, steps, throwsCode } from "./support.js";

await init();

function start(options) {
  const world = quietWorld(options).load(guards);
  return { world, ann: world.find("ann"), bob: world.find("watch#1") };
}

test("the package has the engine's version", () => {
  assert.equal(version(), JSON.parse(readFileSync(new URL("../package.json", import.meta.url))).version);
});

test("a world keeps its rate and all 64 bits of its seed", () => {
  const { world } = start({ rate: 1.25, seed: 2n ** 64n - 1n });
  steps(world, 3);
  assert.deepEqual([world.tick, world.rate, world.seed, world.halted], [3, 1.25, 2n ** 64n - 1n, false]);
});

test("an agent is always the same object", () => {
  const { world, ann } = start();
  assert.equal(world.agent(ann.id), ann);
  assert.equal(world.find("ANN"), ann);
  assert.equal([...world.group("all")][0], ann);
  assert.equal(world.find("nobody"), null);
  assert.equal(`${ann}`, "ann");
});

test("variables of each type are read and written", () => {
  const { world, ann, bob } = start();
  assert.deepEqual(ann.variables(), { hp: 10, speed: 1.5, armed: true, foe: null, mood: "calm" });
  const values = { hp: -3, speed: 2, armed: false, foe: bob, mood: "angry" };
  for (const [name, value] of Object.entries(values)) ann.set(name, value);
  for (const [name, value] of Object.entries(values)) assert.equal(ann.get(name), value);
  assert.equal(ann.get("RANGE"), 4);
  world.shared.set("alarms", 7);
  assert.equal(world.shared.get("alarms"), 7);
  assert.deepEqual(world.shared.variables(), { alarms: 7 });
});

test("any int and any float comes back, though -0 becomes 0", () => {
  const { ann } = start();
  const draw = dice(1);
  const words = [0, 2 ** 31, 2 ** 31 - 1, 1, 0x7f800000, ...Array.from({ length: 2000 }, () => draw(2 ** 32))];
  const { buffer } = Uint32Array.from(words);
  for (const [name, values] of [["hp", new Int32Array(buffer)], ["speed", new Float32Array(buffer)]]) {
    for (const value of values) {
      ann.set(name, value);
      assert.equal(ann.get(name), value + 0);
    }
  }
});

test("the game reads and changes states", () => {
  const { ann } = start();
  ann.go("Search");
  assert.deepEqual([ann.state, ann.isIn("Alert"), ann.isIn("Patrol")], ["Alert/Search", true, false]);
  const both = quietWorld().load({ "a.csv": "state,kind\nBody,parallel\nBody/Legs\nBody/Arms" }).find("a");
  assert.deepEqual(both.states, ["Body/Legs", "Body/Arms"]);
});

test("agents are spawned with options, and removed", () => {
  const { world, ann } = start();
  const cat = world.spawn("guard", { name: "猫", state: "Search", variables: { hp: 2, foe: ann } });
  assert.deepEqual([cat.name, cat.state, cat.get("hp"), cat.status], ["猫", "Alert/Search", 2, "running"]);
  assert.equal(cat.get("foe"), ann);
  assert.equal(world.spawn("watch").name, "watch#4");
  world.keepRecords("exit");
  ann.remove();
  cat.remove({ runExits: true });
  assert.deepEqual([...world.records()].map((record) => record.state), ["Alert/Search", "Alert"]);
  assert.equal(cat.status, "absent");
  throwsCode("handle", () => cat.get("hp"));
});

test("letters carry fields, a value, a delay and a sender", () => {
  const { world, ann, bob } = start({ rate: 10 });
  world.keepRecords("receive");
  const fields = { amount: 3, knock: 2, by: bob, hard: false };
  ann.send("Hit", fields, { from: bob });
  ann.send("Heal", 1, { after: 0.2 });
  world.deliver();
  assert.deepEqual(world.mail, { pending: 1, delivered: 1, undeliverable: 0 });
  steps(world, 2);
  assert.deepEqual(ann.variables(), { hp: 7, speed: 3, armed: false, foe: bob, mood: "calm" });
  assert.deepEqual([...world.records()], [
    { tick: 0, agent: ann, kind: "receive", events: "Hit", from: bob, payload: fields },
    { tick: 2, agent: ann, kind: "receive", events: "Heal", from: null, payload: 1 },
  ]);
});

test("cancel withdraws only one sender's letters", () => {
  const { world, ann, bob } = start();
  ann.send("Heal", 1, { after: 0.05 });
  ann.send("Heal", 2, { after: 0.05, from: bob });
  ann.send("Heal", 4, { after: 0.05, from: ann });
  world.cancel("Heal");
  world.cancel("Heal", { from: bob });
  steps(world, 5);
  assert.equal(ann.get("speed"), 5.5);
});

test("groups gain and lose members, and get mail", () => {
  const { world, ann, bob } = start();
  const squad = world.group("squad");
  assert.deepEqual([...squad], []);
  for (const agent of world.group("watch")) agent.join("squad");
  ann.join("squad");
  bob.leave("squad");
  assert.deepEqual(squad.ids(), Uint32Array.of(1, 3, 4));
  squad.send("Noise");
  world.deliver();
  assert.deepEqual([world.shared.get("alarms"), bob.state], [3, "Patrol"]);
});

test("agents and groups are slowed and frozen", () => {
  const { world, ann, bob } = start();
  ann.timescale = 0.5;
  world.group("watch").setTimescale(2);
  world.step();
  assert.deepEqual([ann.timescale, bob.timescale], [0.5, 2]);
  ann.freeze(1);
  assert.deepEqual([ann.frozen, bob.frozen], [true, false]);
  world.group("watch").freeze(1);
  assert.equal(bob.frozen, true);
});

test("each kind of record has its own details", () => {
  const { world, ann } = start();
  world.keepRecords("enter", "exit", "change", "say", "call", "spawn", "remove");
  ann.go("Search");
  const records = [...world.records()];
  const first = (kind) => records.find((record) => record.kind === kind);
  const common = { tick: 0, agent: ann };
  assert.deepEqual(first("exit"), { ...common, kind: "exit", state: "Patrol" });
  assert.deepEqual(first("enter"), { ...common, kind: "enter", state: "Alert" });
  assert.deepEqual(first("change"), { ...common, kind: "change", from: "Patrol", to: "Alert/Search" });
  assert.deepEqual(first("say"), { ...common, kind: "say", text: "Who is there?" });
  const args = ["whistle", 10, 1.5, true, ann, "calm"];
  assert.deepEqual(first("call"), { ...common, kind: "call", name: "play", args });

  world.keepRecords("spawn", "remove");
  const agent = world.spawn("watch");
  agent.remove();
  const [spawned] = world.records();
  assert.deepEqual(spawned, { tick: 0, agent, kind: "spawn", chart: "guard", by: null });
  assert.deepEqual([...world.records()], [{ tick: 0, agent, kind: "remove", chart: "guard" }]);
});

test("a stopped agent is an error that the game can go on after", () => {
  const { world, ann, bob } = start();
  ann.send("Spin");
  throwsCode("run", () => world.step(), /Ping/);
  world.step();
  assert.deepEqual([world.tick, ann.status, bob.status], [2, "stopped", "running"]);
});

test("a world halts at its limit of letters", () => {
  const world = quietWorld({ maxLetters: 5 }).load({ "a.csv": "state,on,do\nA,tick,send Hi after 9s" });
  throwsCode("run", () => steps(world, 10));
  assert.equal(world.halted, true);
});

test("a trace follows agents under a title", () => {
  const world = quietWorld();
  world.startTrace({ follow: ["ann"], title: '<b>"night"</b>' });
  steps(world.load(guards), 2).stopTrace();
  const trace = JSON.parse(world.traceJson());
  assert.equal(trace.title, '<b>"night"</b>');
  assert.match(JSON.stringify(trace), /Patrol/);
});
