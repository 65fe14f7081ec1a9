// Tests the page that `stance sweep --report` writes.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, stance } from "./inspector.js";

const sheet = `constant,value
A,1
B,10
C,100

variable,start
roll,"random(1, 4)"

state,on
Idle,
`;

function sweep(options, world = folder({ "die.csv": sheet })) {
  const file = join(folder(), "sweep.html");
  stance("sweep", world, "--seeds", 40, "--ticks", 1, "--report", file, ...options.split(" "));
  return file;
}

const barTitles = (page) => page.withAll("[id^=bar-0-]:enabled", (bars) => bars.map((bar) => bar.title));

describe("the page of a sweep", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  it("has no heat map if no constant varies", () =>
    inspect(browser, sweep("--set A=2 --measure die.roll"), async (inspector, page) => {
      assert.ok(await page.isHidden("#map"));
      assert.equal((await barTitles(page)).length, 4);
    }));

  it("maps the means of two constants, at a chosen value of a third", () =>
    inspect(browser, sweep("--set A=1,2 --set B=10,20 --set C=100,200 --measure A+B+C"), async (inspector, page) => {
      assert.deepEqual(await inspector.texts("#heat-map button"), ["111", "112", "121", "122"]);
      await page.select("[id='choice-C =']", "200");
      assert.deepEqual(await inspector.texts("#heat-map button"), ["211", "212", "221", "222"]);
      await page.select("#choice-Columns", "C");
      assert.deepEqual(await inspector.texts("#heat-map button"), ["111", "211", "121", "221"]);
    }));

  it("leads from a cell and a bar to the command that replays a run", () =>
    inspect(browser, sweep("--set A=1,2 --measure die.roll"), async (inspector, page) => {
      await page.click("#setting-2");
      await page.click("#bar-0-2");
      assert.match(await inspector.text("#runs-heading"), /runs in which die.roll is 3/);
      await page.click("#runs tr:last-child button");
      const command = await inspector.text("#command");
      assert.match(command, /--set A=2 /);
      assert.ok(command.endsWith(`--seed ${await inspector.text("#runs tr:last-child button")}`));
      assert.match(stance(...command.split(" ").slice(1)), /roll=3/);
    }));

  it("counts a decimal on the edge of a bin in that bin", () =>
    inspect(browser, sweep("--measure x=choose(die.roll,1000,1000.3,1000.7,1002)"), async (inspector, page) => {
      const starts = (await barTitles(page)).map((title) => title.split(" ")[2]);
      assert.deepEqual(starts, ["1,000", "1,000.3", "1,000.7", "1,002"]);
    }));

  it("says how many runs have no finite value", () =>
    inspect(browser, sweep("--measure x=1e38*10*die.roll"), async (inspector) => {
      assert.match(await inspector.text("#histograms"), /Not a finite number in 40 runs/);
    }));

  it("shows markup in a name as text", () => {
    const name = "<img src=x onerror=alert(1)><!--<script>.csv";
    return inspect(browser, sweep("--measure A<B", join(folder({ [name]: sheet }), name)), async (inspector, page) => {
      assert.ok((await inspector.text("#title")).endsWith(name));
      assert.equal(await page.count("img, main script"), 0);
    });
  });
});
