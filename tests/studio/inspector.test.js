// Tests the inspector's panels in the studio, while the world runs.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { inside, pauseAtStart, stepTo, watch } from "./shadow.js";
import { eventually, folder, launch, until, withStudio } from "./studio.js";

/** Runs in the page. `window.unanswered` counts the requests that the engine's worker has not answered yet. */
function countRequests() {
  const post = Worker.prototype.postMessage;
  window.unanswered = 0;
  Worker.prototype.postMessage = function (request) {
    if (String(request).includes('"method"')) {
      window.unanswered++;
      this.addEventListener("message", () => window.unanswered--, { once: true });
    }
    post.call(this, request);
  };
}

describe("the studio's inspector", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  const test = (name, options, use) =>
    it(name, () =>
      withStudio(browser, options, async (studio) => {
        await pauseAtStart(studio);
        const [why, history] = [inside(studio, ".inspector-why"), inside(studio, ".inspector-history")];
        await use({ studio, why, history, chart: inside(studio, ".chart-canvas") });
      }));

  test("explains the present, looks back, and rewinds", { files: watch }, async ({ studio, why, chart }) => {
    await why.waitForText("#now h2", "gus is in Patrol");
    await stepTo(studio, 4);
    await why.waitForText(".arrival", /^Came to Search from Patrol on tick 3 .*by guard.csv row 3, because alarm >= 3/);
    await why.waitForText(".when", "Now, tick 4");
    await why.click(".arrival button:has-text('row 3')");
    await studio.waitForText(".sheets-address", "A3");

    await why.click(".arrival button:has-text('tick 3')");
    await why.waitForText(".when", "Tick 3");
    await why.press("ArrowLeft");
    await why.waitForText("#now h2", "gus is in Patrol");
    await chart.waitForText(".innermost", "Patrol");
    await stepTo(studio, 5);
    await why.waitForText(".past-note > span", "Looking back at tick 2. The world is at tick 5.");
    await why.click("button:has-text('Back to now')");
    await why.waitForText(".when", "Now, tick 5");
    await chart.waitForText(".innermost", "Search");

    await why.press("Shift+ArrowLeft");
    await why.click("button:has-text('Rewind to here')");
    await studio.waitForText(".play-tick", "3");
    await why.waitForText(".when", "Now, tick 3");
    await stepTo(studio, 4);
    await why.waitForText(".when", "Now, tick 4");
  });

  const door = { "door.csv": "state,on,to\nShut,Push,Open\nOpen,Pull,Shut\n" };
  test("says that an event has come since its last tick", { files: door }, async ({ studio, why }) => {
    await why.waitForText("#now h2", "door is in Shut");
    await studio.click(".play-event button:has-text('Push')");
    await why.waitForText(".later", "Since this tick, you have made it go to Open. Step once to see why.");
    await stepTo(studio, 1);
    await why.waitForText("#now h2", "door is in Open");
  });

  const knocked = { "door.csv": `${door["door.csv"]}Shut,Knock,Open\n` };
  test("names the event that was ignored, until the state changes", { files: knocked }, async ({ studio, why }) => {
    const send = async (event) => {
      await studio.click(`.play-event button:has-text('${event}')`);
      await studio.waitForNotice(new RegExp(`Sent ${event}`));
    };
    await send("Pull");
    await stepTo(studio, 3);
    await why.waitForText(".when", "Now, tick 3");
    await why.waitForText(".cause-note", /^Ignored Pull from the game on tick 1, because no row/);
    await send("Push");
    await stepTo(studio, 4);
    await why.waitForText("#now h2", "door is in Open");
    assert.equal(await why.text(".cause-note"), "");
    for (const event of ["Pull", "Push", "Knock", "Pull"]) await send(event);
    await stepTo(studio, 5);
    await why.waitForText(".cause-note", /^Ignored Knock from the game on tick 5/);
  });

  const hunt = {
    "hen.csv": "state,on,do\nPeck,Caught,remove self\n",
    "fox.csv": "state,on,do\nHunt,after 2 ticks,send Caught to hen\n,after 8 ticks,remove chick\n",
    "world.csv": "agent,chart\nhen,hen\nchick,hen\nfox,fox\n",
  };
  test("says why an agent was removed", { files: hunt }, async ({ studio, why }) => {
    await eventually(() => studio.texts(".play-agent-name"), ["hen", "chick", "fox"]);
    await studio.click(".play-agent-name:has-text('hen')");
    await studio.waitForText(".play-followed h3", "hen");
    await stepTo(studio, 5);
    await why.waitForText(".cause-note", "It removed itself by hen.csv row 2, on Caught. The sender was fox.");
    await eventually(() => studio.texts(".play-agent-name"), ["chick", "fox"]);
    await studio.click(".play-agent-name:has-text('chick')");
    await studio.waitForText(".play-followed h3", "chick");
    await stepTo(studio, 10);
    await why.waitForText(".cause-note", "It was removed by fox.");
  });

  const agents = "agent,chart,count\ngus,guard\nrex,hound\npup,hound,2\n";
  const crowd = { ...watch, "world.csv": `${agents}variable,type,start\ngold,shared int,4\n` };
  test("on a server, shows every panel, and follows who is picked", { path: folder(crowd) },
    async ({ studio, history, chart }) => {
      await stepTo(studio, 9);
      await studio.click("#shell-tab-history");
      await history.waitForText(".when", "Now, tick 9");
      await eventually(() => history.texts(".lane-name"), ["gus", "rex", "pup#1", "pup#2"]);
      await history.waitForText("#population", /hound 3 agents in all/);
      await history.waitForText("#shared", /^gold ?4$/);
      await history.waitForText("#variables .reading", /^alarm.*1$/);
      await history.waitForText(".letter", /tick 3gusHelprex/);
      await history.waitForText("#times", /Asleep0.0%never/);
      await history.waitForText("#sheet .cause", /Bribe never came/);

      const colourOf = (swatch) => getComputedStyle(swatch).backgroundColor;
      await history.waitFor("#key .swatch");
      const listed = await studio.withFirst(".play-followed [style]", colourOf);
      assert.equal(await history.withFirst("#key .swatch", colourOf), listed);

      await history.click(".lane-name:has-text('rex')");
      await studio.waitForText(".play-followed", /^rex/);
      await chart.waitForText(".innermost", "Nap");
      await studio.click(".play-agent-name:has-text('gus')");
      await history.waitForText("#variables-name", "Variables of gus");

      await studio.click(".sheets-tab[data-name='hound.csv']");
      await studio.click("#sheets-B3");
      await studio.waitForFocus(".sheets-input");
      await studio.type("after 3 ticks\n");
      await studio.waitForNotice(/Applied to the running world/);
      await stepTo(studio, 11);
      await history.waitForText("#sheet-chart", /hound \(version 2\)/);
      await eventually(() => history.texts(".lane-name"), ["gus", "rex", "pup#1", "pup#2"]);
      await eventually(() => history.count("#population h3"), 1);
    });

  test("keeps the focus, the scrolling and the zoom while the world plays", { files: watch, prepare: countRequests },
    async ({ studio, history }) => {
      const present = async () => Number(/\d+/.exec(await history.text(".when")));
      const nextTrace = async () => {
        const tick = await present();
        await until(async () => (await present()) > tick);
      };
      await studio.click("#shell-tab-history");
      await studio.press("F8");
      await until(async () => (await present()) > 30);
      await history.click("#zoom-in");
      await history.focus("#sheet .number button");
      const place = () => history.withFirst("#history", (box) => {
        return [box.scrollTop, box.getRootNode().activeElement.closest("tr").cells[0].textContent];
      });
      const before = await place();
      await nextTrace();
      await nextTrace();
      assert.ok(before[0] > 0);
      assert.deepEqual([(await place())[1], await history.isDisabled("#zoom-out")], [before[1], false]);

      await studio.press("F8");
      await studio.waitForText(".play-toggle", "Play");
      await eventually(() => studio.evaluate(() => window.unanswered), 0); // A last step may still be under way.
      await eventually(async () => (await present()) === Number(await studio.text(".play-tick")), true);
      const paused = await place();
      await stepTo(studio, (await present()) + 1);
      await history.waitForText(".when", `Now, tick ${await studio.text(".play-tick")}`);
      assert.deepEqual(await place(), paused);
    });

  test("keeps a past tick after the engine has forgotten it", { files: watch }, async ({ studio, why }) => {
    await stepTo(studio, 4);
    await why.waitForText(".when", "Now, tick 4");
    await why.click(".arrival button:has-text('tick 3')");
    await why.waitForText(".when", "Tick 3");
    await studio.tab.select("[aria-label=Speed]", "100");
    await studio.press("F8");
    await until(async () => Number(await studio.text(".play-tick")) > 2500);
    await studio.press("F8");
    await why.waitForText("#why h3:first-child", "On tick 3, in order");
    await why.click("button:has-text('Back to now')");
    await eventually(async () => (await why.text(".when")) === `Now, tick ${await studio.text(".play-tick")}`, true);
  });
});
