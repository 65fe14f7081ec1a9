// Tests the page with no server: its examples, opening files, downloads, stored work and links.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import {
  built, eventually, fileAddress, folder, isFirefox, launch, linkTo, root, serveStatic, stance, withStudio,
} from "./studio.js";
import {
  DOOR, download, downloadSheets, drop, STYLES, tabs, typeInto, unzipSync, workbook, zipSync,
} from "./worlds.js";

const ALERT = ".shell-notices [role=alert]";
const NOTE = ".shell-notices [role=status]";
const door = { files: { "door.csv": DOOR }, title: "door" };

/** All that happens in a run, and the hash of the world at its end. */
function outcome(path) {
  const output = stance("run", path, "--ticks", 120, "--hash");
  assert.match(output, /^[\da-f]{16}$/m);
  return output;
}

async function outcomeOfWorkbook(studio) {
  const { name, bytes } = await download(studio, () => studio.choose("share", "Download for Excel"));
  return outcome(join(folder({ [name]: bytes }), name));
}

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

describe("the examples", () => {
  it("all run from a subfolder of a web host, and pass their tests once downloaded", async (test) => {
    const { address, stop } = await serveStatic();
    test.after(stop);
    await withStudio(browser, { address }, async (studio) => {
      await studio.waitFor("[aria-label=Map] canvas");
      for (const title of ["Bees", "West World", "Hero", "Towers", "Duel", "Town"]) {
        await studio.choose("worlds", title);
        await studio.waitForText(".files-title", title);
        await studio.waitForText("[aria-label=Sheets]", /No problems/);
        assert.match(stance("test", folder(await downloadSheets(studio))), /tests? passed/);
      }
      await studio.waitFor("input[placeholder*='10,001 agents']");
      await studio.choose("worlds", "New world");
      await eventually(() => tabs(studio), ["character.csv"]);
      await studio.waitForText("[aria-label=Sheets]", /No problems/);
      assert.equal(await studio.text(ALERT), "");
    });
  });

  it("come with the licences of the bundled libraries", () => {
    const notices = readFileSync(join(built, "licences.txt"), "utf8");
    for (const name of ["preact", "fflate", "idb-keyval", "Graphviz", "musl"]) assert.ok(notices.includes(name), name);
  });
});

describe("opening files", () => {
  it("reads UTF-8 and UTF-16, with or without a mark", () => withStudio(browser, door, async (studio) => {
    const text = DOOR.replace("Push", "推");
    const little = (start) => Buffer.from(start + text, "utf16le");
    await drop(studio, {
      "a.csv": text, "b.csv": `\uFEFF${text}`, "c.csv": little("\uFEFF"), "d.csv": little("\uFEFF").swap16(),
      "e.csv": little(""), "f.tsv": text.replaceAll(",", "\t"), "~$a.csv": "a lock", "picture.png": "no sheet",
    });
    await eventually(() => tabs(studio), ["a.csv", "b.csv", "c.csv", "d.csv", "e.csv", "f.tsv"]);
    await studio.waitForNotice(/Opened a copy/); // The title comes after the tabs, and moves the Share button.
    for (const bytes of Object.values(await downloadSheets(studio))) {
      assert.equal(bytes.toString().replaceAll("\t", ","), `\uFEFF${text}`);
    }
  }));

  it("names what is wrong with a file, and keeps the open world", () => withStudio(browser, door, async (studio) => {
    const book = workbook([{ name: "door", rows: [["state", "to"]] }]);
    const bomb = Buffer.from(zipSync({ "a.xml": randomBytes(100_000) }));
    bomb.writeUInt32LE(80 << 20, bomb.lastIndexOf("PK\x01\x02") + 24); // This is the size that the part declares.
    const cases = [
      [{ "a.csv": DOOR, "latin.csv": Buffer.from("state,to\nCafé,", "latin1") }, /latin.csv is not text in UTF-8 or/],
      [{ "book.csv": book }, /book.csv looks like a workbook/],
      [{ "text.xlsx": DOOR }, /text.xlsx is not a workbook/],
      [{ "cut.xlsx": book.slice(0, 300) }, /cut.xlsx is cut short/],
      [{ "old.xls": "x" }, /old.xls cannot be read. Save it as .xlsx/],
      [{ "guard.md": "| state |" }, /guard.md cannot be read here/],
      [{ "huge.csv": 17 << 20 }, /huge.csv is too large.*16 MiB/],
      [{ "bomb.xlsx": bomb }, /Once unpacked, bomb.xlsx is too large/],
      [{ "door.csv": DOOR, "book.xlsx": book }, /Two sheets are named door/],
      [{ "picture.png": "x" }, /There is no sheet here/],
    ];
    for (const [files, message] of cases) {
      await drop(studio, files);
      await studio.waitForText(ALERT, message);
    }
    assert.deepEqual([await tabs(studio), await studio.text(".files-title")], [["door.csv"], "door"]);
  }));

  it("reads a workbook as the program does", () => withStudio(browser, door, async (studio) => {
    const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
    const rows = [
      ["variable", "start"], ["whole", number(2)], ["shown", number(2, STYLES.decimals)],
      ["share", number(0.25, STYLES.percent)], ["small", number("1E-7")], ["days", number(3, STYLES.withUnit)],
      ["sum", "<c><f>0.1*3</f><v>0.30000000000000004</v></c>"], ["flag", '<c t="b"><v>1</v></c>'], [],
      ["state", "on", "do", "to"], ["A", "tick", "shown += 0.5;_x000D_\nsum = max(sum, share)"],
      ["B", "", "whole += 1", "A"], ["A", "after 5 ticks", "", "B"],
    ];
    const sheets = [{ name: "cells", rows, merges: ["B11:B12"] }];
    const books = { "cells.xlsx": workbook(sheets), "west.xlsx": readFileSync(join(root, "examples/westworld.xlsx")) };
    for (const [name, bytes] of Object.entries(books)) {
      await drop(studio, { [name]: bytes });
      await studio.waitForText(".files-title", name.replace(".xlsx", ""));
      assert.equal(outcome(folder(await downloadSheets(studio))), outcome(folder({ [name]: bytes })));
    }
  }));

  it("lists the dates, failed formulas and hidden sheets of a workbook", () =>
    withStudio(browser, door, async (studio) => {
      const rows = [
        ["state", "to"], [`<c s="${STYLES.date}"><v>46026</v></c>`, `<c s="${STYLES.customDate}"><v>46026</v></c>`],
        ['<c t="e"><v>#SPILL!</v></c>', "<c><f>A1</f></c>"],
      ];
      await drop(studio, { "book.xlsx": workbook([{ name: "a", rows }, { name: "b", rows, state: "hidden" }]) });
      await studio.waitForText(".files-warnings li", new RegExp([
        "\\[a\\]:A2 was made a date", "B2 was made a date", "A3 shows the error #SPILL!", "B3 .*never calculated",
        "\\[b\\] is hidden",
      ].join(".*")));
      await eventually(async () => [await tabs(studio), await studio.text("#sheets-A2")], [["a.csv"], "2026-01-04"]);
    }));

  it("opens a picked or dropped folder with its tests", { skip: isFirefox && "its driver cannot pick a folder" },
    async (test) => {
      const { address, stop } = await serveStatic();
      test.after(stop);
      const files = (name) => ({ [name]: DOOR, "tests/t.csv": "at,do\n", "old/x.csv": DOOR, ".y.csv": DOOR });
      await withStudio(browser, door, async (studio, open) => {
        const chooser = studio.tab.waitForFileChooser();
        await studio.choose("worlds", "Open a folder");
        await (await chooser).accept([folder(files("picked.csv"))]);
        await eventually(() => tabs(studio), ["picked.csv", "tests/t.csv"]);
        const data = { items: [], files: [folder(files("dropped.csv"))], dragOperationsMask: 1 };
        for (const page of [await open(address + linkTo(door.files)), studio]) {
          await page.tab.bringToFront();
          await page.mouse.dragEnter({ x: 300, y: 300 }, data);
          await page.mouse.dragOver({ x: 300, y: 300 }, data);
          await page.waitFor(".files-drop");
          await page.mouse.drop({ x: 300, y: 300 }, data);
          await eventually(() => tabs(page), ["dropped.csv", "tests/t.csv"]);
        }
      });
    });
});

describe("a download", () => {
  const files = {
    "门.csv": 'variable;start\nx;0,25\n\n' +
      'state;on;do;to;note\n007;tick;"x += 1;\nsay ""<b>_x0041_ & é""";1E5;=1+1\n1E5\n',
    "tests/t.csv": "at,expect\n1,x > 1\n",
  };

  it("is the same world as a zip and as a workbook, whose cells are all text", () =>
    withStudio(browser, { files, title: "../a: world" }, async (studio) => {
      const zip = await download(studio, () => studio.choose("share", "Download as CSV"));
      assert.equal(zip.name, "a-world.zip");
      assert.equal(outcome(folder(await downloadSheets(studio))), outcome(folder(files)));
      assert.equal(await outcomeOfWorkbook(studio), outcome(folder(files)));
      const book = await download(studio, () => studio.choose("share", "Download for Excel"));
      await drop(studio, { "book.xlsx": book.bytes });
      await eventually(() => tabs(studio), ["门.csv"]);
      await studio.waitForText(".files-title", "book");
      assert.match((await downloadSheets(studio))["门.csv"].toString(), /\n007,.*\n.*<b>_x0041_ & é""",1E5,=1\+1\n/);
      await drop(studio, { [zip.name]: zip.bytes });
      await eventually(() => tabs(studio), Object.keys(files));
    }));

  it("has a name with no space, and shows the command that runs it with the page's rate and seed", () =>
    withStudio(browser, { ...door, title: "New world", rate: 30, seed: "7" }, async (studio) => {
      const zip = await download(studio, () => studio.choose("share", "Download as CSV"));
      assert.deepEqual([zip.name, Object.keys(unzipSync(zip.bytes))], ["New-world.zip", ["New-world/door.csv"]]);
      await studio.waitForText(NOTE, /^Unzip New-world.zip.* stance run New-world --rate 30 --seed 7$/);
      const book = await download(studio, () => studio.choose("share", "Download for Excel"));
      assert.equal(book.name, "New-world.xlsx");
      await studio.waitForText(NOTE, /stance run New-world.xlsx --rate 30 --seed 7$/);

      await studio.choose("worlds", "New world");
      await studio.waitForText(".play-followed h3", "character");
      await download(studio, () => studio.choose("share", "Download as CSV"));
      await studio.waitForNotice(/type: stance run New-world$/m);
    }));

  it("refuses a sheet whose name a worksheet cannot have", () =>
    withStudio(browser, { files: { [`${"a".repeat(32)}.csv`]: DOOR } }, async (studio) => {
      await studio.choose("share", "Download for Excel");
      await studio.waitForText(ALERT, /up to 31 characters/);
    }));
});

describe("edited work", () => {
  const stored = async (studio, text) => {
    await typeInto(studio, "B2", text);
    await studio.waitFor(".files-state[data-state=saved]");
  };

  it("survives closing the tab and opening other worlds, until it is deleted", () =>
    withStudio(browser, {}, async (first, open) => {
      await stored(first, "Wake");
      await first.tab.close();
      const studio = await open();
      await studio.waitForText("#sheets-B2", "Wake");
      await studio.choose("worlds", "Rename");
      await studio.waitForFocus(".files-field");
      await studio.type("Mine\n");
      await studio.choose("worlds", "A small world");
      await studio.waitForText("#sheets-B2", "after nap");
      await studio.evaluate((fragment) => (location.hash = fragment), linkTo(door.files, door));
      await studio.waitForText("#sheets-B2", "Push");
      await studio.choose("worlds", "Mine");
      await studio.waitForText("#sheets-B2", "Wake");
      await studio.choose("worlds", "All your worlds");
      await eventually(() => studio.texts(".files-worlds .clip"), ["door", "Mine"]);
      await studio.click(".files-worlds li:has-text('Mine') button:has-text('Delete')");
      await studio.click(".files-danger");
      await eventually(() => studio.texts(".files-worlds .clip"), ["door"]);
      await studio.waitForText("#sheets-B2", "after nap");
    }));

  it("is kept as a copy when two tabs edit one world", () => withStudio(browser, door, async (first, open) => {
    const second = await open();
    await stored(second, "Kick");
    await first.tab.bringToFront();
    await stored(first, "Knock");
    await first.waitForText(".files-banner", /Another tab has changed/);
    for (const [studio, title, text] of [[first, "door (copy)", "Knock"], [second, "door", "Kick"]]) {
      await studio.tab.bringToFront();
      await studio.reload();
      await studio.waitForText(".files-title, #sheets-B2", `${title} ${text}`);
    }
  }));

  it("stays in the list, with a warning, if the browser refuses to store it", () => {
    const prepare = () => (IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); });
    return withStudio(browser, { ...door, prepare }, async (studio) => {
      await typeInto(studio, "B2", "Kick");
      await studio.waitForText(".files-banner", /refuses to store your work/);
      await studio.choose("worlds", "New world");
      await eventually(() => tabs(studio), ["character.csv"]);
      await studio.choose("worlds", "door");
      await studio.waitForText("#sheets-B2", "Kick");
    });
  });
});

describe("a link", () => {
  it("carries the edited world and its rate, and its text stays text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    let address;
    await withStudio(browser, { ...door, title: markup, rate: 1.25, seed: "7" }, async (studio) => {
      await typeInto(studio, "A5", `# ${markup}`);
      await studio.choose("share", "Get a link");
      await studio.waitFor(".files-field");
      address = await studio.withFirst(".files-field", (field) => field.value);
    });
    await withStudio(browser, { address }, async (studio) => {
      await studio.waitForText(".files-title, #sheets-A5", `${markup} # ${markup}`);
      assert.deepEqual([await studio.count("img"), await studio.evaluate(() => location.href)], [0, fileAddress]);
      await studio.click("button:has-text('Rate')");
      await eventually(() => studio.withAll("[name=rate], [name=seed]", (all) => all.map((one) => one.value)),
        ["1.25", "7"]);
    });
  });

  it("opens as version 0.2 wrote it", () => {
    const stored = readFileSync(join(root, "tests/data/version-2/link.txt"), "utf8").trim();
    return withStudio(browser, { address: fileAddress + stored }, async (studio) => {
      await studio.waitForText(".files-title", "The gate");
      assert.deepEqual(await tabs(studio), ["door.csv"]);
      await studio.click("button:has-text('Rate')");
      await eventually(() => studio.withAll("[name=rate], [name=seed]", (all) => all.map((one) => one.value)),
        ["1.25", "7"]);
    });
  });

  it("gives a message if it is damaged or too large", () =>
    withStudio(browser, { address: fileAddress + linkTo(door.files).slice(0, -9) }, async (studio) => {
      await studio.waitForText(ALERT, /This link is damaged/);
      const noise = `# ${randomBytes(30_000).toString("base64")}`;
      const cases = [
        ["#world=%%", /damaged/], [linkTo({ "../up.csv": DOOR }), /damaged/], [linkTo({ "a.csv": 7 }), /damaged/],
        [linkTo(door.files, { rate: -1 }), /damaged/], [linkTo({ "a.csv": " ".repeat(20 << 20) }), /too large.*1 MiB/],
        [linkTo({ "a.csv": noise }), /too long: the limit is 32,000/],
      ];
      for (const [fragment, message] of cases) {
        await studio.click(".shell-notices button");
        await studio.waitForText(ALERT, "");
        await studio.evaluate((hash) => (location.hash = hash), fragment);
        await studio.waitForText(ALERT, message);
      }
      assert.equal(await studio.text(".files-title"), "Bees");
      await drop(studio, { "noise.csv": noise });
      await studio.waitForText(".files-title", "noise");
      await studio.choose("share", "Get a link");
      await studio.waitForText(ALERT, /too large for a link.*Download it instead/);
    }));
});
