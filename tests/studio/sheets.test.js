// Uses the spreadsheet editor with real keys and clicks.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, folder, isFirefox, launch, root, until, withStudio } from "./studio.js";

const GUARD = `# A guard
variable,start
health,10

state,on,if,do,to
Patrol,Noise,,"say ""Who, me?""",Search
Search,after 3s,,,Patrol
,Hit,health > 0,health -= 1,
`;
const files = { "guard.csv": GUARD, "world.csv": "agent,chart\ngus,guard\n", "tests/calm.csv": "at,expect\n1,true\n" };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Adds the actions that these tests share. */
function withSheets(options, use) {
  return withStudio(browser, options, (studio) => use(Object.assign(studio, {
    async keys(...names) {
      for (const name of names) await studio.press(name);
    },
    at: (address) => studio.waitForText(".sheets-address", address),
    /** Waits for the texts of cells, which are given by address. */
    async shows(cells) {
      for (const [address, text] of Object.entries(cells)) await studio.waitForText(`#sheets-${address}`, text);
    },
    typed: () => studio.withFirst(".sheets-input", (input) => input.value),
    async drag(from, to, down = 0) {
      const [start, end] = [await studio.boxOf(from), await studio.boxOf(to)];
      await studio.mouse.move(start.right - 4, start.y + start.height / 2);
      await studio.mouse.down();
      await studio.mouse.move(end.right - 4, end.y + end.height / 2 + down, { steps: 3 });
      await studio.mouse.up();
    },
  })));
}

const number = (row) => `.sheets-row[aria-rowindex="${row + 1}"] .sheets-number`;
const tab = (name) => `.sheets-tab[data-name="${name}"]`;

test("keys move the cursor, select and edit as in a spreadsheet", () => withSheets({ files }, async (studio) => {
  await studio.click("#sheets-A5");
  const moves = [
    ["ArrowRight", "B5"], ["Control+ArrowRight", "E5"], ["Control+ArrowDown", "E7"], ["Home", "A7"], ["End", "E7"],
    ["Control+End", "E8"], ["PageUp", "E1"], ["Control+Home", "A1"], ["Enter", "A2"], ["Tab", "B2"], ["Enter", "A3"],
  ];
  for (const [key, address] of moves) {
    await studio.press(key);
    await studio.at(address);
  }
  await studio.keys("ArrowRight", "2", "5", "ArrowUp", "ArrowDown", "F2", "ArrowLeft", "0", "Enter");
  await studio.shows({ B3: "205" });
  await studio.keys("ArrowUp", "9", "Escape");
  await studio.click("#sheets-D8", { count: 2 });
  await studio.keys("Alt+Enter", "x", "Enter");
  await studio.shows({ B3: "205", D8: "health -= 1 ↵ x" });

  await studio.drag("#sheets-B6", "#sheets-D7");
  await studio.keys("Shift+ArrowRight", "Delete");
  await studio.shows({ A6: "Patrol", B6: "", E7: "", B8: "Hit" });
  await studio.keys("Control+z", "Control+z");
  await studio.shows({ B6: "Noise", E7: "Patrol", D8: "health -= 1" });
  await studio.press("Control+y");
  await studio.shows({ D8: "health -= 1 ↵ x" });

  await studio.click(".sheets-bar-text");
  await studio.keys("Control+a", "y", "Enter");
  await studio.shows({ D8: "y" });
  await studio.at("D9");
  await studio.keys("Escape", "Tab");
  await eventually(() => studio.count(".sheets-input:focus"), 0);
}));

test("problems follow each key, and lead to their cells", () => withSheets({ files }, async (studio) => {
  await studio.click("#sheets-E6");
  await studio.type("Nowhere");
  await studio.waitForText(".sheets-message", /^error guard\.csv:E6 .*Nowhere/);
  await eventually(() => studio.withAll("#sheets-E6[data-problem=error]", ([cell]) => cell?.title), /Nowhere/);
  await studio.press("Escape");
  await studio.waitFor(".sheets-fine");

  await studio.type("Nowhere\n");
  await studio.waitFor(`${tab("guard.csv")} [data-problem=error]`);
  await studio.click(tab("world.csv"));
  await studio.click(".sheets-total");
  await studio.click(".sheets-problems .sheets-problem");
  await studio.at("E6");
  await studio.type("Search\n");
  await studio.waitFor(".sheets-fine");
}));

test("names complete by the role of the column", () => withSheets({ files }, async (studio) => {
  const offers = (names) => eventually(() => studio.texts(".sheets-suggestions b"), names);
  await studio.click("#sheets-B9");
  await studio.type("n");
  await offers(["Noise"]);
  await studio.keys("Tab", "Tab");
  await studio.type("not hea");
  await offers(["health"]);
  await studio.click(".sheets-suggestions b");
  await studio.type(" > 1 and in(p");
  await offers(["Patrol"]);
  await studio.keys("Tab", ")", "Tab");
  await studio.type("send h");
  await offers(["Hit"]);
  await studio.keys("Tab", "Tab", "s");
  await offers(["Search", "stay"]);
  await studio.keys("ArrowDown", "Enter", "Enter");
  await studio.shows({ B9: "Noise", C9: "not health > 1 and in(Patrol)", D9: "send Hit", E9: "stay" });
  await studio.keys("ArrowLeft", "P", "a", "t", "Enter");
  await studio.shows({ A10: "Pat" });
}));

test("an input method composes in a cell", { skip: isFirefox }, () => withSheets({ files }, async (studio) => {
  const session = await studio.tab.createCDPSession();
  await studio.click("#sheets-A9");
  for (const text of ["x", "xun"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await studio.at("A9");
  await session.send("Input.insertText", { text: "巡逻" });
  await studio.press("Enter");
  await studio.shows({ A9: "巡逻" });
}));

test("cells go through the clipboard with their quotes and line breaks", () => withSheets({ files }, async (studio) => {
  // A plain text box stands in for the other program.
  await studio.evaluate(() => {
    const other = Object.assign(document.createElement("textarea"), { id: "other" });
    other.value = 'say "a, b"\t"one\n""two"""\n=1+1\t-5\n';
    other.style = "position: fixed; right: 0; bottom: 0; z-index: 99";
    document.body.append(other);
  });
  await studio.click("#other");
  await studio.keys("Control+a", "Control+x");
  await studio.click("#sheets-B10");
  await studio.press("Control+v");
  await studio.shows({ B10: 'say "a, b"', C10: 'one ↵ "two"', B11: "=1+1", C11: "-5" });
  await studio.press("Control+x");
  await studio.shows({ B10: "", C11: "" });
  await studio.click("#other");
  await studio.press("Control+v");
  await eventually(() => studio.withFirst("#other", (box) => box.value), 'say "a, b"\t"one\n""two"""\n =1+1\t-5');
  await studio.click("#sheets-A12");
  await studio.press("Control+v");
  await studio.shows({ B12: 'one ↵ "two"', A13: "=1+1" });
  assert.equal(await studio.withFirst("#sheets-A13", (cell) => cell.textContent), "=1+1");
}));

test("rows and columns are inserted, moved, deleted and sized", () => withSheets({ files }, async (studio) => {
  await studio.click("#sheets-B7");
  await studio.keys("F9", "Alt+ArrowUp");
  await studio.shows({ A6: "Search", A7: "Patrol" });
  await studio.waitFor(`${number(6)} [data-set]`);
  await studio.click(`${number(6)} .sheets-breakpoint`);
  await studio.waitForNo(".sheets-breakpoint[data-set]");
  await studio.drag(number(8), number(6), -8);
  await studio.shows({ B6: "Hit", A7: "Search", A8: "Patrol" });
  await studio.press("Control+Shift+Enter");
  await studio.shows({ B6: "", B7: "Hit" });
  await studio.click('.sheets [aria-label="Delete row"]');
  await studio.shows({ B6: "Hit" });

  await studio.click("#sheets-B6", { button: "right" });
  await studio.click(".sheets-menu button:has-text('Insert column left')");
  await studio.waitForFocus(".sheets-input");
  await studio.type("kind\n");
  await studio.shows({ B5: "kind", C5: "on", C6: "Hit", B2: "start" });

  const width = () => studio.withFirst("#sheets-A1", (cell) => cell.offsetWidth);
  const fitted = await width();
  await studio.drag('[data-column="0"]', '[data-column="1"]');
  await until(async () => (await width()) > fitted + 40);
  await studio.click('[data-column="0"]', { count: 2 });
  await until(async () => (await width()) <= fitted);
}));

test("tabs are added, renamed and deleted, and undo restores them", () => withSheets({ files }, async (studio) => {
  const tabs = (names) => eventually(() => studio.texts(".sheets-tab"), names);
  await studio.click('[aria-label="Add a sheet"]');
  await studio.click(".sheets-menu button:has-text('New chart')");
  await studio.waitForFocus(".sheets-name");
  await studio.type("Guard\n");
  await studio.waitForText("body", /already a sheet called Guard/);
  await studio.press("Control+a");
  await studio.type("dog\n");
  await tabs(["guard", "world", "dog", "calm"]);
  await studio.shows({ A2: "Idle" });
  await studio.click(tab("dog.csv"), { count: 2 });
  await studio.waitForFocus(".sheets-name");
  await studio.type("cat\n");
  await tabs(["guard", "world", "cat", "calm"]);
  await studio.click(tab("cat.csv"), { button: "right" });
  await studio.waitForFocus(".sheets-menu button");
  await studio.keys("ArrowDown", "Enter");
  await tabs(["guard", "world", "calm"]);
  await studio.waitForFocus(".sheets-input");
  await studio.keys("Control+z", "Control+z");
  await tabs(["guard", "world", "dog", "calm"]);
  await studio.press("Alt+PageDown");
  await studio.shows({ B1: "expect" });
}));

test("a long sheet draws only the rows in view", () => {
  const rows = Array.from({ length: 5000 }, (_, index) => `N${index},${index}\n`).join("");
  return withSheets({ files: { "a.csv": `state,to\nIdle,\nconstant,value\n${rows}` } }, async (studio) => {
    await studio.click("#sheets-A1");
    await studio.press("Control+End");
    await studio.shows({ A5003: "N4999" });
    assert.ok((await studio.count(".sheets-row")) < 100);
  });
});

test("a save changes only the cell that was edited", () => {
  const markdown = "Prose.\r\n\r\n| state | on   |\r\n|-------|------|\r\n| Idle  | Bark |\r\n| Run   |      |\r\n";
  const path = folder({ "dog.md": markdown });
  return withSheets({ path }, async (studio) => {
    await studio.click("#sheets-B5");
    await studio.keys("x", "Escape", "ArrowDown");
    await studio.type("a|b");
    await studio.press("Control+s");
    const expected = markdown.replace("|      |", "| a\\|b |");
    await eventually(() => readFileSync(join(path, "dog.md"), "utf8"), expected);
  });
});

test("the running world gets a cell only when it is committed, and its fired row is marked", () => {
  const sheet = "state,on,to\nIdle,Go,Run\nRun,Stop,Idle\n";
  return withSheets({ files: { "dog.csv": sheet } }, async (studio) => {
    const tick = async () => Number(/tick (\d+)/.exec(await studio.text("body"))?.[1] ?? 0);
    await studio.waitFor(".play-followed");
    await studio.click("#sheets-C2");
    await studio.type("Idle");
    await studio.waitFor("#sheets-A3[data-problem=warning]");
    const typedAt = await tick();
    await until(async () => (await tick()) > typedAt + 20);
    assert.doesNotMatch(await studio.text("body"), /Applied/);
    await studio.keys("Escape", "ArrowLeft");
    await studio.type("Bark\n");
    await studio.click(".play-event button:has-text('Bark')");
    await studio.waitForText("[data-fired] .sheets-cell", /^Idle Bark Run\s*$/);
  });
});

test("a worksheet is read-only, and says where to edit it", () => {
  const path = folder();
  copyFileSync(join(root, "examples/westworld.xlsx"), join(path, "west.xlsx"));
  return withSheets({ path }, async (studio) => {
    await studio.waitForText(".sheets-read-only", /Edit west\.xlsx in Excel/);
    await studio.click("#sheets-A3");
    await studio.at("A3");
    const texts = await studio.texts(".sheets-cell");
    await studio.keys("x", "Delete", "Control+Delete");
    assert.equal(await studio.typed(), "");
    assert.deepEqual(await studio.texts(".sheets-cell"), texts);
  });
});
