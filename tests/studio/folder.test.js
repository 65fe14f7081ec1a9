// Tests the page on a folder that `stance studio` serves: saving, edits on disk, conflicts, and a lost server.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { eventually, folder, launch, root, serveFolder, withStudio } from "./studio.js";
import { DOOR, downloadSheets, tabs, typeInto } from "./worlds.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Serves a folder with door.csv, and gives `use` the page and the means to read and write that file. */
function withDoor(use, { content = DOOR, ...options } = {}) {
  const path = folder({ "door.csv": content });
  const file = join(path, "door.csv");
  const disk = { path, read: () => readFileSync(file, "utf8"), write: (text) => writeFileSync(file, text) };
  return withStudio(browser, { path, ...options }, (studio) => use(studio, disk));
}

const warnsOnLeaving = (studio) =>
  studio.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

describe("a folder", () => {
  it("is saved by Ctrl+S and by the button, with only the edited cell changed", () => {
    const content = '\uFEFFstate;on;to\r\n"Shut" ;Push; Open\r\nOpen;Pull;Shut';
    return withDoor(async (studio, disk) => {
      assert.equal(await warnsOnLeaving(studio), false);
      await typeInto(studio, "B2", "Kick");
      await studio.waitForText("#files-save", "Save 1 sheet");
      assert.deepEqual([await warnsOnLeaving(studio), disk.read()], [true, content]);
      await studio.click("#files-save");
      await studio.waitForText("#files-save", "Saved");
      assert.deepEqual([await warnsOnLeaving(studio), disk.read()], [false, content.replace("Push", "Kick")]);
      await studio.click("#sheets-B3");
      await studio.waitForFocus(".sheets-input");
      await studio.type("Slam");
      await studio.press("Control+s");
      await eventually(disk.read, content.replace("Push", "Kick").replace("Pull", "Slam"));
    }, { content });
  });

  it("is followed as its files are changed, added, damaged and deleted", () => withDoor(async (studio, disk) => {
    const book = join(disk.path, "west.xlsx");
    const all = ["door.csv", "west.xlsx[cook]", "west.xlsx[miner]", "west.xlsx[world]"];
    disk.write(DOOR.replace("Push", "Kick"));
    copyFileSync(join(root, "examples/westworld.xlsx"), book);
    await studio.waitForText("#sheets-B2", "Kick");
    await eventually(async () => (await tabs(studio)).sort(), all);
    writeFileSync(book, "PK half written");
    await studio.waitForText(".files-banner", /west.xlsx cannot be read/);
    assert.equal((await tabs(studio)).length, all.length);
    rmSync(book);
    await eventually(() => tabs(studio), ["door.csv"]);
    await eventually(async () => [await studio.text("#files-save"), await studio.count(".files-banner")], ["Saved", 0]);
  }));

  it("keeps unsaved edits through a reload, until they are discarded", () => withDoor(async (studio, disk) => {
    await typeInto(studio, "B2", "Kick");
    await studio.reload();
    await studio.waitForText("#files-save, #sheets-B2", "Save 1 sheet Kick");
    await studio.choose("worlds", "Discard");
    await studio.click("dialog .files-danger");
    await studio.waitForText("#files-save, #sheets-B2", "Saved Push");
    await studio.reload();
    await studio.waitForText("#files-save, #sheets-B2", "Saved Push");
    assert.equal(disk.read(), DOOR);
  }));

  it("keeps an edited sheet whose file is deleted, and writes it again", () => withDoor(async (studio, disk) => {
    await typeInto(studio, "B2", "Kick");
    rmSync(join(disk.path, "door.csv"));
    await studio.waitForNotice(/no longer on disk/);
    await studio.press("Control+s");
    await studio.waitForText("#files-save", "Saved");
    assert.equal(disk.read(), DOOR.replace("Push", "Kick"));
  }));

  it("says when its server has gone, and offers the unsaved edits", async () => {
    const { address, stop } = await serveFolder(folder({ "door.csv": DOOR }));
    await withStudio(browser, { address, ignore: /Failed to load resource/ }, async (studio) => {
      await typeInto(studio, "B2", "Kick");
      await stop();
      await studio.waitForText(".files-banner", /“stance studio” does not answer/);
      await studio.press("Control+s");
      await studio.waitForNotice(/door.csv was not saved/);
      const sheets = await downloadSheets(studio, () => studio.click(".files-banner button"));
      assert.equal(sheets["door.csv"].toString(), DOOR.replace("Push", "Kick"));
    });
  });
});

describe("a file that changes under unsaved edits", () => {
  const [mine, theirs] = [DOOR.replace("Push", "Kick"), DOOR.replace("Pull", "Slam")];

  async function conflict(studio, disk) {
    await typeInto(studio, "B2", "Kick");
    disk.write(theirs);
    await studio.waitForText("dialog", /door.csv has changed on disk.*Only in yours.*Kick.*Only on disk.*Slam/);
    await studio.waitFor("dialog:focus-within");
  }

  it("is loaded if the user takes it", () => withDoor(async (studio, disk) => {
    await conflict(studio, disk);
    await studio.click("dialog button:has-text('Take theirs')");
    await studio.waitForText("#files-save, #sheets-B2, #sheets-B3", "Saved Push Slam");
    assert.equal(disk.read(), theirs);
  }));

  it("is replaced by the next save if the user keeps their own", () => withDoor(async (studio, disk) => {
    await conflict(studio, disk);
    await studio.click("dialog button:has-text('Keep mine')");
    await studio.waitForNo("dialog");
    assert.equal(disk.read(), theirs);
    await studio.press("Control+s");
    await eventually(disk.read, mine);
  }));

  it("is asked about again after a stray Enter, a reload and a save", () => withDoor(async (studio, disk) => {
    await conflict(studio, disk);
    await studio.press("Enter");
    await studio.waitForText(".files-banner", /door.csv has changed on disk/);
    await studio.reload();
    await studio.waitFor("dialog:focus-within");
    await studio.press("Escape");
    await studio.waitForNo("dialog");
    await studio.press("Control+s");
    await studio.waitForText("dialog", /they replace the file now/);
    assert.equal(disk.read(), theirs);
    await studio.click("dialog button:has-text('Keep mine')");
    await eventually(disk.read, mine);
  }));
});

describe("a game with no files", () => {
  it("has a sentence in place of the grid, and nothing to save", () => {
    const prepare = () => {
      const send = fetch;
      const hello = { mode: "game", title: "Arena", hasFiles: false };
      window.fetch = async (url, options) =>
        (options.body.includes('"hello"') ? Response.json(hello) : send(url, options));
    };
    return withDoor(async (studio) => {
      await studio.waitForText("[aria-label=Sheets]", /This game has no sheets to show/);
      assert.deepEqual([await studio.text(".files-title"), await studio.count("#files-save")], ["Arena", 0]);
    }, { prepare });
  });
});
