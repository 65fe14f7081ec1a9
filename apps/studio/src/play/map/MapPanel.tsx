// The map of the agents that have `x` and `y`, with its legend.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { colourIndex } from "../../chart/colours";
import { counted, lastName, StateLabel } from "../parts";
import { isRunning, readableStatus, runningSheets, runNumber } from "../signals";
import { dotColour, MapView, points, ZOOM_STEP } from "./MapView";
import { shapeOf } from "./shapes";
import "./map.css";

const HELP = "Click an agent to follow it. Drag to pan, and scroll to zoom. " +
  "Keys: the arrows choose an agent, Shift with an arrow pans, + and − zoom, and 0 shows all.";

interface Item {
  chart: string;
  state: string;
  count: number;
}

function Legend() {
  // A state stays listed while it is empty, so that the legend does not jump about.
  const known = useMemo(() => new Map<number, Item>(), [runNumber.value, runningSheets.value]);
  if (!readableStatus.value) return null;
  const { legend, counts, ids, lost, total } = points.peek();
  for (const item of known.values()) item.count = 0;
  legend.forEach(({ chart, state }, index) => {
    const count = counts[index];
    if (count > 0) known.set(colourIndex(chart, state), { chart, state, count });
  });
  const items = [...known].sort((one, other) => one[1].chart.localeCompare(other[1].chart) || one[0] - other[0]);
  const hasManyCharts = items.some(([, { chart }]) => chart !== items[0][1].chart);
  const isAmbiguous = (chart: string, state: string): boolean => {
    return legend.some((other) => {
      return other.chart === chart && other.state !== state && lastName(other.state) === lastName(state);
    });
  };
  const digits = { minWidth: `${String(ids.length.toLocaleString("en").length)}ch` };
  return (
    <ul class="play-legend" aria-label="Agents in each state">
      {items.map(([colour, { chart, state, count }], index) => (
        <li key={colour} class={count === 0 ? "play-quiet" : ""}>
          {hasManyCharts && (index === 0 || items[index - 1][1].chart !== chart) && <b>{chart}</b>}
          <StateLabel chart={chart} path={state} isWhole={isAmbiguous(chart, state)} colour={dotColour(chart, state)}
                      shape={shapeOf(chart)} />
          <span class="play-count" style={digits}>{count.toLocaleString("en")}</span>
        </li>
      ))}
      {total === 0 && isRunning.value && <li class="play-quiet">No agent with x and y is in the world now.</li>}
      {total > ids.length + lost && <li class="play-quiet">A sample of the {counted(total, "agent")}</li>}
      {lost > 0 && <li class="play-error">{counted(lost, "agent")} with no finite position</li>}
    </ul>
  );
}

export function MapPanel() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef<MapView>();
  useLayoutEffect(() => {
    if (canvas.current) view.current = new MapView(canvas.current);
    return () => view.current?.dispose();
  }, []);
  return (
    <div class="play-map">
      <div class="play-map-view">
        <canvas ref={canvas} tabIndex={0} role="application" aria-label={`Map. ${HELP}`} />
        <div class="play-map-buttons" title={HELP}>
          <button type="button" aria-label="Zoom out" onClick={() => view.current?.zoom(1 / ZOOM_STEP)}>−</button>
          <button type="button" aria-label="Zoom in" onClick={() => view.current?.zoom(ZOOM_STEP)}>+</button>
          <button type="button" onClick={() => view.current?.fit()}>Fit</button>
        </div>
      </div>
      <Legend />
    </div>
  );
}
