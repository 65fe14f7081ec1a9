// The chart, with the bar that chooses and zooms it, and the bar that acts on one of its states.
import "./chart.css";
import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ShadowBox } from "../inspector/shadow";
import { status } from "../state";
import {
  currentState, finishLink, isEditable, link, startLink, statesWithBreakpoints, toggleStateBreakpoint,
} from "./actions";
import { chosenScale, fit, zoom } from "./camera";
import { chartShadow, startCanvas } from "./canvas";
import { focusState, ZOOM_STEP } from "./keys";
import { chartInfo, chartName, chartNames, followedChart, isStale, note, pickedChart, picture } from "./picture";

const followedName = computed(() => status.value?.agent?.name);

/** Only the followed agent's chart is lit, so the list says which one that is. */
function labelOf(chart: string): string {
  const name = chart === followedChart.value ? followedName.value : undefined;
  return name === undefined || name === chart ? chart : `${chart} (${name})`;
}

function TopBar() {
  return (
    <div class="chart-bar">
      <select
        class="chart-choice" aria-label="Chart" value={chartName.value}
        onChange={({ currentTarget }) => (pickedChart.value = currentTarget.value)}
      >
        {chartNames.value.map((name) => (
          <option key={name} value={name}>{labelOf(name)}</option>
        ))}
      </select>
      <span class="chart-zoom">
        <button aria-label="Zoom out" title="Zoom out (−)" onClick={() => zoom(1 / ZOOM_STEP)}>−</button>
        <button aria-label="Zoom in" title="Zoom in (+)" onClick={() => zoom(ZOOM_STEP)}>+</button>
        <button title="Show it all (0)" aria-pressed={chosenScale.value === undefined} onClick={fit}>Fit</button>
      </span>
    </div>
  );
}

function StateButtons({ state }: { state: string }) {
  const addArrow = (): void => {
    focusState(state);
    startLink(state);
  };
  return (
    <>
      <b class="chart-state" title={state}>{state}</b>
      {isEditable.value && (
        <button class="chart-add" title="Add a row that leads from this state to another (A)" onClick={addArrow}>
          Add arrow
        </button>
      )}
      <button
        class="chart-break" title="Pause when an agent enters this state (B)"
        aria-pressed={statesWithBreakpoints.value.includes(state)} onClick={() => toggleStateBreakpoint(state)}
      >
        Breakpoint
      </button>
    </>
  );
}

function BottomBar() {
  const [from, state] = [link.value?.from, currentState.value];
  if (from !== undefined) {
    return (
      <div class="chart-bar">
        <span class="chart-hint" role="status">
          From <b>{from}</b> to where? Pick a state, or use the arrow keys and Enter.
        </span>
        <button title="Esc" onClick={() => finishLink()}>Cancel</button>
      </div>
    );
  }
  const howToAdd = chartInfo.value?.states.length === 1 ? "To add a state, type its name in the state column."
    : "Drag from one state to another to add a row.";
  return (
    <div class="chart-bar">
      <span class="chart-hint">{isEditable.value ? howToAdd : "Click a state or an arrow to pick it."}</span>
      {state !== undefined && <StateButtons state={state} />}
    </div>
  );
}

export function ChartPanel() {
  useEffect(startCanvas, []);
  if (chartName.value === undefined) {
    return (
      <div class="chart-panel">
        <p class="chart-empty">
          No chart yet. Give a sheet the columns <b>state</b>, <b>on</b> and <b>to</b>, and its chart appears here.
        </p>
      </div>
    );
  }
  return (
    <div class="chart-panel">
      <TopBar />
      <div class="chart-view">
        <ShadowBox shadow={chartShadow} />
        {note.value && (
          <p class="chart-note" role="status">
            {note.value}
            {isStale.value && picture.value && <small>This is the last picture that could be drawn.</small>}
          </p>
        )}
      </div>
      <BottomBar />
    </div>
  );
}
