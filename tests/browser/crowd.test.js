// Tests the page with reports of many agents and many ticks.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report } from "./inspector.js";
import { busyReport } from "./worlds.js";

/** Sleeper n wakes on tick n. All of them hum from tick 100. */
const sleepers = {
  "sleeper.csv": `state,kind,on,to
Life,parallel
Life/Body/Asleep,,after number ticks,Awake
Life/Body/Awake
Life/Voice/Quiet,,after 100 ticks,Hum
Life/Voice/Hum
variable,start
number,index
agent,chart,count
folk,sleeper,300
`,
};

/** Makes `takeWork()` give the strokes drawn and the characters of JSON parsed since it was last called. */
function countWork() {
  let work;
  window.takeWork = () => {
    const done = work;
    work = { strokes: 0, parsed: 0 };
    return done;
  };
  window.takeWork();
  const count = (object, method, kind, cost) => {
    const original = object[method];
    object[method] = function (...values) {
      work[kind] += cost(...values);
      return original.apply(this, values);
    };
  };
  for (const method of ["fillRect", "fillText", "fill", "stroke"]) {
    count(CanvasRenderingContext2D.prototype, method, "strokes", () => 1);
  }
  count(JSON, "parse", "parsed", (text) => text.length);
}

describe("a crowd's report", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  it("counts everyone in each state, and says that timelines are a sample", () =>
    inspect(browser, report(folder(sleepers), "--ticks", 299), async (inspector, page) => {
      assert.match(await inspector.text("#left-out"), /100 of 300 agents/);
      assert.equal(await page.count(".lane-name"), 100);
      await inspector.goTo(40);
      assert.deepEqual(await inspector.readings("#population"), { Asleep: "260", Awake: "40", Quiet: "300", Hum: "0" });
      await inspector.drag("#population canvas", 0.1, 250.5 / 300);
      assert.deepEqual(await inspector.readings("#population"), { Asleep: "50", Awake: "250", Quiet: "0", Hum: "300" });

      // The first region has a plot to itself, which a falling line parts into two colours.
      const at = (across, down) => inspector.colourAt("#population canvas", across, down);
      assert.equal(await at(0.2, 0.7), await at(0.7, 0.2));
      assert.equal(await at(0.2, 0.9), await at(0.7, 0.4));
      assert.notEqual(await at(0.2, 0.7), await at(0.2, 0.9));
    }));

  it("has the detail of an agent that is followed", () =>
    inspect(browser, report(folder(sleepers), "--ticks", 299, "--follow", "folk#222"), async (inspector) => {
      assert.deepEqual(await inspector.texts(".lane-name"), ["folk#222"]);
      assert.match(await inspector.text("#left-out"), /1 of 300 agents/);
      await inspector.goTo(222);
      assert.match((await inspector.texts(".arrival"))[0], /^Came to Awake from Asleep on tick 222 /);
    }));

  it("of 100 agents over 10,000 ticks does bounded work to load and to scrub", () => {
    const file = busyReport();
    const { size } = statSync(file);
    assert.ok(size > 20e6 && size < 26e6, `the report should reach its cap and no more, but has ${size} bytes`);
    return inspect(browser, file, async (inspector, page) => {
      const elements = () => page.count("body *");
      const takeWork = () => page.evaluate(() => window.takeWork());
      const loading = await takeWork();
      assert.ok(loading.parsed > 0 && loading.parsed < size / 3, `${loading.parsed} characters were parsed`);
      const pixels = 1280 * (await page.count(".lane-name, canvas"));
      assert.ok(loading.strokes > 0 && loading.strokes < pixels, `${loading.strokes} strokes were drawn`);
      assert.equal(await page.count(".lane-name"), 100);

      await inspector.drag("#scrubber canvas", 0.01, 1.005, 50);
      assert.equal(await inspector.tick(), 10_000);
      assert.match(await inspector.text("#why"), /On tick 10000, in order.*steps \+= 1/);
      assert.equal((await inspector.readings("#variables")).steps, "10000");
      assert.deepEqual(await takeWork(), { strokes: 0, parsed: 0 });
      assert.ok((await elements()) < 1500);

      assert.match(await inspector.text("#left-out"), /without variables and reasons/);
      await inspector.pick("ant#100");
      assert.match(await inspector.text("#now h2"), /^ant#100 is in (Seek|Carry|Rest)$/);
      assert.match(await inspector.text("#why"), /what this agent tried was not recorded/);
      assert.ok((await takeWork()).strokes < pixels / 20, "the lanes should not be drawn again");
    }, { prepare: countWork });
  });
});
