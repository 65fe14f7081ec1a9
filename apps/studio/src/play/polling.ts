// Asks a server for its status: a game all the time, and `stance studio` only to find out when it answers again.
import { isPlaying } from "../state";
import { followSomeone } from "./actions";
import heartbeat from "./heartbeat-worker.ts?worker";
import { refresh, showFailure } from "./requests";
import { chosenAgent, isConnected, isGame, isRunning } from "./signals";

const PLAYING_MS = 50;
const PAUSED_MS = 150;

let isPolling = false;
let timer: number | undefined;

async function poll(): Promise<void> {
  if (isPolling || (!isGame.peek() && isConnected.peek())) return;
  isPolling = true;
  clearTimeout(timer);
  try {
    await refresh();
    if (isRunning.peek() && !chosenAgent.peek()) await followSomeone();
  } catch (error) {
    showFailure(error);
  }
  isPolling = false;
  if (isGame.peek() && isConnected.peek() && !document.hidden) {
    timer = setTimeout(() => void poll(), isPlaying.peek() ? PLAYING_MS : PAUSED_MS);
  }
}

export function startPolling(): void {
  new Worker(URL.createObjectURL(new Blob([heartbeat], { type: "text/javascript" }))).onmessage = () => void poll();
  document.addEventListener("visibilitychange", () => void poll());
  void poll();
}
