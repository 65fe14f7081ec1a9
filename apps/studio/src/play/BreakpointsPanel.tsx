// Adds and lists the breakpoints.
import { computed, useSignal } from "@preact/signals";
import type { Breakpoint } from "../protocol";
import { checked, cursor, status } from "../state";
import { addBreakpoint, describe, entries, type Entry, hitId, removeBreakpoint, switchBreakpoint } from "./breakpoints";
import { CellLink, Icon, submitting } from "./parts";
import { followedId, followedName } from "./signals";

const KINDS = { state: "a state is entered", row: "a row fires", condition: "a condition comes true" };
const followedChart = computed(() => status.value?.agent?.chart);

/** The states of the followed agent's chart come first. */
function stateChoices(isForFollowed: boolean): { chart: string; states: string[] }[] {
  const charts = (checked.value?.charts ?? []).map(({ name, states }) => ({ chart: name, states }));
  const own = charts.filter(({ chart }) => chart === followedChart.value);
  return isForFollowed && own.length > 0 ? own : [...own, ...charts.filter((chart) => !own.includes(chart))];
}

/** The engine takes a breakpoint on any name, so the page says when a state has been renamed or deleted. */
function errorOf({ breakpoint, error }: Entry): string {
  if (error || breakpoint.kind !== "state" || !checked.value?.ok) return error;
  const chart = checked.value.charts.find(({ name }) => name === breakpoint.chart);
  return chart && !chart.states.includes(breakpoint.state) ? "The chart no longer has this state." : "";
}

function AddForm() {
  const kind = useSignal<Breakpoint["kind"]>("state");
  const chosenState = useSignal("");
  const condition = useSignal("");
  const isForFollowed = useSignal(false);
  const charts = stateChoices(isForFollowed.value);
  const states = charts.flatMap(({ chart, states }) => states.map((state) => ({ chart, state })));
  const state = states.find((choice) => JSON.stringify(choice) === chosenState.value) ?? states.at(0);
  const row = cursor.value;

  const add = (): void => {
    const agent = isForFollowed.value && followedId.value ? followedId.value : undefined;
    if (kind.value === "state" && state) addBreakpoint({ kind: "state", ...state, agent });
    if (kind.value === "row" && row) addBreakpoint({ kind: "row", file: row.file, row: row.row, agent });
    if (kind.value === "condition") addBreakpoint({ kind: "condition", text: condition.value.trim() });
    condition.value = "";
  };
  return (
    <form class="play-row play-add-breakpoint" onSubmit={submitting(add)}>
      <label>
        Pause when{" "}
        <select name="kind" value={kind.value}
                onChange={({ currentTarget }) => (kind.value = currentTarget.value as Breakpoint["kind"])}>
          {Object.entries(KINDS).map(([value, text]) => <option key={value} value={value}>{text}</option>)}
        </select>
      </label>
      {kind.value === "state" && (
        <select name="state" aria-label="State" required value={JSON.stringify(state)}
                onChange={({ currentTarget }) => (chosenState.value = currentTarget.value)}>
          {charts.map(({ chart, states }) => (
            <optgroup key={chart} label={chart}>
              {states.map((path) => <option key={path} value={JSON.stringify({ chart, state: path })}>{path}</option>)}
            </optgroup>
          ))}
        </select>
      )}
      {kind.value === "row" && (
        <span title="Click a row of a sheet to choose another">
          {row ? <>at the cursor: <CellLink {...row} /></> : "Click a row of a sheet."}
        </span>
      )}
      {kind.value === "condition" ? (
        <input name="condition" aria-label="Condition" required pattern=".*\S.*" autocomplete="off" value={condition}
               placeholder="bob.hp < 10, or count(guards) == 0"
               onInput={({ currentTarget }) => (condition.value = currentTarget.value)} />
      ) : (
        <select name="agent" aria-label="Agent" value={isForFollowed.value && followedName.value ? "followed" : "any"}
                onChange={({ currentTarget }) => (isForFollowed.value = currentTarget.value === "followed")}>
          <option value="any">for any agent</option>
          {followedName.value && <option value="followed">for {followedName.value}</option>}
        </select>
      )}
      <button>Add</button>
    </form>
  );
}

function Description({ entry: { breakpoint, agentName } }: { entry: Entry }) {
  if (breakpoint.kind === "condition") return <><code>{breakpoint.text}</code> comes true</>;
  const who = breakpoint.agent === undefined ? undefined : (agentName ?? `agent ${String(breakpoint.agent)}`);
  if (breakpoint.kind === "row") return <><CellLink {...breakpoint} /> fires{who && ` for ${who}`}</>;
  return <>{who ?? `Any ${breakpoint.chart}`} enters <b>{breakpoint.state}</b></>;
}

function Item({ entry }: { entry: Entry }) {
  const name = describe(entry.breakpoint);
  const error = errorOf(entry);
  const isHit = entry.id === hitId.value;
  const remove = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    currentTarget.closest(".play-panel")?.querySelector<HTMLElement>("form button:not([type])")?.focus();
    removeBreakpoint(entry.id);
  };
  return (
    <li class={isHit ? "play-hit" : ""}>
      <input type="checkbox" checked={entry.isOn} aria-label={`Pause at ${name}`}
             onChange={({ currentTarget }) => switchBreakpoint(entry.id, currentTarget.checked)} />
      <div class={entry.isOn ? "" : "play-quiet"}>
        <Description entry={entry} />
        {error && <p class="play-error" role="alert">{error}</p>}
      </div>
      {isHit && <b>Paused here</b>}
      <button type="button" class="play-remove" aria-label={`Remove ${name}`} title="Remove" onClick={remove}>
        <Icon name="close" />
      </button>
    </li>
  );
}

export function BreakpointsPanel() {
  return (
    <div class="play-panel play-breakpoints">
      <AddForm />
      {entries.value.length === 0 && (
        <p class="play-empty">A breakpoint pauses the world at the moment that you want to look at. Add one above.</p>
      )}
      <ul class="play-list">{entries.value.map((entry) => <Item key={entry.id} entry={entry} />)}</ul>
    </div>
  );
}
