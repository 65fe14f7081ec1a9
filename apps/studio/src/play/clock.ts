// Steps the world in real time, once an animation frame. A game has its own clock, and does not use this one.
import { effect } from "@preact/signals";
import { Refusal } from "../engine";
import { isPlaying, status } from "../state";
import { isWaiting, refresh, request, showFailure, wantsMap } from "./requests";
import { isRunning, reachedSpeed, speed } from "./signals";

/** Time that a world has lost beyond this is not made up, so a slow world plays slower and never races afterwards. */
const MAX_DEBT_SECONDS = 0.1;
const MEASURE_SECONDS = 1;
/** A gap between frames that is longer than this means that the tab was hidden. */
const HIDDEN_SECONDS = 1;

/** Returns how many ticks the world has run. */
async function step(ticks: number): Promise<number> {
  const before = status.peek()?.tick ?? 0;
  try {
    return (await request("step", { ticks, map: wantsMap() })).tick - before;
  } catch (error) {
    isPlaying.value = false;
    // If another request has lost the engine, a step is only refused. The status then shows that the world is gone.
    if (error instanceof Refusal) await refresh().catch(showFailure);
    if (isRunning.peek()) showFailure(error);
    return 0;
  }
}

/** Plays until the function that it returns is called. */
function run(wantedSpeed: number): () => void {
  let lastTime: number | undefined;
  // The first tick comes at once, so that Play is seen to work at the lowest rates too.
  let owedTicks = 1;
  let measured = { seconds: 0, ticks: 0 };
  let wasSlow = false;

  function measure(seconds: number, rate: number): void {
    measured.seconds += seconds;
    if (measured.seconds < MEASURE_SECONDS) return;
    const isSlow = measured.ticks + 2 < 0.85 * measured.seconds * rate * wantedSpeed;
    // One slow spell, as when the page loads, is not worth a word.
    const staysSlow = isSlow && wasSlow;
    wasSlow = isSlow;
    reachedSpeed.value = staysSlow ? Math.max(measured.ticks, 1) / rate / measured.seconds : undefined;
    measured = { seconds: 0, ticks: 0 };
  }

  function onFrame(time: number): void {
    frame = requestAnimationFrame(onFrame);
    const seconds = (time - (lastTime ?? time)) / 1000;
    lastTime = time;
    if (seconds > HIDDEN_SECONDS) return;
    const rate = status.peek()?.rate ?? 0;
    measure(seconds, rate);
    owedTicks = Math.min(owedTicks + seconds * rate * wantedSpeed, Math.max(1, MAX_DEBT_SECONDS * rate * wantedSpeed));
    // With rounding down, frames that come a little early or late would get 0 or 2 ticks, and the map would stutter.
    const ticks = Math.round(owedTicks);
    if (isWaiting() || ticks < 1) return;
    owedTicks -= ticks;
    void step(ticks).then((done) => (measured.ticks += Math.max(done, 0)));
  }

  let frame = requestAnimationFrame(onFrame);
  return () => {
    cancelAnimationFrame(frame);
    reachedSpeed.value = undefined;
  };
}

export function startClock(): void {
  effect(() => (isPlaying.value ? run(speed.value) : undefined));
}
