// Tests the page's layout, its themes, and the keys of its frame.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { eventually, launch, until, withStudio } from "./studio.js";
import { DOOR } from "./worlds.js";

const door = { files: { "door.csv": DOOR } };

const scheme = (studio) => studio.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
const widthOf = (studio, label) => studio.withFirst(`[aria-label=${label}]`, (pane) => pane.offsetWidth);
const focused = (studio) => studio.evaluate(() => document.activeElement.textContent);

/** Runs in the page. Returns each text of the frame whose contrast, as WCAG 2 defines it, is below 4.5 to 1. */
function faintTexts(elements) {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const luminance = (layers) => {
    for (const fillStyle of layers) Object.assign(context, { fillStyle }).fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...context.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (element) =>
    (element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : []);
  const texts = elements.filter((element) => [...element.childNodes].some((node) => node.data?.trim()));
  if (texts.length < 10) throw new Error("there is too little text");
  return texts.filter((element) => {
    const ratio = luminance([...behind(element), getComputedStyle(element).color]) / luminance(behind(element));
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((element) => element.textContent);
}

describe("the page's frame", () => {
  let browser;
  before(async () => (browser = await launch({ isDark: true })));
  after(() => browser.close());

  it("has the system's theme until it is switched, and readable text in both", () =>
    withStudio(browser, door, async (studio) => {
      for (const theme of ["dark", "light"]) {
        await eventually(() => scheme(studio), theme);
        for (const [opener, popup] of [["#files-worlds", "[role=menu]"], ["#shell-help", "dialog"]]) {
          await studio.click(opener);
          await studio.waitFor(`${popup}:focus-within`);
          assert.deepEqual(await studio.withAll(":is(.shell-bar-files, .shell-tabs, dialog) *", faintTexts), []);
          await studio.press("Escape");
          await studio.waitForNo(popup);
        }
        await studio.click("#shell-theme");
        await studio.reload();
      }
      await eventually(() => scheme(studio), "dark");
    }));

  it("fits from 800 pixels up, with the map in a tab where there is no room beside the chart", () =>
    withStudio(browser, {}, async (studio) => {
      for (const [width, height, panes] of [[1600, 900, 5], [1280, 720, 5], [1100, 700, 4], [800, 600, 4]]) {
        await studio.tab.setViewport({ width, height });
        await eventually(() => studio.evaluate(() => [innerWidth, innerHeight]), [width, height]);
        await eventually(() => studio.count(".shell-pane"), panes);
        await studio.boxOf("[aria-label=Chart]");
        const boxes = await studio.withAll(".shell-pane, .shell-bar :is(button, select, input)", (all) =>
          all.map((element) => element.getBoundingClientRect().toJSON()));
        const overlap = (a, b) => a !== b && Math.min(a.right, b.right) > Math.max(a.left, b.left) + 1 &&
          Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 1;
        const isMisplaced = (box) => box.right > width || box.bottom > height || boxes.some((one) => overlap(box, one));
        assert.deepEqual(boxes.filter(isMisplaced), [], `at ${width} pixels`);
        assert.ok(await widthOf(studio, "Sheets") > await widthOf(studio, "Chart"));
      }
      await studio.click("#shell-tab-map");
      await studio.waitFor("[aria-labelledby=shell-tab-map] canvas");
    }));

  it("resizes its panes by pointer and by keys, and remembers their sizes", () =>
    withStudio(browser, door, async (studio) => {
      const divider = "[aria-label='Width of the sheets']";
      const usual = await widthOf(studio, "Sheets");
      const { x, y } = await studio.boxOf(divider);
      await studio.mouse.move(x + 4, y + 100);
      await studio.mouse.down();
      await studio.mouse.move(x - 196, y + 100, { steps: 3 });
      await studio.mouse.up();
      await eventually(async () => Math.abs(usual - 200 - (await widthOf(studio, "Sheets"))) < 4, true);
      await studio.focus(divider);
      await studio.press("End");
      await studio.press("ArrowLeft");
      await studio.waitFor(`${divider}[aria-valuenow='82']`);
      await studio.reload();
      await until(async () => (await widthOf(studio, "Sheets")) > 1000);
      await studio.focus(divider);
      await studio.press("Enter");
      await eventually(() => widthOf(studio, "Sheets"), usual);
    }));

  it("works its menus, panes, tabs and help by keyboard", () => withStudio(browser, door, async (studio) => {
    await studio.focus("#files-worlds");
    for (const [key, text] of [["Enter", /^New world/], ["ArrowDown", /^Open files/], ["Escape", /^test$/]]) {
      await studio.press(key);
      await eventually(() => focused(studio), text);
    }
    for (const label of ["Sheets", "Chart", "Agents", "Details"]) {
      await studio.press("F6");
      await eventually(() => studio.evaluate(() => document.activeElement.closest(".shell-pane")?.ariaLabel), label);
    }
    await studio.press("Tab");
    await studio.press("ArrowLeft");
    await studio.waitFor("[role=tabpanel][aria-labelledby=shell-tab-tests]");
    await studio.press("F1");
    await studio.waitForText("dialog", /F8\s*Play or pause/);
    await studio.waitFor("dialog:focus-within");
    await studio.press("Enter");
    await studio.waitForNo("dialog");
    await eventually(() => focused(studio), "Tests");
  }));
});
