// Tests the page's colours, and the size of its chart.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report, root } from "./inspector.js";
import { watchReport } from "./worlds.js";

function ringReport(length) {
  const rows = Array.from({ length }, (_, state) => `S${state},after 1 ticks,S${(state + 1) % length}\n`);
  return report(folder({ "ring.csv": `state,on,to\n${rows.join("")}` }), "--ticks", length);
}

/** Runs in the page. Returns as JSON each text with its colour and the colour behind it, as red, green and blue. */
function textColours() {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const blend = (layers) => {
    for (const [colour, opacity = 1] of layers) {
      Object.assign(context, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    }
    return [...context.getImageData(0, 0, 1, 1).data].slice(0, 3);
  };
  const found = [];
  const visit = (element, behind, parentOpacity) => {
    if (element.localName === "noscript" || !element.checkVisibility()) return;
    const style = getComputedStyle(element);
    const opacity = parentOpacity * style.opacity;
    const shape = element.querySelector(":scope.state > :is(path, polygon):not([fill=none])");
    const layers = [...behind, [shape ? getComputedStyle(shape).fill : style.backgroundColor, opacity]];
    if (element.matches("input, select") || [...element.childNodes].some((node) => node.data?.trim())) {
      const colour = element instanceof SVGElement ? style.fill : style.color;
      found.push([element.textContent, blend([...layers, [colour, opacity]]), blend(layers)]);
    }
    for (const child of element.children) visit(child, layers, opacity);
  };
  visit(document.body, [], 1);
  // The canvases write names on the colours of states, which can have any hue.
  const { color } = getComputedStyle(document.body);
  for (const tone of [0, 1, 2].map((index) => getComputedStyle(document.body).getPropertyValue(`--tone-${index}`))) {
    for (let hue = 0; hue < 360; ++hue) {
      found.push([`${tone} ${hue}`, blend([[color]]), blend([[`oklch(${tone} ${hue})`]])]);
    }
  }
  return JSON.stringify(found); // Firefox is slow to hand over many small lists.
}

/** The contrast ratio of two colours, as WCAG 2 defines it. */
function contrast(...colours) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [a, b] = colours
    .map((colour) => colour.map((byte) => linear(byte / 255)))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
  return Math.max(a / b, b / a);
}

describe("the page's looks", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), watchReport()]));
  after(() => browser.close());

  it("have a contrast of 4.5 to 1 for all text, in both themes", async () => {
    assert.equal(contrast([0x77, 0x77, 0x77], [255, 255, 255]).toFixed(2), "4.48");
    const west = report(join(root, "examples/westworld"), "--rate", 1.25, "--ticks", 30);
    const crowd = folder({ "ann.csv": "state,on,to\nA/B,after 4 ticks,C\nA/C\n\nagent,chart,count\na,ann,3\n" });
    for (const path of [file, west, report(crowd, "--ticks", 30)]) {
      await inspect(browser, path, async (inspector, page) => {
        for (const theme of ["light", "dark"]) {
          assert.equal(await inspector.style("html", "colorScheme"), theme);
          for (const tick of [4, 5, 18]) {
            await inspector.goTo(tick);
            const texts = JSON.parse(await page.evaluate(textColours));
            assert.ok(texts.length > 3 * 360 + 50);
            const faint = texts.filter(([, colour, behind]) => contrast(colour, behind) < 4.5);
            assert.deepEqual(faint.slice(0, 5), [], `${theme}, tick ${tick}`);
          }
          await page.click("#theme");
        }
      }, { hash: "#agent=nobody" });
    }
  });

  it("give each chart its own colours and its own key", () =>
    inspect(browser, file, async (inspector, page) => {
      assert.deepEqual(await inspector.table("#key .bar"), [
        ["Colours of guard:", "Patrol", "Search", "Asleep"],
        ["Colours of dog:", "Nap", "Bark"],
      ]);
      const colours = await page.withAll("#key .swatch", (all) => all.map((one) => getComputedStyle(one).background));
      assert.equal(new Set(colours).size, 5);
    }));

  for (const [form, length] of [["svg", 30], ["div", 600]]) {
    it(`fit a chart of ${length} states to the view, and enlarge it on request`, () =>
      inspect(browser, ringReport(length), async (inspector, page) => {
        const isInView = (selector) => page.withAll(selector, (states) => {
          const box = document.getElementById("chart").getBoundingClientRect();
          return states.map((state) => state.getBoundingClientRect()).every(({ top, right, bottom, left }) =>
            top >= box.top - 1 && bottom <= box.bottom + 1 && left >= box.left - 1 && right <= box.right + 1);
        });
        assert.equal(await page.count(`#chart > ${form}`), 1);
        assert.ok(await isInView("#chart .state"));
        await inspector.goTo(25);
        await page.click("#chart-size");
        assert.deepEqual([await isInView("#chart .state"), await isInView("#chart .innermost")], [false, true]);
        await page.click("#chart-size");
        assert.ok(await isInView("#chart .state"));
      }));
  }
});
