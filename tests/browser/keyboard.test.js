// Tests that the page can be used without a mouse, and that the focus is never lost.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report } from "./inspector.js";
import { watchReport } from "./worlds.js";

describe("the keyboard", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), watchReport()]));
  after(() => browser.close());
  const test = (name, use) => it(name, () => inspect(browser, file, use));
  const hasFocus = (page, selector) => page.withFirst(selector, (element) => element === document.activeElement);

  test("presses the focused button with Space, and otherwise plays", async (inspector, page) => {
    await page.focus("#step-on");
    await page.press("Space");
    assert.deepEqual([await inspector.tick(), await inspector.text("#play")], [6, "Play"]);
    for (const place of ["#play", "#why-panel"]) {
      await page.focus(place);
      for (const label of ["Pause", "Play"]) {
        await page.press("Space");
        assert.equal(await inspector.text("#play"), label);
      }
    }
  });

  test("reaches each state with Tab, and presses it with Enter or Space", async (inspector, page) => {
    await page.focus("#scrubber");
    const stops = [];
    for (let presses = 0; presses < 6; ++presses) {
      await page.press("Tab");
      stops.push(await page.evaluate(() => document.activeElement.closest(".state")?.ariaLabel ?? ""));
    }
    assert.deepEqual(stops.filter(Boolean).sort(), ["Asleep", "Patrol", "Search"]);
    await page.focus("#chart .state:has-text('Patrol')");
    for (const [key, tick] of [["Enter", 15], ["Space", 30]]) {
      await page.press(key);
      assert.deepEqual([await inspector.tick(), await inspector.text("#play")], [tick, "Play"]);
    }
    await page.press("Escape");
    assert.ok(await hasFocus(page, "#why-panel"));
  });

  test("keeps the focus on a letter, and near a control that goes away", async (inspector, page) => {
    await page.focus(".letter:has-text('tick 20')");
    await page.press("Enter");
    assert.equal(await inspector.text("#now h2"), "rex is in Bark");
    assert.ok(await hasFocus(page, ".letter:has-text('tick 20')"));

    await page.focus(".arrival button:has-text('tick 20')");
    await page.press("Shift+ArrowRight");
    assert.ok(await hasFocus(page, "#why-panel"));

    await inspector.goTo(1);
    await page.focus("#previous-change");
    await page.press("Enter");
    assert.ok(await hasFocus(page, "#scrubber"));
  });

  it("scrolls the why panel with the arrows while it has the focus", () => {
    const rows = Array.from({ length: 40 }, (_, row) => `A,Event${row},B\n`).join("");
    const world = folder({ "ann.csv": `state,on,to\n${rows}B\n`, "bea.csv": "state,on,to\nC\n" });
    return inspect(browser, report(world, "--ticks", 5), async (inspector, page) => {
      await page.focus("#why-panel");
      await page.press("ArrowDown");
      await page.tab.waitForFunction(() => document.getElementById("why-panel").scrollTop > 0);
      await page.press("ArrowRight");
      assert.deepEqual([await inspector.text("#now h2"), await inspector.tick()], ["ann is in A", 1]);
      await page.focus("#scrubber");
      await page.press("ArrowDown");
      assert.equal(await inspector.text("#now h2"), "bea is in C");
    });
  });

  test("jumps to a variable's next and previous change", async (inspector, page) => {
    // The alarm rises on ticks 1 to 5, and is cleared on tick 15.
    for (const [direction, ticks] of [["Next", [15, 16]], ["Previous", [15, 5, 4, 3, 2, 1, 1]]]) {
      await page.focus(`[aria-label='${direction} change of alarm']`);
      for (const tick of ticks) {
        await page.press("Enter");
        assert.equal(await inspector.tick(), tick);
      }
    }
    assert.deepEqual(await inspector.texts(".jump[aria-disabled=true]"), ["«"]);
  });
});
