// Tests the chart: its drawing, what it lights, and picking, adding rows, breakpoints and zoom.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { inside, pauseAtStart, stepTo, watch } from "./shadow.js";
import { eventually, folder, launch, until, withStudio } from "./studio.js";

const state = (path) => `[data-state='${path}']`;

function statesOf(chart, selector = ".state") {
  return chart.withAll(selector, (states) => states.map(({ dataset }) => dataset.state).sort());
}

async function middleOf(chart, selector) {
  const { x, y, width, height } = await chart.boxOf(selector);
  return [x + width / 2, y + height / 2];
}

async function dragWithoutRelease(chart, from, to) {
  await chart.mouse.move(...from);
  await chart.mouse.down();
  await chart.mouse.move(...to, { steps: 3 });
}

async function typeInto(studio, cell, text) {
  await studio.click(`#sheets-${cell}`);
  await studio.waitForFocus(".sheets-input");
  await studio.type(text);
  await studio.press("Enter");
}

describe("the chart", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  const test = (name, options, use) =>
    it(name, () =>
      withStudio(browser, options, async (studio) => {
        const chart = inside(studio, ".chart-canvas");
        await chart.waitFor(".state");
        await pauseAtStart(studio);
        await use(chart, studio);
      }));

  test("lights the active state and its arrow, and picks rows both ways", { files: watch }, async (chart, studio) => {
    await eventually(() => statesOf(chart, ".innermost"), ["Patrol"]);
    await stepTo(studio, 3);
    await eventually(() => statesOf(chart, ".innermost"), ["Search"]);
    await chart.waitForText(".taken", /^if alarm >= 3$/);

    await studio.click("#sheets-B4");
    await chart.waitForText(".picked", "Bribe");
    await studio.click("#sheets-B2");
    await eventually(() => statesOf(chart, ".picked"), ["Patrol"]);
    await chart.click(".edge text:has-text('after 5 ticks')");
    await studio.waitForText(".sheets-address", "A5");
    await chart.click(state("Asleep"));
    await studio.waitForText(".sheets-address", "A6");

    await studio.click(".sheets-tab[data-name='hound.csv']");
    await eventually(() => statesOf(chart), ["Bark", "Nap"]);
    assert.deepEqual(await statesOf(chart, ".active"), []);
    await studio.tab.select(".chart-choice", "guard");
    await eventually(() => statesOf(chart, ".innermost"), ["Search"]);
  });

  test("follows edits, keeps its last picture on an error, and shows text as text", { files: watch },
    async (chart, studio) => {
      await typeInto(studio, "E4", "Nowhere");
      await chart.waitFor(".stale");
      await studio.waitForText(".chart-note", /unknown state 'Nowhere'/);
      await eventually(() => statesOf(chart), ["Asleep", "Patrol", "Search"]);
      await typeInto(studio, "E4", "<img src=x>");
      await typeInto(studio, "A6", "<img src=x>");
      await eventually(() => statesOf(chart), ["<img src=x>", "Patrol", "Search"]);
      await studio.waitForNo(".chart-note");
      await chart.waitForNo(".stale");
      assert.deepEqual([await chart.count(".stale, img"), await chart.count("text:has-text('<img src=x>')")], [0, 1]);
    });

  test("adds a row by a drag or by keys, and sets a breakpoint", { files: watch }, async (chart, studio) => {
    const arrows = await chart.count(".edge");
    await dragWithoutRelease(chart, await middleOf(chart, state("Asleep")), await middleOf(chart, state("Search")));
    await eventually(() => statesOf(chart, ".target"), ["Search"]);
    await chart.waitFor("#band");
    await chart.mouse.up();
    await eventually(() => studio.texts("#sheets-A7, #sheets-E7"), ["Asleep", "Search"]);
    await eventually(() => chart.count(".edge"), arrows + 1);
    await chart.waitForNo("#band");

    await chart.focus(state("Search"));
    for (const key of ["a", "PageDown", "Escape"]) await chart.press(key);
    await chart.waitForNo("#band");
    for (const key of ["a", "ArrowUp"]) await chart.press(key);
    const target = await until(async () => (await statesOf(chart, ".target"))[0]);
    assert.notEqual(target, "Asleep");
    await chart.withFirst("#chart > svg", (figure) => figure.classList.add("earlier"));
    await chart.press("Enter");
    await eventually(() => studio.texts("#sheets-A8, #sheets-E8"), ["Asleep", target]);
    await chart.waitForNo(".earlier"); // The states move when the new row is drawn.

    await chart.click(state("Search"));
    await studio.waitForText(".chart-state", "Search");
    await studio.click(".chart-break");
    await eventually(() => statesOf(chart, ".breaks"), ["Search"]);
    await studio.press("F8");
    await eventually(() => studio.texts(".play-toggle, .play-tick"), ["Play", "3"]);
    await chart.focus(state("Search"));
    await chart.press("b");
    await eventually(() => statesOf(chart, ".breaks"), []);
  });

  const nested = {
    "boss.csv": `state,kind,on,to
Think,,after 1 ticks,Jab
Jab,use swing
Slam,use swing
"Jab, Slam",,done,Think
`,
    "swing.csv": "state,kind,on,to\nWind,,after 2 ticks,End\nEnd,final\n",
  };
  test("on a server, lights one arrow of a row that has two, and zooms and pans", { path: folder(nested) },
    async (chart, studio) => {
      await stepTo(studio, 3);
      await eventually(() => statesOf(chart, ".innermost"), ["Think"]);
      await chart.waitForText(".taken", "done");

      const scroll = () => chart.withFirst("#chart", (box) => [box.scrollTop, box.scrollHeight - box.clientHeight]);
      await eventually(scroll, [0, 0]);
      for (let presses = 0; presses < 5; ++presses) await studio.click("[aria-label='Zoom in']");
      const [top] = await until(async () => (await scroll())[1] > 0 && scroll());
      const [x, y] = await middleOf(chart, "#chart");
      await chart.mouse.move(x, y);
      await chart.mouse.down({ button: "middle" });
      await chart.mouse.move(x, y + 30, { steps: 3 });
      await chart.mouse.up({ button: "middle" });
      await until(async () => (await scroll())[0] < top);
      await studio.click(".chart-zoom button:has-text('Fit')");
      await eventually(scroll, [0, 0]);
    });

  const ring = Array.from({ length: 700 }, (_, index) => `S${index},after 1 ticks,S${(index + 1) % 700}\n`);
  const large = { "ring.csv": `state,on,to\n${ring.join("")}` };
  test("shows the states of a chart that is too large to draw", { files: large },
    async (chart, studio) => {
      await studio.waitFor(".chart-note");
      await stepTo(studio, 2);
      await eventually(() => statesOf(chart, "div.innermost"), ["S2"]);
    });
});
