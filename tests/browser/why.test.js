// Tests what the page says about a run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, program, report, root, stance, traceOf } from "./inspector.js";
import { watchReport } from "./worlds.js";

describe("the page", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), watchReport()]));
  after(() => browser.close());
  const test = (name, use) => it(name, () => inspect(browser, file, use));
  const testSheet = (name, sheet, use) =>
    it(name, () => inspect(browser, report(folder({ "ann.csv": sheet }), "--rate", 10, "--ticks", 20), use));

  test("gives the values that made an if fail", async (inspector) => {
    await inspector.goTo(4);
    assert.deepEqual(await inspector.texts("#why .words"), [
      "Ran alarm += 1.",
      "Set alarm to 4.",
      "Did not go to Search, because alarm >= LIMIT was false. alarm = 4 LIMIT = 5",
      "Bribe would make it go to Asleep.",
    ]);
    assert.deepEqual(await inspector.texts("#why .source button"), [2, 3, 4].map((row) => `guard.csv row ${row}`));
  });

  test("tells a change of state in order", async (inspector) => {
    assert.deepEqual(await inspector.texts("#why .words"), [
      "Ran alarm += 1.",
      "Set alarm to 5.",
      'Went to Search and ran say "Halt!"; send Help to rex, because alarm >= LIMIT was true. alarm = 5 LIMIT = 5',
      "Left Patrol.",
      "Said Halt!",
      "Sent Help to rex.",
      "Entered Search.",
    ]);
  });

  test("says how an agent came to a state, and what it waits for", async (inspector) => {
    await inspector.pick("rex");
    await inspector.goTo(6);
    assert.equal(
      await inspector.text(".arrival"),
      "Came to Bark from Nap on tick 5 (0.10s ago) by dog.csv row 2, because Help came. The sender was gus.",
    );
    assert.equal(
      await inspector.text("#why .words"),
      "Waited to go to Nap: after 0.3s is due on tick 8, in 2 ticks (0.20s).",
    );
    assert.equal(await inspector.text("#chart .taken"), "Help");
  });

  test("counts the firings of each row, and lists those that never fired", async (inspector, page) => {
    assert.deepEqual(await inspector.texts("#sheet td.number"), ["35", "7", "never", "6"]);
    assert.deepEqual(await inspector.texts("#sheet .fired .cell"), ["guard.csv row 2", "guard.csv row 3"]);
    await page.click("#never-fired");
    assert.deepEqual(await inspector.table("#sheet tbody tr"), [
      ["guard.csv row 4", "Patrol", "Bribe", "", "", "Asleep", "never"],
      ["", "Its event Bribe never came while Patrol was active."],
    ]);
    await page.click(".arrival button:has-text('row 3')");
    assert.equal(await inspector.text("#sheet tr:focus .cell"), "guard.csv row 3");
  });

  test("has no population and no note when two agents are kept whole", async (inspector, page) => {
    assert.ok(await page.isHidden("#population-panel"));
    assert.ok(await page.isHidden("#left-out"));
  });

  testSheet(
    "tells a failure again within a tick only if its values differ",
    "state,on,if,do,to\nA,tick,n < 2,n += 1,\n,,n > 9,,B\nB\nvariable,start\nn,0\n",
    async (inspector) => {
      for (const [tick, values] of [[1, [0, 1]], [5, [2]]]) {
        await inspector.goTo(tick);
        const told = (await inspector.texts("#why .words")).filter((words) => words.includes("go to B"));
        assert.deepEqual(told, values.map((n) => `Did not go to B, because n > 9 was false. n = ${n}`));
      }
    },
  );

  testSheet(
    "lights only the choice that chance picked",
    'state,on,to\nA,after 1s,"B: 1, C: 3"\nB\nC\n',
    async (inspector) => {
      const share = { B: "25%", C: "75%" }[await inspector.text("#chart .innermost")];
      assert.deepEqual((await inspector.texts("#chart .taken")).sort(), [share, "after 1s"]);
      assert.match(await inspector.text(".arrival"), /Chance picked from B: 1, C: 3\.$/);
    },
  );

  testSheet(
    "gives each parallel region its own reason",
    `state,kind,on,do,to
*,,after 1s,raise Go,
P,parallel
P/Legs/Stand,,Go,,Walk
P/Legs/Walk
P/Arms/Hang,,Go,,Wave
P/Arms/Wave
`,
    async (inspector) => {
      assert.deepEqual(await inspector.texts(".arrival"), [
        "Came to Walk from Stand on tick 10 by ann.csv row 4, because Go came.",
        "Came to Wave from Hang on tick 10 by ann.csv row 6, because Go came.",
      ]);
      assert.deepEqual((await inspector.texts("#chart .innermost")).sort(), ["Walk", "Wave"]);
    },
  );

  testSheet(
    "does not say that a finished agent listens",
    "state,kind,on,to\n*,,Wake,A\nA,,after 1s,End\nEnd,final\n",
    async (inspector) => {
      await inspector.goTo(9);
      assert.deepEqual(await inspector.texts(".awaited .words"), ["Wake would make it go to A."]);
      await inspector.goTo(11);
      assert.deepEqual(await inspector.texts(".awaited"), []);
      assert.match(await inspector.text("#why"), /It has finished/);
    },
  );

  it("follows an agent from a loaded save and through a live reload", () => {
    const world = folder({ "ann.csv": "state,on,to\nA,after 5 ticks,B\nB,after 5 ticks,A\n" });
    const [save, trace] = [join(world, "ann.save"), join(world, "ann.json")];
    stance("run", world, "--ticks", 6, "--save", save);
    // A reload splits an agent into two entries with one id, each with its own chart.
    const early = traceOf(report(world, "--load", save, "--ticks", 5));
    stance("run", world, "--ticks", 11, "--save", save);
    const late = traceOf(report(world, "--load", save, "--ticks", 10));
    const agents = [early.agents[0], { ...late.agents[0], chart: 1 }];
    const charts = [...early.charts, ...late.charts];
    writeFileSync(trace, JSON.stringify({ ...early, last: late.last, charts, agents }));
    stance("view", trace);
    return inspect(browser, join(world, "ann.html"), async (inspector, page) => {
      await page.press("Home");
      assert.equal(await inspector.text(".arrival"), "Was already in B on tick 7.");
      for (const tick of [10, 12, 15]) {
        await page.press("Shift+ArrowRight");
        assert.equal(await inspector.tick(), tick);
      }
      assert.equal(await inspector.text("#agent option:checked"), "ann (ticks 12 to 21)");
      assert.equal(await inspector.text("#sheet-chart option:checked"), "ann (version 2)");
    });
  });

  it("agrees with the command line on every tick of West World", () => {
    const run = [join(root, "examples/westworld"), "--rate", 1.25, "--ticks", 30, "--seed", 7];
    const records = stance("run", ...run, "--format", "jsonl", "--status-every", 1).trim().split("\n").map(JSON.parse);
    return inspect(browser, report(...run), async (inspector, page) => {
      for (const agent of ["bob", "elsa"]) {
        await inspector.pick(agent);
        await page.press("Home");
        const own = (type) => records.filter((record) => record.agent === agent && record.type === type);
        assert.equal(own("status").length, 31);
        for (const { tick, states, vars } of own("status")) {
          const speech = own("say").filter((record) => record.tick === tick).map(({ text }) => text);
          const values = Object.entries(vars).map(([name, value]) => [name, String(value)]);
          assert.deepEqual(await inspector.texts("#now .place"), states);
          assert.deepEqual(await inspector.readings("#variables"), Object.fromEntries(values));
          assert.deepEqual(await inspector.texts("#why q"), speech);
          await page.press("ArrowRight");
        }
      }
    });
  });

  it("says that an agent was stopped", () => {
    const world = folder({ "top.csv": "state,on,to\nStill,after 2 ticks,A\nA,,B\nB,,A\n*,Go,Still\n" });
    const file = join(folder(), "report.html");
    assert.throws(() => stance("run", world, "--format", "none", "--report", file), /never settles/);
    return inspect(browser, file, async (inspector) => {
      await inspector.goTo(1);
      assert.doesNotMatch(await inspector.text("#now"), /stopped/);
      await inspector.goTo(3);
      assert.match(await inspector.text("#now"), /never settled and was stopped/);
      assert.equal(await inspector.text("#why"), "");
    });
  });

  it("shows the duel, whose machines come and go and are partly C++", () => {
    const trace = join(folder(), "duel.json");
    execFileSync(`${program}-duel`, ["--headless", "--autoplay", "--trace", trace]);
    stance("view", trace);
    return inspect(browser, trace.replace(/json$/, "html"), async (inspector, page) => {
      assert.match(await inspector.text(".arrival"), /^Came to \w+ from Fall .* the C\+\+ hook from player\.cpp line /);
      assert.ok((await inspector.texts("#why .words")).includes("Ran a C++ hook, which chose a state."));
      await inspector.pick("boss");
      await page.click("#chart .state:has-text('Jump')");
      assert.equal(await inspector.text("#now h2"), "boss is in Jump");
      assert.match(await inspector.text("#why"), /Did not go to Dead, because boss_hp <= 0 was false\. boss_hp = \d/);
      await inspector.goTo(0);
      await inspector.pick("barb#1");
      assert.match(await inspector.text("#now h2"), /^barb#1 is not here until tick \d+$/);
      await page.click("#now button");
      assert.equal(await inspector.text("#now h2"), "barb#1 is in Whole/Bob");
    });
  });
});
