// Tests the page with agents that come and go, shared variables and the fields of messages.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report, stance, traceOf } from "./inspector.js";

/** Two bats are spawned on tick 2. The keeper hits the first on tick 4, and removes it on tick 6. */
const cave = {
  "keeper.csv": `state,on,if,do
Watch,after 2 ticks,,spawn bat count 2; mood = alarmed
,after 4 ticks,count(bat) > 1,"foe = lowest(bat, it.hp); gold -= 1; send Hit to foe with amount = 3, knock = 1.5"
,after 6 ticks,foe.hp < gold,remove foe
variable,type,start
foe,agent
gold,shared,4
mood,"shared calm, alarmed"
event,type
Hit,"amount: int, knock: float"
agent,chart,count
keeper,keeper
bat,bat,0
`,
  "bat.csv": "state,on,do\nFly,Hit,hp -= value.amount\nvariable,start\nhp,5\n",
};

describe("a report of agents that come and go", () => {
  let browser;
  let file;
  before(async () => {
    browser = await launch();
    file = report(folder(cave), "--ticks", 9);
  });
  after(() => browser.close());

  it("shows an agent only during its life, with who spawned and removed it", () =>
    inspect(browser, file, async (inspector) => {
      assert.deepEqual(await inspector.texts(".lane-name.absent"), ["bat#1", "bat#2"]);
      await inspector.pick("bat#1");
      assert.equal(await inspector.tick(), 2);
      assert.equal(await inspector.text(".life"), "Spawned by keeper on tick 2. Will be removed on tick 6.");
      await inspector.goTo(6);
      assert.equal(await inspector.text("#now h2"), "bat#1 was removed on tick 6");
      assert.deepEqual(await inspector.texts("#why .words"), ["Left Fly.", "Was removed by keeper."]);
      assert.deepEqual(await inspector.texts(".lane-name.absent"), ["bat#1"]);
      assert.deepEqual(await inspector.readings("#population"), { Fly: "1" });
      assert.equal(await inspector.text("#population .hint"), "1 here, of 2 agents in all");
      await inspector.goTo(7);
      assert.deepEqual(await inspector.readings("#variables"), { hp: "–" });
    }));

  it("shows shared variables, fields and what a guard saw, also after `stance view`", async () => {
    const trace = join(folder(), "cave.json");
    writeFileSync(trace, JSON.stringify(traceOf(file)));
    stance("view", trace);
    for (const page of [file, trace.replace(/json$/, "html")]) {
      await inspect(browser, page, async (inspector) => {
        assert.deepEqual(await inspector.readings("#shared"), { gold: "4", mood: "calm" });
        await inspector.goTo(4);
        assert.deepEqual(await inspector.readings("#shared"), { gold: "3", mood: "alarmed" });
        const steps = await inspector.texts("#why .words");
        assert.ok(steps.includes("Set the shared variable gold to 3."));
        assert.ok(steps.includes("Sent Hit to bat#1 with amount = 3, knock = 1.5."));
        assert.equal(await inspector.text("#mail .arrow"), "Hit with amount = 3, knock = 1.5");
        await inspector.goTo(6);
        assert.deepEqual(await inspector.texts("#why .term"), ["foe = bat#1", "foe.hp = 2", "gold = 3"]);
      });
    }
  });

  it("has no panel of shared variables if there are none", () =>
    inspect(browser, report(folder({ "bat.csv": "state,to\nFly\n" })), async (inspector) => {
      assert.equal(await inspector.style("#shared-panel", "display"), "none");
    }));
});
