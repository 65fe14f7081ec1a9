// Plays worlds in the page and on a folder: the controls, live edits, the agents, the map, breakpoints and tests.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BADGE, control, FOLLOWED, STATES, variable, withPlayer } from "./player.js";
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
  await studio.click(control("Step"));
  await studio.waitForTick(1);
  await studio.click(".play-settings button");
  await studio.fill("[name=rate]", "2");
  await studio.waitFor(".play-settings [title='Rate 2, seed 77']");
  await studio.waitForTick(0);
  await studio.waitFor(FOLLOWED);
  await studio.click(control("Step"));
  await studio.waitForText(".play-clock", "0.5s tick 1");
});

play("an edit applies to the running world, and errors leave the last good version", { files }, async (studio) => {
  await studio.reset();
  await studio.click(control("Step"));
  await studio.edit("D2", "steps += 100");
  await studio.waitForNotice(/Applied to the running world/);
  await studio.click(control("Step"));
  await studio.waitForValue(variable("steps"), "101");
  await studio.edit("D2", "steps += nonsense");
  await studio.waitForText(BADGE, /last good version/);
  await studio.click(control("Step"));
  await studio.waitForValue(variable("steps"), "201");
  await studio.edit("D2", "steps += 5");
  await studio.waitForNo("#sheets-D2[data-problem=error]");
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
  await studio.waitForFocus(variable("steps"));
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
  await studio.waitForFocus(variable("alarms"));
  await studio.type("3 + 4"); // Leaving the field sets it, as Enter does.

  // Another agent's values are shown in between, so that those read below come from the engine.
  await studio.click("[role=option]:has-text('watch#1')");
  await studio.waitForText(FOLLOWED, "watch#1");
  await studio.waitForValue(variable("mood"), "calm");
  await studio.click("[role=option]:has-text('gus')");
  await studio.waitForText(FOLLOWED, "gus");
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
  await studio.waitForFocus("[name=to]");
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
  await studio.search("quee", ["queen"]);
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
  await studio.waitForTick(10);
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
  await studio.waitForTick(25);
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
  await studio.waitForNotice(/Applied to the running world/);
  await studio.press("F8");
  await studio.waitForText(BADGE, /Row 5 of a.csv fired for slow/);
  await studio.waitForTick(50);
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

const FARM = {
  "hen.csv": "state,on,to\nPeck,after 100 ticks,Sleep\nSleep,,\n",
  "world.csv": "agent,chart,count,note\nhens,hen,FLOCK,\nrooster,hen,,\n\nconstant,value\nFLOCK,2\n",
};

play("a test that would not end as the run has is saved only on request", { files: FARM }, async (studio) => {
  await studio.reset();
  for (const tick of [1, 2]) {
    await studio.click(control("Step"));
    await studio.waitForTick(tick);
  }
  await studio.edit("B2", "after 1 ticks");
  await studio.waitForNotice(/Applied to the running world/);
  await studio.click("#shell-tab-tests");
  await studio.fill("[name=test]", "early");
  await studio.waitForText(".play-unsaved", /^Not saved.*You edited the sheets.*hens#1 would be in Sleep, not Peck\./);
  assert.equal(await studio.count(".sheets-tab"), 2);
  await studio.click(".play-unsaved button:has-text('Save it anyway')");
  await studio.waitForNotice(/early.csv, which repeats your inputs from tick 0/);
  await studio.waitForText(".play-summary", "1 test passed.");

  await studio.fill("[name=test]", "again");
  await studio.click(".play-unsaved button:has-text('Restart')");
  await studio.waitForNo(".play-unsaved");
  await studio.waitForMoreTicks();
  await studio.click(".play-save-test button");
  await studio.waitForNotice(/again.csv, which repeats this run and expects the world as it is now/);
  await studio.waitForText(".play-summary", "2 tests passed.");
});

play("a test's agents and variables are compared with the run's", { files }, async (studio) => {
  await studio.reset();
  await studio.click(control("Step"));
  await studio.waitForTick(1);
  await studio.edit("D2", "steps += 100; alarms = 4");
  await studio.waitForNotice(/Applied to the running world/);
  await studio.click("#shell-tab-tests");
  await studio.click(".play-save-test button");
  await studio.waitForText(".play-unsaved li", "alarms would be 4, not 0. gus.steps would be 100, not 1.");
  await studio.click(".play-unsaved button:has-text('Cancel')");
  await studio.click(".sheets-tab[data-name='world.csv']");
  await studio.edit("C3", "3");
  await studio.waitForText(BADGE, "The agents table has changed");
  await studio.click(".play-save-test button");
  await studio.waitForText(".play-unsaved ul", /4 agents would be left, not 3\./);
});

const CLOCK = { "a.csv": "state,on,to\nWait,after 0.05s,Go\nGo,,\n" };
play("a saved test keeps its rate when the page's rate changes", { files: CLOCK }, async (studio) => {
  await studio.waitForText(STATES, "Go");
  await studio.click("#shell-tab-tests");
  await studio.click(".play-save-test button");
  await studio.waitForText(".play-summary", "1 test passed.");
  await studio.click(".play-settings button");
  await studio.fill("[name=rate]", "600");
  await studio.waitFor(".play-settings [title^='Rate 600,']");
  await studio.edit("A5", "# This edit marks the last results as old.");
  await studio.waitForText(".play-summary", /have changed since/);
  await studio.click(".play-run-tests");
  await until(async () => !(await studio.text(".play-summary")).includes("have changed since"));
  assert.equal(await studio.text(".play-summary"), "1 test passed.");
});

play("an edit of the agents table asks for a restart until it is undone", { files: FARM }, async (studio) => {
  await studio.reset();
  await studio.click(".sheets-tab[data-name='world.csv']");
  await studio.edit("D3", "He is loud.");
  await studio.waitForNotice(/Applied to the running world/);
  assert.equal(await studio.count(BADGE), 0);
  await studio.edit("C3", "2");
  await studio.waitForNotice(/^Existing agents stay as they are until you restart\.$/m);
  await studio.waitForText(BADGE, "The agents table has changed");
  await studio.press("Control+z");
  await studio.waitForNotice(/Applied to the running world/);
  await studio.waitForNo(BADGE);

  await studio.edit("B6", "3");
  await studio.waitForText(BADGE, "The list of agents has changed");
  await studio.click(".play-restart");
  await eventually(() => listed(studio), ["hens#1", "hens#2", "hens#3", "rooster"]);
  await studio.waitForNo(`${BADGE}, .play-restart`);
});

play("a first agents table asks for a restart", { files: { "hen.csv": FARM["hen.csv"] } }, async (studio) => {
  for (const [address, text] of Object.entries({ A5: "agent", B5: "chart", A6: "hens", B6: "hen" })) {
    await studio.edit(address, text);
  }
  await studio.waitForText(BADGE, "The agents table has changed");
  await studio.click(".play-restart");
  await eventually(() => listed(studio), ["hens"]);
});

/** Runs in the page. Returns how many pixels have this colour, for each row of the map that has any. */
function rowWidths(canvas, colour) {
  const probe = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { fillStyle: colour });
  probe.fillRect(0, 0, 1, 1);
  const [wanted] = new Uint32Array(probe.getImageData(0, 0, 1, 1).data.buffer);
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const widths = new Array(canvas.height).fill(0);
  pixels.forEach((pixel, index) => pixel === wanted && widths[Math.floor(index / canvas.width)]++);
  return widths.filter(Boolean);
}

for (const count of [2, 410]) {
  const walker = (place) => `variable,type,start\nx,float,${place}\ny,float,${place}\n\nstate,on,to\nIdle,,\n`;
  const world = `agent,chart,count\nhens,hen,${count}\nfox,fox,\n`;
  const files = { "hen.csv": walker(0), "fox.csv": walker(50), "world.csv": world };
  play(`each chart has its own shape on a map of ${count + 1} agents`, { files }, async (studio) => {
    await studio.waitForText(".play-legend li", `foxIdle1 henIdle${count}`);
    const [fox, hen] = await studio.withAll(".play-legend path", (paths) => {
      return paths.map((path) => ({ shape: path.getAttribute("d"), colour: path.getAttribute("fill") }));
    });
    assert.notEqual(fox.shape, hen.shape);
    // A triangle is widest at its foot, and a circle in its middle.
    const isTriangle = async ({ colour }) => {
      const widths = await studio.withFirst(".play-map canvas", rowWidths, colour);
      return widths.length > 4 ? widths.at(-2) > widths[widths.length >> 1] : undefined;
    };
    await eventually(async () => [await isTriangle(fox), await isTriangle(hen)].sort(), [false, true]);
  });
}

const TALKER = { "a.csv": 'state,on,do,to\nIdle,Noise,say "Who is there?",Wary\nWary,Calm,say "Nobody.",Idle\n' };
play("what an agent says stays in view, until a restart", { files: TALKER }, async (studio) => {
  for (const name of ["Noise", "Calm"]) await studio.click(`${event(name)} button`);
  await eventually(() => studio.texts(".play-said q"), ["Who is there?", "Nobody."]);
  await studio.click(control("Restart"));
  await eventually(() => studio.texts(".play-said q"), []);
});

const MATCH = {
  "player.csv": "state,on,do\nIdle,Score,send Goal to judge\n",
  "judge.csv": 'state,on,do,to\nWatch,Goal,"say ""<b>You win</b>""",Over\nOver,,,\n',
  "world.csv": "agent,chart\nplayer,player\njudge,judge\n",
};

play("what another agent says is shown with its name", { files: MATCH }, async (studio) => {
  await studio.click(`${event("Score")} button`);
  await studio.waitForText(".play-said p", /judge <b>You win<\/b>$/);
  assert.equal(await studio.text(FOLLOWED), "player");
});

play("a breakpoint that follows another agent leaves a way back", { files: MATCH }, async (studio) => {
  await studio.breakAt("a state is entered", "Over");
  await studio.click(".play-add-breakpoint button");
  await studio.click(`${event("Score")} button`);
  await studio.waitForText(FOLLOWED, "judge");
  await studio.click(".play-back:has-text('Back to player')");
  await studio.waitFor(event("Score"));
  await studio.waitForNo(".play-back");
});

play("renaming the followed agent's sheet restarts the world", { files: TALKER }, async (studio) => {
  await studio.focus(".sheets-tab");
  await studio.press("F2");
  await studio.waitForFocus(".sheets-name");
  await studio.type("guard");
  await studio.press("Enter");
  await studio.waitForText(FOLLOWED, "guard");
  await studio.waitForNotice(/restarted/);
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
