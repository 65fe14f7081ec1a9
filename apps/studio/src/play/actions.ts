// What the user can do to the world.
import { batch } from "@preact/signals";
import { call, EngineLost } from "../engine";
import type { Methods } from "../protocol";
import { commitDraft, recheck } from "../sheets";
import { checked, cursor, isPlaying, notify, status } from "../state";
import { noteStart, readAgentsTable } from "./agents-table";
import { attempt, followAgent, forgetWorld, refresh, request, resend, showFailure, wantsMap } from "./requests";
import { worldSheets } from "./rows";
import * as play from "./signals";

/** Follows an agent of the chart in the open sheet, so that the sheet and the picture belong together. */
export async function followSomeone(): Promise<void> {
  const chart = checked.peek()?.charts.find(({ file }) => file === cursor.peek()?.file)?.name;
  const { agents } = await call("agents", { query: "" });
  const isWanted = (agent: { chart: string }): boolean => agent.chart === chart;
  let agent = agents.find(isWanted);
  if (chart && !agent && agents.length > 0) agent = (await call("agents", { query: chart })).agents.find(isWanted);
  agent ??= agents.at(0);
  if (agent) await followAgent(agent.id);
}

/** Starts the sheets that the engine has checked last. */
export async function startWorld(shouldPlay: boolean): Promise<void> {
  const [sheets, agentsTable] = [worldSheets(), readAgentsTable()];
  batch(() => {
    forgetWorld();
    play.problem.value = undefined;
  });
  const { stop, halted } = await request("restart", { ...play.settings.peek(), map: true });
  batch(() => {
    play.runningSheets.value = sheets;
    play.runNumber.value++;
    play.isRunEdited.value = false;
    noteStart(agentsTable);
  });
  await resend();
  if (play.followedId.peek() === 0) await followSomeone();
  if (shouldPlay && !stop && !halted && play.isRunning.peek()) isPlaying.value = true;
}

export function restart(shouldPlay = isPlaying.peek()): void {
  if (play.isGame.peek()) return;
  commitDraft();
  attempt(recheck().then(async () => {
    if (checked.peek()?.ok) await startWorld(shouldPlay);
    else notify("The world cannot restart while the sheets have errors.", "error");
  }));
}

export function togglePlay(): void {
  if (play.isGame.peek()) attempt(request("pause", { paused: isPlaying.peek() }));
  else if (!play.isRunning.peek() || play.isHalted.peek()) restart(true);
  else isPlaying.value = !isPlaying.peek();
}

const MAX_WAITING_STEPS = 5;
let waitingSteps = 0;

export function step(): void {
  // A key that is held must not queue more steps than a slow world can take.
  if (!play.isRunning.peek() || play.isHalted.peek() || waitingSteps >= MAX_WAITING_STEPS) return;
  if (!play.isGame.peek()) isPlaying.value = false;
  waitingSteps++;
  attempt(request("step", { ticks: 1, map: wantsMap() }).finally(() => waitingSteps--));
}

let wantedTick: number | undefined;

async function goToWantedTick(): Promise<void> {
  try {
    for (let tick; tick !== wantedTick && wantedTick !== undefined; ) {
      tick = wantedTick;
      await request("rewind", { tick, map: wantsMap() });
    }
  } finally {
    wantedTick = undefined;
  }
}

/** Pauses at that tick. While the engine is busy with one rewind, only the latest of the next ones is kept. */
export function rewind(tick: number): void {
  const range = status.peek()?.range;
  if (!range) return;
  isPlaying.value = false;
  play.problem.value = undefined;
  const isBusy = wantedTick !== undefined;
  wantedTick = Math.min(Math.max(Math.round(tick), range.first), range.last);
  if (!isBusy) attempt(goToWantedTick());
}

export function stepBack(): void {
  rewind((wantedTick ?? status.peek()?.tick ?? 0) - 1);
}

export function follow(id: number): void {
  play.agentBeforeStop.value = undefined;
  attempt(followAgent(id));
}

/** Sets a variable or sends an event. It throws if that fails, so that the reason can be shown beside its field. */
export async function changeWorld<M extends "set" | "send">(method: M, params: Methods[M][0]): Promise<void> {
  try {
    await request(method, params);
  } catch (error) {
    if (error instanceof EngineLost) showFailure(error);
    throw error;
  }
  if (play.isMapShown.peek()) attempt(refresh());
}
