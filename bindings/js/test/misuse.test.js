// No misuse crashes the engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Sheets, StanceError, World } from "stance";
import { dice, guards, quietWorld, throwsCode } from "./support.js";

test("init comes first, and may be tried again after a failure", async () => {
  throwsCode("not-allowed", () => new World(), /init/);
  await assert.rejects(init({ wasm: new Uint8Array(8) }), WebAssembly.CompileError);
  await assert.rejects(init({ wasm: 7 }), TypeError);
  await assert.rejects(init({ maxMemory: 1000 }), RangeError);
  await init();
  assert.equal(new World().tick, 0);
});

test("wrong types and ranges are JavaScript's own errors", () => {
  const world = quietWorld().load(guards);
  const ann = world.find("ann");
  const wrongTypes = [
    () => new World({ sead: 1 }), () => new World({ seed: "1" }), () => new World({ onWarning: 1 }),
    () => new Sheets("state\nA"), () => new Sheets({ "a.csv": 1 }), () => new Sheets(Promise.resolve({})),
    () => ann.get(1), () => ann.set("hp"), () => ann.set("hp", 1n), () => ann.send("Hit", [1]), () => ann.freeze("1"),
    () => ann.join(1), () => world.keepRecords("update"), () => world.restore("save"),
    () => new World().bindCall("play"), () => new World().bindState("a", "A", { onEnter() {} }),
  ];
  for (const action of wrongTypes) assert.throws(action, TypeError, String(action));
  const wrongRanges = [
    () => new World({ seed: 2 ** 53 }), () => new World({ seed: -1n }), () => new World({ seed: 2n ** 64n }),
    () => new World({ rate: 0 }), () => new World({ maxAgents: 2 ** 32 }), () => world.agent(0.5),
    () => ann.get("hp\0x"),
  ];
  for (const action of wrongRanges) assert.throws(action, RangeError, String(action));
});

test("a message names no function of C", () => {
  const ann = quietWorld().load(guards).find("ann");
  throwsCode("argument", () => ann.send("Nosie"), /^unknown event 'Nosie'; did you mean 'Noise'\?$/);
});

test("unknown names and unsuitable values are the engine's errors", () => {
  const world = quietWorld().load(guards);
  const ann = world.find("ann");
  const stranger = quietWorld().load(guards).find("ann");
  const actions = [
    () => ann.get("gold"), () => ann.go("Nowhere"), () => ann.set("hp", 0.5), () => ann.set("hp", 2 ** 31),
    () => ann.set("mood", "sleepy"), () => ann.set("foe", stranger), () => ann.send("Hit", { amonut: 1 }),
    () => world.spawn("dragon"), () => world.chart("dragon").ids(), () => ann.get("x".repeat(100_000)),
  ];
  for (const action of actions) throwsCode("argument", action);
});

test("a disposed object throws, and may be disposed again", () => {
  const sheets = new Sheets(guards);
  const world = quietWorld().load(sheets);
  const [ann, snapshot] = [world.find("ann"), world.snapshot()];
  for (const object of [sheets, world, snapshot]) {
    object.dispose();
    object[Symbol.dispose]();
  }
  const uses = [() => world.step(), () => ann.state, () => world.restore(snapshot), () => quietWorld().load(sheets)];
  for (const use of uses) throwsCode("handle", use, /disposed/);
});

test("sheets belong to the engine that read them", async () => {
  const [sheets, old] = [new Sheets(guards), quietWorld()];
  await init({});
  throwsCode("handle", () => quietWorld().load(sheets), /init/);
  assert.equal(old.load(sheets).find("ann").state, "Patrol");
});

test("random calls with random arguments, also from callbacks, never crash the engine", () => {
  const draw = dice(6);
  const pick = (list) => list[draw(list.length)];
  const outcomes = { returned: 0, threw: 0 };
  for (let round = 0; round < 60; ++round) {
    const world = quietWorld();
    const targets = [world, world, world.shared, world.group("watch"), world.chart("guard"), world.agent(1)];
    const values = [
      "hp", "mood", "alarms", "Hit", "Noise", "Spin", "Search", "guard", "watch", "ann", "", "say", 0, 1, 2, -1, 0.5,
      NaN, Infinity, 2 ** 32, true, null, undefined, {}, { amount: 1 }, { after: 1e30 }, { runExits: true }, guards,
      world.agent(2), world.agent(99), () => 1,
    ];
    const callSomething = () => {
      const target = pick(targets);
      const names = Object.getOwnPropertyNames(Object.getPrototypeOf(target));
      const name = pick(names.filter((each) => each !== "constructor" && (each !== "dispose" || draw(30) === 0)));
      try {
        const member = target[name];
        const args = Array.from({ length: draw(4) }, () => pick(values));
        const result = typeof member === "function" ? member.apply(target, args) : member;
        if (name === "snapshot" || name === "spawn") targets.push(result);
        if (name === "save" || name === "snapshot") values.push(result);
        ++outcomes.returned;
      } catch (error) {
        const isEngines = error instanceof StanceError && error.code !== "crash" && error.code !== "memory";
        if (!isEngines && !/must|unknown/.test(error.message)) throw error;
        ++outcomes.threw;
      }
    };
    world.bindCall("play", callSomething).bindState("guard", "*", { update: callSomething, receive: callSomething });
    if (round % 10 > 0) world.load(guards);
    for (let call = 0; call < 500; ++call) callSomething();
  }
  assert.ok(outcomes.returned > 3000 && outcomes.threw > 3000, JSON.stringify(outcomes));
});
