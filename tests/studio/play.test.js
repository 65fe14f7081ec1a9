// Plays worlds in the page and on a folder: the controls, live edits, the agents, the map, breakpoints and tests.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BADGE, control, FOLLOWED, NOTICE, STATES, variable, withPlayer } from "./player.js";
import { eventually, folder, launch, serveFolder, until } from "./studio.js";

const files = {
  "guard.csv": `state,on,if,do,to
Patrol,tick,,steps += 1,
,Noise,,,Search
,Hit,,hp -= value.amount; armed = value.burns,
,Heal,,hp += value,
Search,Calm,,,Patrol

variable,type,start
steps,int,
hp,int,10
luck,int,"random(1, 1000000)"
armed,bool,
mood,"calm, wild",
friend,agent,
`,
  "world.csv": `agent,chart,count
gus,guard,
watch,guard,2

variable,type
alarms,shared int

event,type
Noise,
Calm,
Heal,int
Hit,"amount: int, burns: bool"
`,
};

const DOTS = {
  "dot.csv": `variable,type\nx,float\ny,float\n\nstate,on,do,to\nIdle,Wake,,Busy\nBusy,Fly,x = 1e38 * 10,\n
agent,chart,x,y\nwest,dot,0,50\nmiddle,dot,50,50\neast,dot,100,50\n`,
};

const event = (name) => `.play-event:has-text('${name}')`;
const listed = (studio) => studio.texts(".play-agent-name");

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());
const play = (name, options, use) => test(name, () => withPlayer(browser, options, use));

for (const [way, options] of [["in the page", { files }], ["on a folder", { path: folder(files) }]]) {
  play(`a world plays, steps and rewinds ${way}`, options, async (studio) => {
    await studio.waitForText(FOLLOWED, "gus");
    await studio.reset();
    await studio.click(control("Step"));
    await studio.click("#sheets-A2");
    for (const key of ["Control+.", "Control+."]) await studio.press(key);
    await studio.waitForValue(variable("steps"), "3");
    await studio.press("Control+,");
    await studio.waitForValue(variable("steps"), "2");
    await studio.waitForText("#sheets-A2", "Patrol");
    await studio.press("F8");
    await studio.waitForMoreTicks();
    await studio.focus(".play-slider");
    await studio.press("Home");
    await studio.waitForValue(variable("steps"), "0");
    await studio.waitForText(".play-toggle", "Play");
    await studio.press("ArrowRight");
    await studio.waitForTick(1);
    await studio.click(".play-slider");
    await until(async () => (await studio.tick()) > 1);
    await studio.press("Shift+F8");
    await studio.waitForTick(0);
  });
}

play("the seed and the rate restart the world", { files }, async (studio) => {
  await studio.reset();
  const luck = await studio.valueOf(variable("luck"));
  await studio.click(".play-settings button");
  await studio.fill("[name=seed]", "77");
  await until(async () => ![luck, undefined].includes(await studio.valueOf(variable("luck"))));
  await studio.click(".play-settings button");
  await studio.fill("[name=rate]", "2");
  await studio.waitFor(".play-settings [title='Rate 2, seed 77']");
  await studio.waitFor(FOLLOWED);
  await studio.click(control("Step"));
  await studio.waitForText(".play-clock", "0.5s tick 1");
});

play("an edit applies to the running world, and errors leave the last good version", { files }, async (studio) => {
  await studio.reset();
  await studio.click(control("Step"));
  await studio.edit("D2", "steps += 100");
  await studio.waitForText(NOTICE, /Applied to the running world/);
  await studio.click(control("Step"));
  await studio.waitForValue(variable("steps"), "101");
  await studio.edit("D2", "steps += nonsense");
  await studio.waitForText(BADGE, /last good version/);
  await studio.click(control("Step"));
  await studio.waitForValue(variable("steps"), "201");
  await studio.edit("D2", "steps += 5");
  await studio.waitForNo(BADGE);
});

const BROKEN = { "a.csv": "state,on,to\nIdle,Go,Nowhere\nBusy,,\n" };
play("a world with errors starts when they are mended", { files: BROKEN, isBroken: true }, async (studio) => {
  await studio.waitForText(BADGE, "Mend the errors to start");
  await studio.edit("C2", "Busy");
  await studio.waitForText(STATES, "Idle");
  await studio.waitForMoreTicks();
});

play("variables of each type can be set, and typing survives while the world plays", { files }, async (studio) => {
  await studio.click(variable("steps"));
  await studio.type("-50");
  await studio.waitForMoreTicks();
  await studio.type("000 * 2");
  await eventually(() => studio.valueOf(variable("steps")), "-50000 * 2");
  await studio.press("Enter");
  await studio.waitForValue(variable("steps"), /^-9\d{4}$/);
  await studio.fill(variable("hp"), "plenty");
  await studio.waitForText(".play-variables .play-error", /plenty/);
  await studio.press("Escape");
  await studio.waitForValue(variable("hp"), "10");
  await studio.click(variable("armed"));
  await studio.select(variable("mood"), "wild");
  await studio.fill(variable("friend"), "watch#2");
  await studio.click(variable("alarms"));
  await studio.type("3 + 4"); // Leaving the field sets it, as Enter does.

  // Another agent's values are shown in between, so that those read below come from the engine.
  await studio.click("[role=option]:has-text('watch#1')");
  await studio.waitForValue(variable("mood"), "calm");
  await studio.click("[role=option]:has-text('gus')");
  for (const [name, value] of [["mood", "wild"], ["friend", "watch#2"], ["alarms", "7"]]) {
    await studio.waitForValue(variable(name), value);
  }
  await eventually(() => studio.count(`${variable("armed")}:checked`), 1);
});

play("events are sent with a value, with fields and to a group", { files }, async (studio) => {
  await studio.fill(`${event("Heal")} input`, "5");
  await studio.waitForValue(variable("hp"), "15");
  await studio.click(`${event("Hit")} [type=checkbox]`);
  await studio.fill(`${event("Hit")} input`, "3");
  await studio.waitForValue(variable("hp"), "12");
  await studio.waitFor(`${variable("armed")}:checked`);
  await studio.click(".play-events > button");
  await studio.click("[name=to]");
  await studio.type("watch");
  await studio.fill("[name=event]", "Noise");
  await studio.waitForText(".play-agent-list .play-state", "Patrol Search Search");
  await studio.fill("[name=to]", "nobody");
  await studio.waitForText(".play-details .play-error", /nobody/);
});

const CROWD = {
  "ant.csv": "state,on,do\nIdle,tick,n += 1\n\nvariable,start\nn,0\n\nagent,chart,count\nant,ant,1000000\nqueen,ant,\n",
};

// No computer runs a million agents at this rate.
play("a crowd plays slower, and is paged and searched", { files: CROWD, rate: 10_000 }, async (studio) => {
  await studio.waitForText(BADGE, /^Slow world/);
  await studio.pause();
  await studio.click(".play-pager button:has-text('Next')");
  await eventually(async () => (await listed(studio))[0], "ant#101");
  await studio.click(".play-agent-list input");
  await studio.type("quee");
  await eventually(() => listed(studio), ["queen"]);
  await studio.press("Enter");
  await studio.waitForText(FOLLOWED, "queen");
  await studio.type("r");
  await studio.waitForText(".play-agent-list > p", /^No agent/);
});

play("the map counts states, and follows by click and by key", { files: DOTS }, async (studio) => {
  await studio.waitForText(".play-legend li", "Idle3");
  await studio.click(".play-map canvas");
  await studio.waitForText(FOLLOWED, "middle");
  await studio.press("ArrowRight");
  await studio.waitForText(FOLLOWED, "east");
  await studio.click(`${event("Wake")} button`);
  await studio.waitForText(".play-legend li", "Idle2 Busy1");
  await studio.click(`${event("Fly")} button`);
  await studio.waitForText(".play-legend .play-error", "1 agent with no finite position");

  // A drag brings `west`, which is near the left edge, to the middle.
  await studio.click(".play-map-buttons button:has-text('Fit')");
  const { x, y, width, height } = await studio.boxOf(".play-map canvas");
  await studio.mouse.move(x + 14 + (width - 28) * 0.028, y + height / 2);
  await studio.mouse.down();
  await studio.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await studio.mouse.up();
  await studio.waitForText(FOLLOWED, "east");
  await studio.click(".play-map canvas");
  await studio.waitForText(FOLLOWED, "west");
});

const TIMERS = {
  "a.csv": `state,on,do,to\nWait,after (delay) ticks,,Go\nGo,tick,n += 1,\n,after 30 ticks,,Wait\n
variable,start\nn,0\ndelay,0\n\nagent,chart,delay\nslow,a,20\nfast,a,10\n`,
};

play("breakpoints on a state and on a condition pause the world", { files: TIMERS }, async (studio) => {
  await studio.reset();
  await studio.breakAt("a state is entered", "Go");
  await studio.click(".play-add-breakpoint button");
  await studio.press("F8");
  await studio.waitForText(BADGE, /fast entered Go/);
  assert.equal(await studio.tick(), 10);
  await studio.waitForText(FOLLOWED, "fast");
  await studio.waitForText(".sheets-address", "A2");
  await studio.click(".play-hit [type=checkbox]");

  await studio.breakAt("a condition comes true");
  await studio.fill("[name=condition]", "slow.nonsense > 1");
  await studio.waitForText(".play-list .play-error", /nonsense/);
  await studio.click(".play-list li:has-text('nonsense') .play-remove");
  await studio.fill("[name=condition]", "slow.n == 5");
  await studio.press("Shift+F8");
  await studio.waitForTick(0);
  await studio.waitFor(FOLLOWED);
  await studio.press("F8");
  await studio.waitForText(".play-hit code", "slow.n == 5");
  assert.equal(await studio.tick(), 25);
  await eventually(() => studio.count(".play-list li"), 2);
});

play("an event that reaches a breakpoint keeps a playing world paused there", { files }, async (studio) => {
  await studio.breakAt("a state is entered", "Search");
  await studio.click(".play-add-breakpoint button");
  await studio.click(`${event("Noise")} button`);
  await studio.waitForText(".play-agent-list .play-state", "Search Patrol Patrol");
  await studio.waitForText(BADGE, /gus entered Search/);
  await studio.waitForText(".play-toggle", "Play");
});

play("a breakpoint for one agent stays with its row", { files: TIMERS }, async (studio) => {
  await studio.reset();
  await studio.click("#sheets-B4");
  await studio.breakAt("a row fires");
  await studio.select("[name=agent]", "for slow");
  await studio.click(".play-add-breakpoint > button");
  await studio.click("#sheets-B2");
  await studio.press("Control+Enter");
  await studio.waitForText(".play-list li", "a.csv row 5 fires for slow");
  await studio.press("F8");
  await studio.waitForText(BADGE, /Row 5 of a.csv fired for slow/);
  assert.equal(await studio.tick(), 50);
  await studio.waitForText(".sheets-address", "A5");
  await studio.press("Control+Delete");
  await studio.waitForNo(".play-list li");
});

play("a run is saved as a test, which fails after an edit", { files }, async (studio) => {
  await studio.fill(`${event("Heal")} input`, "5");
  await studio.waitForValue(variable("hp"), "15");
  await studio.click("#shell-tab-tests");
  await studio.fill("[name=test]", "healing");
  await studio.waitForText(".play-summary", "1 test passed.");
  await studio.waitForText(".play-unfired", /guard.csv row 3 Noise/);
  await studio.fill("[name=test]", "healing");
  await studio.waitForText(".play-tests > .play-error", /already/);
  await studio.edit("D5", "hp += 1");
  await studio.click(".play-run-tests");
  await studio.waitForText(".play-summary", "1 of 1 test failed.");
  await studio.click(".play-failure .play-link");
  await studio.waitFor(".sheets-tab[data-name='tests/healing.csv'][aria-selected=true]");
});

const TALKER = { "a.csv": 'state,on,do,to\nIdle,Noise,say "Who is there?",Wary\nWary,Calm,say "Nobody.",Idle\n' };
play("what an agent says stays in view, until a restart", { files: TALKER }, async (studio) => {
  for (const name of ["Noise", "Calm"]) await studio.click(`${event(name)} button`);
  await eventually(() => studio.texts(".play-said q"), ["Who is there?", "Nobody."]);
  await studio.click(control("Restart"));
  await eventually(() => studio.texts(".play-said q"), []);
});

play("renaming the followed agent's sheet restarts the world", { files: TALKER }, async (studio) => {
  await studio.evaluate(() => document.querySelector(".sheets-tab").focus());
  await studio.press("F2");
  await studio.type("guard");
  await studio.press("Enter");
  await studio.waitForText(FOLLOWED, "guard");
  await studio.waitForText(NOTICE, /restarted/);
  await studio.waitForMoreTicks();
});

const LATE_RULES = { "a.csv": `${"# A remark.\n".repeat(60)}state,on,to\nIdle,Noise,Idle\n` };
play("a world opens on its rules", { files: LATE_RULES }, async (studio) => {
  await studio.waitForText(".sheets-address", "A61");
  await studio.waitFor("#sheets-C62");
});

const STORM = { "a.csv": "state,on,do\nIdle,Storm,send Storm; send Storm\n" };
play("a world that runs away stops with a link to its cell, and restarts", { files: STORM }, async (studio) => {
  await studio.click(`${event("Storm")} button`);
  await studio.waitForText(".play-problem h3", "The world has halted");
  await studio.click(".play-problem .play-link");
  await studio.waitForText(".sheets-address", /2$/);
  await studio.click(".play-problem button:has-text('Restart')");
  await studio.waitForText(".play-toggle", "Pause");
  await studio.waitForMoreTicks();
});

/** Runs in the page. After `window.crash = true`, the next step is answered as by an engine that has crashed. */
function allowCrash() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (!window.crash || !String(request).includes('"method":"step"')) return post.call(this, request);
    window.crash = false;
    this.onmessage({ data: null });
  };
}

play("a lost engine is explained, and a restart follows again", { files, prepare: allowCrash }, async (studio) => {
  await studio.click("[role=option]:has-text('watch#2')");
  await studio.waitForText(FOLLOWED, "watch#2");
  await studio.evaluate(() => (window.crash = true));
  await studio.waitForText(".play-problem", /more memory/);
  await studio.click(".play-problem button:has-text('Restart')");
  await studio.waitForText(FOLLOWED, "watch#2");
  await studio.waitForMoreTicks();
});

test("the page says when the program has ended", async () => {
  const { address, stop } = await serveFolder(folder(files));
  await withPlayer(browser, { address, ignore: /ERR_|NetworkError/ }, async (studio) => {
    await studio.waitForMoreTicks();
    await stop();
    await studio.waitForText(BADGE, "The program does not answer");
    await studio.waitForText(".play-toggle", "Play");
  });
});
