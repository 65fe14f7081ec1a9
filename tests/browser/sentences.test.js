// Checks that `--why` and the page give the same explanation of the same run, tick by tick.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { folder, inspect, launch, report, root, stance } from "./inspector.js";

/** These sheets produce every kind of step that a run without C++ can have. */
const sheets = {
  "ann.csv": `state,on,if,do,to
A,tick,tiny > huge or third > 1 or (flag and chance(0.5)),,B
,tick,n > 99,"say ""This action is too long to be quoted in full: é火""",
,tick,n < 2,n += 2; n -= 1,
,tick,n > 0 and flag,,B
,enter,,send Late to bea after 3 ticks with 2; send Lost to none after 1 ticks,
,after 1 ticks,,raise Own,
,Own,,"say ""<b>{n}</b>""; wave(n, 1.5); send Ping to bea",
,Back,,,back
,Poke,sender == none,,stay
,Poke,,,C
,after 4 ticks,n > 0,,"B: 1, C: 1"
,after 2000 ticks,,,C
B,tick,,,"B: 0, C: 0"
,after 2 ticks,,,resume D
C,tick,,,"C: 0, B: 0"
,after 2 ticks,,,resume D
D/E,any,,,F
F
variable,start
n,0
tiny,0.00001
huge,100000000000000000000.0
third,0.33333334
flag,false
`,
  "bea.csv": `state,kind,on,to
P,parallel
P/Left,,Ping,Rest
P/Right,,Ping,End
Rest,,Poke,End
End,final
`,
  "world.csv": "agent,chart\nann,ann\nbea,bea\n\nat,agent,event\n2,ann,Back\n3,ann,Poke\n8,ann,Poke\n5,bea,Poke\n",
};

/** Returns the sentences in the output of --why for one tick, without the lines that only a terminal has. */
function terminalSentences(answer) {
  const summary = /^ {2}(Was in|Is in|With|Constants:|Under way:) /;
  const lines = answer.trimEnd().split("\n").slice(1).filter((line) => !summary.test(line));
  // A row's sentence follows a line that has its symbol, its cells and its location.
  const joined = lines.join("\n").replace(/^ {2}(.) .* {2}\((.*)\)\n {6}/gm, "  $1 $2: ");
  return joined.split("\n").map((line) => line.trim());
}

/** Runs in the page. Returns the sentences of the why panel, written in the same notation as `terminalSentences`. */
function pageSentences() {
  const textOf = (node) => {
    const quote = { CODE: "`", Q: '"' }[node.nodeName] ?? "";
    const isFollowedByTerm = node.className === "term" && node.nextElementSibling;
    return quote + node.textContent + quote + (isFollowedByTerm ? "," : "");
  };
  const steps = [...document.querySelectorAll("#why ol li")].map((item) => {
    const location = item.querySelector(".cell")?.textContent;
    const prefix = location ? `${item.querySelector(".mark").textContent} ${location}: ` : "";
    return prefix + [...item.querySelector(".words").childNodes].map(textOf).join("");
  });
  const paragraphs = [...document.querySelectorAll("#why > p, #now > p")].filter((p) => !p.querySelector("button"));
  // For an agent that has finished or was stopped, a terminal shows only the last notice.
  return [...steps, ...paragraphs.slice(-1).map((paragraph) => paragraph.textContent)];
}

describe("--why and the page", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());

  /** Compares both on every tick up to `last`. Returns all the sentences that were compared. */
  async function compare(world, agents, last, ...options) {
    const compared = [];
    const ticks = Array.from({ length: last + 1 }, (_, tick) => tick);
    await inspect(browser, report(world, "--ticks", last, ...options), async (inspector, page) => {
      for (const agent of agents) {
        const queries = ticks.flatMap((tick) => ["--why", `${agent}@${tick}`]);
        const answers = stance("run", world, "--format", "none", ...options, ...queries).split("\n\n");
        await inspector.pick(agent);
        for (const tick of ticks) {
          await inspector.goTo(tick);
          const expected = terminalSentences(answers[tick]);
          assert.deepEqual(await page.evaluate(pageSentences), expected, `${agent} on tick ${tick}`);
          compared.push(...expected);
        }
      }
    });
    return compared.join("\n");
  }

  it("agree on every kind of step", async () => {
    const compared = await compare(folder(sheets), ["ann", "bea"], 10, "--rate", 8);
    for (const words of [
      "was false. tiny = 1e-05, huge = 1e+20, third = 0.33333334", "…`, because", "n -= 1`, because", "is spent",
      "in 1 tick (0.13s)", "in 1,999 ticks", "Got its own event", "from the game", "from ann", 'Said "<b>1</b>"',
      "Called `wave(1, 1.5)`", "Stayed", "Picked from", "Resumed", "an event came", "nothing to go back to",
      "had no weight", "another region won", "Entered D/E", "Left A", "No row was due", "It has finished",
      "`flag` failed", "Set n to 3", "with the value 2, to arrive on tick 3", "sent on tick 0.", "was undeliverable",
      "Skipped the row",
    ]) {
      assert.ok(compared.includes(words), `no sentence has "${words}" in:\n${compared}`);
    }
  });

  it("agree on West World", () => compare(join(root, "examples/westworld"), ["bob", "elsa"], 30, "--rate", 1.25));
});
