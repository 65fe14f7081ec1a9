// Tests the page's controls, which move through time and from agent to agent.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { inspect, launch } from "./inspector.js";
import { watchReport } from "./worlds.js";

/** Runs in the page. Stops its clock and its frames, which then advance only in `runFor(milliseconds)`. */
function installClock() {
  let now = 0;
  let pending;
  performance.now = () => now;
  window.requestAnimationFrame = (action) => ((pending = action), 1);
  window.cancelAnimationFrame = () => (pending = undefined);
  window.runFor = (milliseconds) => {
    for (const end = now + milliseconds; now < end; ) {
      const action = pending;
      pending = undefined;
      now += 10;
      action?.();
    }
  };
}

describe("the controls", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), watchReport()]));
  after(() => browser.close());
  const test = (name, use, options) => it(name, () => inspect(browser, file, use, options));

  test("open on the first change of state", async (inspector) => {
    assert.equal(await inspector.tick(), 5);
    assert.equal(await inspector.text("#now h2"), "gus is in Search");
    assert.equal(await inspector.text("#clock"), "of 99, at 0.50s");
    assert.deepEqual(await inspector.texts("#chart .innermost > text"), ["Search"]);
  });

  test("scrub on the bar, the timeline and a plot, and stop at their ends", async (inspector) => {
    for (const track of ["#scrubber canvas", "#timeline .axis canvas", "#variables canvas"]) {
      await inspector.drag(track, 0.9, 0.175);
      assert.equal(await inspector.tick(), 17);
      assert.deepEqual(await inspector.texts("#chart .innermost > text"), ["Patrol"]);
      assert.deepEqual(await inspector.readings("#variables"), { alarm: "2" });
      await inspector.drag(track, 0.5, 1.005);
      assert.equal(await inspector.tick(), 99);
    }
  });

  test("step by a tick and by a change of state", async (inspector, page) => {
    const clicks = [["step-on", 6], ["next-change", 15], ["next-change", 20], ["step-back", 19],
                    ["previous-change", 15], ["previous-change", 5], ["previous-change", 0], ["step-back", 0]];
    for (const [id, tick] of clicks) {
      await page.click(`#${id}`);
      assert.equal(await inspector.tick(), tick, id);
    }
    assert.ok(await page.isDisabled("#previous-change"));
  });

  test("all work by keyboard", async (inspector, page) => {
    const presses = [["ArrowRight", 6], ["Shift+ArrowRight", 15], ["ArrowLeft", 14], ["Shift+ArrowLeft", 5],
                     ["End", 99], ["ArrowRight", 99], ["Home", 0]];
    for (const [key, tick] of presses) {
      await page.press(key);
      assert.equal(await inspector.tick(), tick, key);
    }
    for (const [key, heading] of [["ArrowDown", "rex is in Nap"], ["ArrowUp", "gus is in Patrol"]]) {
      await page.press(key);
      assert.equal(await inspector.text("#now h2"), heading);
    }
    await page.press("+");
    await inspector.drag("#timeline .axis canvas", 0.1, 0.51);
    assert.equal(await inspector.tick(), 25);
    await page.press("-");
    assert.ok(await page.isDisabled("#zoom-out"));
  });

  test("keep a typed tick within the run", async (inspector) => {
    for (const [typed, tick] of [[42, 42], ["", 42], [7.9, 7], [1000, 99], [-3, 0]]) {
      await inspector.goTo(typed);
      assert.equal(await inspector.tick(), tick);
    }
  });

  test("play at the world's rate, pause, and stop at the end", async (inspector, page) => {
    await page.evaluate(installClock);
    const runFor = (time) => page.evaluate((milliseconds) => window.runFor(milliseconds), time);
    await page.press("Space");
    await runFor(1050);
    assert.equal(await inspector.tick(), 15);
    assert.equal(await inspector.text("#play"), "Pause");
    await page.click("#play");
    await runFor(1000);
    assert.equal(await inspector.tick(), 15);
    await page.select("#speed", "16×");
    await page.click("#play");
    await runFor(1000);
    assert.equal(await inspector.tick(), 99);
    assert.equal(await inspector.text("#play"), "Play");
  });

  test("pick an agent from the list, by its lane and by a letter", async (inspector, page) => {
    await inspector.pick("rex");
    assert.equal(await inspector.text("#now h2"), "rex is in Bark");
    assert.deepEqual(await inspector.texts("#chart .state > text"), ["Nap", "Bark"]);
    await page.click(".lane-name:has-text('gus')");
    assert.equal(await inspector.text("#now h2"), "gus is in Search");
    assert.deepEqual((await inspector.table(".letter"))[1], ["tick 20", "gus", "Help", "rex"]);
    await page.click(".letter:has-text('tick 20')");
    assert.equal(await inspector.text("#now h2"), "rex is in Bark");
    assert.equal(await inspector.tick(), 20);
  });

  test("go to the next visit of a state, and the next firing of a row", async (inspector, page) => {
    await page.click("#chart .state:has-text('Patrol')");
    assert.equal(await inspector.tick(), 15);
    await page.click("#sheet tr:has-text('alarm >= LIMIT') button");
    assert.equal(await inspector.tick(), 20);
  });

  it("follow a dark system, until the button says otherwise", async (context) => {
    const darkBrowser = await launch({ isDark: true });
    context.after(() => darkBrowser.close());
    const lightness = (colour) => Math.max(...colour.match(/\d+/g).slice(0, 3).map(Number));
    const looks = async (inspector) => ({
      isPageDark: lightness(await inspector.style("body", "backgroundColor")) < 64,
      isDiagramTextDark: lightness(await inspector.style("#chart .state text", "fill")) < 64,
      isLaneDark: lightness(await inspector.colourAt("#scrubber canvas", 0.14, 0.1)) < 200,
    });
    await inspect(darkBrowser, file, async (inspector, page) => {
      assert.deepEqual(await looks(inspector), { isPageDark: true, isDiagramTextDark: false, isLaneDark: true });
      await page.click("#theme");
      assert.deepEqual(await looks(inspector), { isPageDark: false, isDiagramTextDark: true, isLaneDark: false });
    });
  });

  test("fit a narrow window", async (inspector, page) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }, { width: 480 });
});
