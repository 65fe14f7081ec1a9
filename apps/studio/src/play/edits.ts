// Starts a world that has just been opened, and brings edits of the sheets into the running world.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { call } from "../engine";
import { commitDraft, isTyping, recheck } from "../sheets";
import { checked, files, isPlaying, notify, status, world } from "../state";
import { followSomeone, startWorld } from "./actions";
import { isAboutAgents, noteReload, noteStart, readAgentsTable } from "./agents-table";
import { clearBreakpoints, sendBreakpoints } from "./breakpoints";
import { attempt, forgetWorld, refresh } from "./requests";
import { isTest, worldSheets } from "./rows";
import * as play from "./signals";

/** Another world's sheets are checked just before `world` changes. This wait keeps them out of the old world. */
const SETTLE_MS = 60;

/** Whether the page's sheets differ from those that run. */
export const hasEdits = computed(() => {
  if (!world.value) return false;
  const running = new Map(play.runningSheets.value.map(({ name, text }) => [name, text]));
  const sheets = files.value.filter((file) => !isTest(file));
  return sheets.length !== running.size || sheets.some(({ name, text }) => running.get(name) !== text);
});

/** A world that is opened with errors starts as soon as they are mended. */
const isWaitingToStart = signal(false);

function summarise(changes: string[]): string {
  const done = play.isGame.peek() ? "Pushed to the game" : "Applied to the running world";
  if (changes.length === 0) return `${done}.`;
  const more = changes.length > 2 ? `; and ${String(changes.length - 2)} more` : "";
  return `${done} (${changes.slice(0, 2).map((change) => change.replace(/\.$/, "")).join("; ")}${more}).`;
}

/** Says what a reload has done, and that the agents are as they were if it could not change them. */
function report(changes: string[], needsRestart: boolean): string {
  const done = changes.filter((change) => !isAboutAgents(change));
  if (!needsRestart) return summarise(done);
  if (play.isGame.peek()) return `${summarise(done)} Existing agents stay until the game starts again.`;
  return `${done.length > 0 ? `${summarise(done)} ` : ""}Existing agents stay as they are until you restart.`;
}

const REFUSED = "The running world cannot take this edit";

/** A reload leaves an agent on its old chart if no sheet has that name, so no later edit would reach the agent. */
async function restartIfChartIsGone(): Promise<boolean> {
  const chart = status.peek()?.agent?.chart;
  if (play.isGame.peek() || !chart || checked.peek()?.charts.some(({ name }) => name === chart)) return false;
  await startWorld(isPlaying.peek());
  notify(`The world has restarted, because there is no longer a chart called ${chart}.`);
  return true;
}

async function apply(): Promise<void> {
  if (await restartIfChartIsGone()) return;
  const [sheets, agentsTable, opened] = [worldSheets(), readAgentsTable(), world.peek()];
  const { ok, changes, diagnostics } = await call("apply", {});
  if (opened !== world.peek()) return;
  if (!ok) {
    const details = diagnostics.filter(({ severity }) => severity === "error").slice(0, 3);
    play.problem.value = { title: REFUSED, details, offersRestart: !play.isGame.peek() };
    return;
  }
  batch(() => {
    play.runningSheets.value = sheets;
    if (play.problem.peek()?.title === REFUSED) play.problem.value = undefined;
    play.isRunEdited.value = true;
    const needsRestart = play.isGame.peek() ? changes.some(isAboutAgents) : noteReload(agentsTable, changes);
    notify(report(changes, needsRestart));
  });
  await sendBreakpoints();
  await refresh();
  if (!play.chosenAgent.peek()) await followSomeone();
}

export function pushToGame(): void {
  commitDraft();
  // A game that has forgotten the page may have forgotten its sheets too.
  attempt(recheck().then(async () => {
    if (checked.peek()?.ok) await apply();
    else notify("The sheets cannot be pushed while they have errors.", "error");
  }));
}

function openWorld({ rate, seed }: { rate: number; seed: string }): void {
  batch(() => {
    play.runningSheets.value = worldSheets();
    if (play.isGame.peek()) return;
    forgetWorld();
    clearBreakpoints();
    play.settings.value = { rate, seed };
    play.speed.value = 1;
    noteStart("");
    play.chosenAgent.value = play.agentBeforeStop.value = play.problem.value = undefined;
    play.hasMap.value = false;
    isWaitingToStart.value = true;
  });
}

export function watchEdits(): void {
  effect(() => {
    const opened = world.value;
    if (opened) untracked(() => openWorld(opened));
  });
  effect(() => {
    if (!isWaitingToStart.value || !checked.value?.ok || isTyping.value) return;
    isWaitingToStart.value = false;
    untracked(() => attempt(startWorld(true)));
  });
  effect(() => {
    if (play.isGame.value || !checked.value?.ok || isTyping.value || !play.isRunning.value) return;
    // If the text changes again meanwhile, the engine may not have it yet. Its own check then leads here again.
    const sheets = files.peek();
    const timer = setTimeout(() => {
      if (sheets === files.peek() && hasEdits.peek()) attempt(apply());
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  });
}
