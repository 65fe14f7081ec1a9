// Attaches the studio to the example games, which lie beside the program.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { BADGE, control, FOLLOWED, STATES, variable, withPlayer } from "./player.js";
import { folder, launch, program, root, startServer, until } from "./studio.js";

process.env.SDL_AUDIODRIVER = "dummy";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** The game reads a copy of its sheets, so that no test can change the examples. */
function play(name, game, { words = [], ...options }, use) {
  const path = join(dirname(program), `stance-${game}`);
  test(name, { skip: !existsSync(path) && `stance-${game} is not built` }, async () => {
    const sheets = folder();
    cpSync(join(root, "examples", game, "sheets"), sheets, { recursive: true });
    const server = await startServer(path, ["--debug", "--sheets", sheets, ...words]);
    try {
      await withPlayer(browser, { address: server.address, ...options }, (studio) => use(studio, server));
    } finally {
      await server.stop();
    }
  });
}

async function followByName(studio, name) {
  await studio.search(name, [name]);
  await studio.press("Enter");
  await studio.waitForText(FOLLOWED, name);
}

play("the town is searched, mapped, paused and stepped", "town", {}, async (studio) => {
  await studio.waitForMoreTicks();
  assert.equal(await studio.count(`.play-slider, .play-settings, ${control("Restart")}, ${control("Speed")}`), 0);
  await studio.waitForText(".play-legend", /A sample of the 100,000 agents/);
  await studio.pause();
  await followByName(studio, "townsfolk#99999");
  await studio.waitForValue(variable("number"), "99999");
  const tick = await studio.tick();
  await studio.click(control("Step"));
  await studio.waitForTick(tick + 1);
  await studio.fill(".play-event:has-text('Rumour') input", "1234");
  await studio.waitForValue(variable("heard"), "1234");
  await studio.waitForText(STATES, /Tell/);
  assert.equal(await studio.tick(), tick + 1);
});

play("the towers take a variable, and an edit only when it is pushed", "towers", {}, async (studio) => {
  await studio.fill(variable("gold"), "500 + 55");
  await studio.waitForValue(variable("gold"), "555");
  await studio.waitFor(".play-push[aria-disabled=true]");
  await studio.click(".sheets-tab[data-name='world.md']");
  await studio.waitForText("#sheets-A9", "lives");
  await studio.edit("A9", "lives_left");
  await studio.waitForText(BADGE, "Mend the errors to push");
  await studio.press("Control+z");
  await studio.click("#sheets-A10");
  await studio.press("Control+Enter");
  await studio.edit("A11", "score");
  await studio.edit("B11", "shared int");
  await studio.waitForText(BADGE, "The game does not have your edits yet");
  await studio.waitForMoreTicks();
  assert.equal(await studio.count(variable("score")), 0);
  await studio.click(".play-push[aria-disabled=false]");
  await studio.waitForNotice(/Pushed to the game/);
  await studio.waitForValue(variable("score"), "0");
  await studio.waitForNo(BADGE);
});

/**
 * Runs in the page. `beForgotten()` does at once what a game does after ten seconds of silence: the game loses the
 * followed agent and the breakpoints and goes on, and its statuses have another `session`.
 */
function allowForgetting() {
  const send = fetch;
  let forgetting;
  window.beForgotten = () => (forgetting = (async () => {
    const headers = { "Content-Type": "application/json" };
    const ask = (request) => send("api", { method: "POST", headers, body: JSON.stringify(request) });
    await ask({ method: "follow", agent: 0 });
    await ask({ method: "breakpoints", list: [] });
    await ask({ method: "pause", paused: false });
  })());
  window.fetch = async (...words) => {
    if (!forgetting) return send(...words);
    await forgetting;
    const answer = await (await send(...words)).json();
    return Response.json("session" in answer ? { ...answer, session: answer.session + 1 } : answer);
  };
}

const DUEL = { words: ["--autoplay"], prepare: allowForgetting, ignore: /ERR_|NetworkError/ };

play("the duel breaks, also after it has forgotten the page, and is missed", "duel", DUEL, async (studio, server) => {
  await studio.pause();
  await followByName(studio, "boss");
  await studio.breakAt("a state is entered", "Idle");
  await studio.click(".play-add-breakpoint button");
  await studio.press("F8");
  await studio.waitForText(BADGE, /boss entered/);
  await studio.waitForText(".play-toggle", "Play");
  const tick = await studio.tick();

  await studio.evaluate(() => window.beForgotten());
  await until(async () => (await studio.tick()) > tick);
  await studio.waitForText(BADGE, /boss entered/);
  await studio.waitForText(FOLLOWED, "boss");

  await server.stop();
  await studio.waitForText(BADGE, "The game does not answer");
});
