// Tests what the page shows of parts, weights, kept messages and an agent's own time.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report } from "./inspector.js";

const sheets = {
  "boss.csv": `state,kind,on,if,do,to
Think,,after 2 ticks,,,"best Jab: 0.5, Slam: rage"
Jab,use attack
Slam,use attack with WINDUP = 6
"Jab, Slam",,done,,,Think
,,Taunt,,,defer 4 ticks
*,,Hit,,freeze 10 ticks
variable,type,start
hp,,2
rage,formula,1 - hp / 8
`,
  "attack.csv": "state,kind,on,to\nWind,,after WINDUP ticks,End\nEnd,final\nconstant,value\nWINDUP,3\n",
  "world.csv": "at,event,do\n3,Taunt\n4,Hit\n30,,timescale = 0.5\n",
};

describe("the page", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), report(folder(sheets), "--ticks", 39)]));
  after(() => browser.close());

  it("shows every weight of a best, on its tick and while the state lasts", () =>
    inspect(browser, file, async (inspector) => {
      const weights = [["Jab", "0.5", ""], ["Slam", "0.75 (greatest)", " rage = 0.75 hp = 2"]];
      await inspector.goTo(2);
      assert.deepEqual(await inspector.table("#why .weights tr"), weights);
      await inspector.goTo(3);
      assert.deepEqual(await inspector.table("#now .weights tr"), weights);
      assert.match(await inspector.text(".arrival"), /^Came to Slam\/Wind from Think.*The greatest weight won\./);
      assert.deepEqual(await inspector.texts("#why h3:last-of-type, .constants"), [
        "Constants of attack in Slam", "WINDUP = 6",
      ]);
    }));

  it("says until when the agent is frozen and keeps a message, and links to that tick", () =>
    inspect(browser, file, async (inspector, page) => {
      await inspector.goTo(6);
      assert.deepEqual(await inspector.texts("#why ol .words"), ["Missed this tick, because it was frozen."]);
      assert.deepEqual(await inspector.texts(".status .words"), [
        "Is frozen until the end of tick 14.", "Keeps Taunt from the game until the end of tick 17.",
      ]);
      await page.click(".status li:last-child button");
      await page.press("ArrowRight");
      assert.equal(await inspector.tick(), 18);
      assert.match((await inspector.texts("#why ol .words"))[0], /^Dropped the kept Taunt/);
    }));

  it("stripes the missed ticks, and plots the time scale", () =>
    inspect(browser, file, async (inspector) => {
      const colours = async (tick) => {
        const found = new Set();
        for (let step = 1; step < 9; ++step) {
          found.add(await inspector.colourAt("#scrubber canvas", (tick + step / 10) / 40, 0.05));
        }
        return found.size;
      };
      assert.ok((await colours(10)) > 1);
      assert.equal(await colours(16), 1);
      assert.equal((await inspector.readings("#variables")).timescale, "1");
      await inspector.goTo(30);
      assert.equal((await inspector.readings("#variables")).timescale, "0.5");
    }));

  it("lists the chart's own rows first, and a used row once for each use", () =>
    inspect(browser, file, async (inspector) => {
      const rows = await inspector.table("#sheet tbody tr:not(.cause)");
      assert.deepEqual(rows.slice(-3).map(([where, state]) => [where, state]), [
        ["boss.csv row 7", "*"],
        ["attack.csv row 2 used at boss.csv row 3", "Jab/Wind"],
        ["attack.csv row 2 used at boss.csv row 4", "Slam/Wind"],
      ]);
    }));
});
