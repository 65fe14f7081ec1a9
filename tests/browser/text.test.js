// Tests that the page shows every name from a sheet or a game as text, and never as markup.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report, stance, traceOf } from "./inspector.js";

const cell = (text) => `"${text.replaceAll('"', '""')}"`;

const AGENT = `<u id='x'>&amp;`;
const STATE = `<u>"A" & 'B'`;
const SPEECH = `</script><!-- <script>alert('&lt;')</script> <img src=x onerror=alert(1)> @SCRIPT@ 火`;

/** One agent, named after its file. A state's name can hold no slash. */
const world = {
  [`${AGENT}.csv`]: `state,on,do,to
Idle,after 2 ticks,${cell(`say "${SPEECH}"; send Ping`)},${cell(STATE)}
${cell(STATE)},Ping,,
`,
};

describe("markup and quotes", () => {
  let browser, file;
  before(async () => ([browser, file] = [await launch(), report(folder(world))]));
  after(() => browser.close());

  it("stay text in a sheet's names and speech", () =>
    inspect(browser, file, async (inspector, page) => {
      assert.equal(await inspector.text("#now h2"), `${AGENT} is in ${STATE}`);
      assert.equal(await inspector.text("#why q"), SPEECH);
      assert.equal(await inspector.text("#chart .innermost"), STATE);
      for (const place of ["#agent option", "#sheet-chart option", ".lane-name"]) {
        assert.equal(await inspector.text(place), AGENT);
      }
      assert.deepEqual(await inspector.table(".letter"), [["tick 2", AGENT, "Ping", "itself"]]);
      assert.deepEqual((await inspector.table("#sheet tbody tr"))[0], [
        `${AGENT}.csv row 2`, "Idle", "after 2 ticks", "", `say "${SPEECH}"; send Ping`, STATE, "1",
      ]);
      assert.equal(await page.count("u, img, main script"), 0);
    }));

  it("stay text in all that a game can name", () => {
    const trace = traceOf(file);
    const [chart, agent] = [trace.charts[0], trace.agents[0]];
    trace.title = agent.name = trace.names[agent.id] = chart.name = trace.mail[0][3] = SPEECH;
    trace.left_out = [SPEECH];
    chart.rows[0].if = "</svg><u>";
    chart.variables = [{ name: SPEECH, type: "options", options: [SPEECH] }];
    agent.values = [[0, 0]];
    const path = join(folder(), "game");
    writeFileSync(`${path}.json`, JSON.stringify(trace));
    stance("view", `${path}.json`);
    return inspect(browser, `${path}.html`, async (inspector, page) => {
      for (const place of ["#title", "#left-out", "#agent option", ".arrow"]) {
        assert.equal(await inspector.text(place), SPEECH);
      }
      assert.equal(await page.evaluate(() => document.title), `${SPEECH} · Stance inspector`);
      assert.deepEqual(await inspector.readings("#variables"), { [SPEECH]: SPEECH });
      assert.match(await inspector.text("#chart .taken"), /<\/svg><u>/);
      assert.equal(await page.count("u, img, main script"), 0);
    });
  });
});
