// Sends the requests that are answered with a status, and passes each status on to the page.
import { batch } from "@preact/signals";
import { call, EngineLost } from "../engine";
import type { Methods, Status } from "../protocol";
import { recheck, reveal } from "../sheets";
import { isPlaying, notify, notifyOfError, server, status } from "../state";
import { noteHit, sendBreakpoints } from "./breakpoints";
import { presentPlace } from "./rows";
import * as play from "./signals";

type StatusMethod = "restart" | "status" | "step" | "pause" | "rewind" | "follow" | "send" | "set";

const READABLE_MS = 100;
const MAP_PROBE_MS = 1000;

let session: number | undefined;
let lastStop: string | undefined;
let lastProbe = -Infinity;
let readableTimer: number | undefined;
/** It changes when the page gives up a world, so that late answers about that world are ignored. */
let generation = 0;
let unanswered = 0;

/** Any of these requests may stop the world. A step that waited behind it would go on from that stop at once. */
export function isWaiting(): boolean {
  return unanswered > 0;
}

/** A map costs time, so it is asked for only while it is seen, and now and then to find out whether there is one. */
export function wantsMap(): boolean {
  if (play.hasMap.peek()) return play.isMapShown.peek() && !document.hidden;
  if (performance.now() - lastProbe < MAP_PROBE_MS) return false;
  lastProbe = performance.now();
  return true;
}

export function forgetWorld(): void {
  generation++;
  lastStop = undefined;
  batch(() => {
    isPlaying.value = false;
    status.value = play.readableStatus.value = play.mapFrame.value = undefined;
  });
}

function publishReadable(): void {
  clearTimeout(readableTimer);
  readableTimer = undefined;
  play.readableStatus.value = status.peek();
}

function showErrors(next: Status, isNewStop: boolean): void {
  const errors = next.reports.filter(({ severity }) => severity === "error");
  const details = errors.slice(0, 3).map((error) => ({ ...error, ...presentPlace(error) }));
  if (isNewStop && next.stop && next.stop.breakpoint === undefined) {
    play.problem.value = {
      title: next.halted ? "The world has halted" : "The world has paused at an error",
      details: details.length > 0 ? details : [{ message: next.stop.text }],
      offersRestart: !play.isGame.peek(),
    };
  } else if (details.length > 0) {
    play.problem.value = { title: "The world has an error", details, offersRestart: !play.isGame.peek() };
  } else if (next.reports.length > 0) {
    const { file, row, message } = next.reports[0];
    notify(file && row > 0 ? `${file} row ${String(row)}: ${message}` : message);
  }
}

async function showStop({ breakpoint, agent }: NonNullable<Status["stop"]>): Promise<void> {
  if (agent && agent !== play.followedId.peek()) {
    play.agentBeforeStop.value ??= play.chosenAgent.peek();
    await followAgent(agent);
  }
  const place = breakpoint === undefined ? undefined : await noteHit(breakpoint);
  if (place) reveal(place);
}

function accept(next: Status): void {
  // A stop stays in each status until the world goes on, but it must pause the page only once.
  const stop = next.stop && `${String(next.tick)} ${next.stop.text}`;
  const isNewStop = stop !== undefined && stop !== lastStop;
  lastStop = stop;
  batch(() => {
    play.isConnected.value = true;
    status.value = next;
    if (play.isGame.peek()) isPlaying.value = next.running && !next.paused && !next.halted;
    else if (isNewStop || next.halted) isPlaying.value = false;
    if (next.map) play.mapFrame.value = next.map;
    if (next.map && next.map.total > 0) play.hasMap.value = true;
    showErrors(next, isNewStop);
    if (isPlaying.peek() && !play.isGame.peek()) readableTimer ??= setTimeout(publishReadable, READABLE_MS);
    else publishReadable();
  });
  if (isNewStop && next.stop) attempt(showStop(next.stop));
}

/** Tells the engine whom the page follows and where it breaks. */
export async function resend(): Promise<void> {
  const agent = play.chosenAgent.peek()?.id;
  await sendBreakpoints();
  // The agent may have left the world meanwhile, which is no reason for an error.
  if (agent) await request("follow", { agent }).catch(() => undefined);
}

export async function request<M extends StatusMethod>(method: M, params: Methods[M][0]): Promise<Status> {
  const asked = generation;
  unanswered++;
  let next: Status;
  try {
    next = await call(method, params);
  } finally {
    unanswered--;
  }
  if (asked !== generation) return next;
  const isForgotten = session !== next.session && method !== "restart";
  session = next.session;
  if (!next.running && play.isRunning.peek() && !play.isGame.peek()) {
    loseWorld("The engine ran out of time or memory, and has lost this world.");
    return next;
  }
  accept(next);
  if (isForgotten) await resend();
  return next;
}

export async function refresh(): Promise<void> {
  await request("status", { map: wantsMap() });
}

export async function followAgent(id: number): Promise<void> {
  const { agent } = await request("follow", { agent: id });
  play.chosenAgent.value = agent && { id: agent.id, name: agent.name };
}

function loseWorld(why: string): void {
  forgetWorld();
  play.problem.value = { title: "The world has stopped", details: [{ message: why }], offersRestart: true };
  // A new engine has no sheets until they are checked again.
  recheck().catch(notifyOfError);
}

export function showFailure(error: unknown): void {
  if (!(error instanceof EngineLost)) {
    notifyOfError(error);
  } else if (server.peek().mode === "browser") {
    loseWorld(error.message);
  } else {
    play.isConnected.value = false;
    isPlaying.value = false;
  }
}

/** Lets some work go on by itself, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch(showFailure);
}
