// Tests that the page's address holds the agent, the tick and the theme.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, stance, traceOf } from "./inspector.js";
import { watchReport } from "./worlds.js";

describe("the address", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), watchReport()]));
  after(() => browser.close());
  const waitForHash = (page, hash) => page.tab.waitForFunction((wanted) => location.hash === wanted, {}, hash);
  const place = async (inspector) => [
    await inspector.text("#now h2"), await inspector.tick(), await inspector.style("html", "colorScheme"),
  ];

  it("follows the page, and brings it back after a reload", () =>
    inspect(browser, file, async (inspector, page) => {
      const entries = await page.evaluate(() => history.length);
      await inspector.pick("rex");
      await inspector.goTo(21);
      await waitForHash(page, "#agent=rex&tick=21");
      await page.click("#theme");
      await waitForHash(page, "#agent=rex&tick=21&theme=dark");
      assert.equal(await page.evaluate(() => history.length), entries);
      await page.tab.reload();
      assert.deepEqual(await place(inspector), ["rex is in Bark", 21, "dark"]);
      assert.ok(await page.isHidden("#address-note"));
    }));

  it("gets a note for each part that does not fit, and can be corrected by hand", () =>
    inspect(browser, file, async (inspector, page) => {
      assert.deepEqual(await place(inspector), ["gus is in Search", 99, "light"]);
      assert.match(await inspector.text("#address-note"), /agent '<u>'.*tick '500'.* 0 to 99.*theme 'pink'/);
      await page.evaluate(() => new Promise((done) => {
        addEventListener("hashchange", () => done());
        location.hash = "#agent=rex&tick=9";
      }));
      assert.deepEqual(await place(inspector), ["rex is in Nap", 9, "light"]);
      assert.ok(await page.isHidden("#address-note"));
    }, { hash: "#agent=%3Cu%3E&tick=500&theme=pink" }));

  it("tells apart two agents with the same odd name", () => {
    const trace = traceOf(file);
    for (const agent of trace.agents) agent.name = "a&b #1";
    const path = join(folder(), "game");
    writeFileSync(`${path}.json`, JSON.stringify(trace));
    stance("view", `${path}.json`);
    return inspect(browser, `${path}.html`, async (inspector, page) => {
      await page.press("ArrowDown");
      await waitForHash(page, `#agent=a%26b+%231&id=${trace.agents[1].id}&tick=5`);
      await page.tab.reload();
      assert.equal(await inspector.text("#now h2"), "a&b #1 is in Bark");
    });
  });
});
