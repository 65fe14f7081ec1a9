// Fetches the trace when the world has changed, but only so often that it takes little of the world's time.
import { effect } from "@preact/signals";
import { call } from "../engine";
import type { Status } from "../protocol";
import { isPlaying, server, status } from "../state";

const SHORTEST_PAUSE_MS = 250;
const UNWATCHED_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 5000;
/** While the world plays, a pause is this many times as long as it took to fetch and show the last trace. */
const PAUSE_FACTOR = 10;
const URGENT_PAUSE_FACTOR = 4;

/** The signals that its questions read are followed. */
interface Receiver {
  /** Whether a panel shows the trace. */
  isWatching(): boolean;
  /** Whether the last trace contradicts the rest of the page. */
  isUrgent(): boolean;
  /** While this is true, nothing is fetched. */
  isBusy(): boolean;
  receive(trace: unknown): void;
  fail(error: unknown): void;
}

/** A game is asked for its status even while it is paused, and most of those answers bring nothing new. */
function versionOf(now: Status): unknown {
  return server.peek().mode === "game" ? JSON.stringify([now.session, now.tick, now.agent, now.shared]) : now;
}

/** Returns a function that asks for a trace even though the world has not changed. */
export function keepFetching(receiver: Receiver): () => void {
  let fetchedVersion: unknown;
  let isFetching = false;
  let lastEnd = 0;
  let lastCost = 0;
  let timer: number | undefined;

  async function fetchTrace(): Promise<void> {
    const now = status.peek();
    if (!now) return;
    isFetching = true;
    fetchedVersion = versionOf(now);
    const start = performance.now();
    try {
      const { trace } = await call("trace", {});
      if (receiver.isBusy()) fetchedVersion = undefined;
      else receiver.receive(trace);
    } catch (error) {
      receiver.fail(error);
    }
    lastEnd = performance.now();
    lastCost = lastEnd - start;
    isFetching = false;
    schedule();
  }

  function schedule(): void {
    const [now, plays, isBusy] = [status.value, isPlaying.value, receiver.isBusy()];
    const least = receiver.isUrgent() || receiver.isWatching() ? SHORTEST_PAUSE_MS : UNWATCHED_PAUSE_MS;
    // A game pays for a trace with its own frames, so it is never hurried.
    const factor = receiver.isUrgent() && server.peek().mode !== "game" ? URGENT_PAUSE_FACTOR : PAUSE_FACTOR;
    clearTimeout(timer);
    if (!now?.running || isFetching || isBusy || versionOf(now) === fetchedVersion) return;
    const pause = plays ? Math.min(Math.max(least, factor * lastCost), LONGEST_PAUSE_MS) : 0;
    timer = setTimeout(() => void fetchTrace(), lastEnd + pause - performance.now());
  }

  effect(schedule);
  return () => {
    fetchedVersion = undefined;
    schedule();
  };
}
