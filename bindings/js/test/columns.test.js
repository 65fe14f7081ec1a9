// Typed arrays over the engine's columns.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init } from "stance";
import { crowd, quietWorld, steps, throwsCode } from "./support.js";

await init();

test("columns agree with the agents, in small and large crowds", () => {
  for (const count of [0, 1, 17, 3000]) {
    const world = steps(quietWorld({ seed: count }).load(crowd(count)), 9);
    const ants = world.chart("ant");
    const [ids, states] = [ants.ids(), ants.states()];
    const columns = ["x", "n", "big", "me"].map((name) => ants.column(name));
    assert.deepEqual(columns.map((column) => column.type), ["float", "int", "bool", "agent"]);
    const arrayTypes = columns.map((column) => column.array.constructor);
    assert.deepEqual(arrayTypes, [Float32Array, Int32Array, Uint32Array, Uint32Array]);
    assert.equal(ids.length, count);
    for (let row = 0; row < count; ++row) {
      const ant = world.agent(ids.array[row]);
      const { x, n, big, me } = ant.variables();
      assert.deepEqual(columns.map((column) => column.array[row]), [x, n, Number(big), me.id]);
      assert.equal(ants.statePath(states.array[row]), ant.state);
      assert.equal(ants.stateNumber(ant.state), states.array[row]);
    }
  }
});

test("writing a column is the same as setting each variable", () => {
  const [one, other] = [0, 1].map(() => steps(quietWorld().load(crowd(500)), 3));
  one.chart("ant").writableColumn("x").array.fill(100);
  for (const ant of other.group("ants")) ant.set("x", 100);
  assert.equal(steps(one, 3).hash(), steps(other, 3).hash());
});

test("a stale column throws, and its array can no longer reach the engine", () => {
  const changes = [
    (world) => world.step(),
    (world) => world.deliver(),
    (world) => world.spawn("ants"),
    (world) => world.agent(1).remove(),
    (world) => world.agent(1).go("Rest"),
    (world) => world.reload(crowd(5)),
    (world) => world.restore(world.save()),
    (world) => world.restore(world.snapshot()),
    (world) => world.dispose(),
  ];
  for (const change of changes) {
    const world = quietWorld().load(crowd(5));
    const column = world.chart("ant").writableColumn("x");
    const { array } = column;
    change(world);
    throwsCode("handle", () => column.array);
    assert.equal(array.length, 0);
  }
});

test("a column does not cross the edge of a callback", () => {
  let inner;
  const update = () => {
    throwsCode("handle", () => column.array);
    column = world.chart("ant").column("n");
    inner = column.array;
    assert.deepEqual([...inner].sort(), [1, 2]);
  };
  const world = quietWorld().bindState("ant", "*", { update }).load(crowd(2));
  let column = world.chart("ant").column("n");
  world.step();
  assert.equal(inner.length, 0);
});

test("a column outlives the growth of memory", () => {
  const column = quietWorld().load(crowd(3)).chart("ant").column("n");
  const before = column.array;
  quietWorld().load(crowd(1_000_000)).dispose();
  assert.equal(before.length, 0);
  assert.deepEqual(column.array, Int32Array.of(1, 2, 3));
});
