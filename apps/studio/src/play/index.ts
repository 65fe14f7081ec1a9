// Runs the world, and has the panels that steer it.
import { server } from "../state";
import { watchRows } from "./breakpoints";
import { startClock } from "./clock";
import { watchEdits } from "./edits";
import { listenToKeys } from "./keys";
import { startPolling } from "./polling";
import "./play.css";

export { follow, rewind } from "./actions";
export { AgentsPanel } from "./agents/AgentsPanel";
export { breakpoints, toggleBreakpoint } from "./breakpoints";
export { BreakpointsPanel } from "./BreakpointsPanel";
export { PlayControls } from "./controls/PlayControls";
export { MapPanel } from "./map/MapPanel";
export { hasMap } from "./signals";
export { TestsPanel } from "./TestsPanel";

export function startPlay(): void {
  const { mode } = server.peek();
  watchRows();
  watchEdits();
  listenToKeys();
  if (mode !== "game") startClock();
  if (mode !== "browser") startPolling();
}
