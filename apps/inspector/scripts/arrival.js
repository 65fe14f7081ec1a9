// Works out how an agent came to be in a state: when, by which row, and from which state.
import { entryAt, withAncestors } from "./trace.js";
import { latestEntry } from "./visits.js";

/** @import {Step} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Arrival
 * @property {number} tick The last tick on which the state was entered.
 * @property {boolean} isStart True if the state has been active since the agent's recording began.
 * @property {boolean} isSeen True if the entry into the state was recorded.
 * @property {Step} [cause] The step of the row that was chosen, if that step was recorded.
 * @property {Step} [letter] The last letter that came, or that was kept and taken out, before the row was chosen.
 * @property {number} [left] The innermost state that the row left.
 */

/** @param {View} view @param {number} leaf An innermost state that is active on the view's tick. @returns {Arrival} */
export function arrivalIn(view, leaf) {
  const { agent, chart } = view;
  let index = entryAt(agent.states, view.tick);
  while (index > 0 && agent.states[index - 1].includes(leaf, 1)) --index;
  const tick = Math.max(agent.states[index][0], latestEntry(view, leaf, view.tick));
  const steps = view.stepsAt(tick);
  const before = steps.slice(0, steps.findLastIndex(([kind, state]) => kind === "+" && state === leaf) + 1);

  // Rows of several parallel regions can be taken together. These are the rows chosen since the previous state entry.
  /** @param {Step} step */
  const isChosen = ([row, verdict]) => typeof row === "number" && verdict === "c";
  const latest = before.findLastIndex(isChosen);
  const start = before.findLastIndex(([kind], position) => kind === "+" && position < latest) + 1;
  const together = before.slice(start).filter(isChosen);
  const ancestors = withAncestors(chart, [leaf]);
  /** @param {Step} step */
  const rowOf = ([row]) => chart.rows[Number(row)];
  const cause =
    together.findLast((step) => rowOf(step).targets.some((target) => ancestors.has(target))) ??
    together.findLast((step) => rowOf(step).state > 0 && ancestors.has(chart.states[rowOf(step).state].parent)) ??
    together.at(-1);

  // Several states may have been left. The one that `leaf` replaces is the one that shares most ancestors with it.
  /** @param {number} state */
  const sharedAncestors = (state) => [...withAncestors(chart, [state])].filter((other) => ancestors.has(other)).length;
  const exits = before.slice(latest + 1).flatMap(([kind, state]) => (kind === "-" ? [Number(state)] : []));
  const left = exits.sort((a, b) => sharedAncestors(b) - sharedAncestors(a))[0];
  const letter = before.slice(start, latest + 1).findLast(([kind]) => kind === "m" || kind === "e" || kind === "j");
  const isSeen = before.length > 0 || tick === 0;
  const isStart = tick === agent.first;
  return { tick, isStart, isSeen, cause, left, letter: letter?.[0] === "e" ? undefined : letter };
}
