// How an agent came to be in a state.
import { entryAt, withAncestors } from "./trace.js";

/** @import {Step} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Arrival
 * @property {number} tick When the state became active.
 * @property {boolean} isStart It has been active since the agent's recording began.
 * @property {boolean} isSeen Its entry was recorded.
 * @property {Step} [cause] The row that was chosen, if that was recorded.
 * @property {Step} [letter] The last mail before that.
 * @property {number} [left] The innermost state that the row left.
 */

/** @param {View} view @param {number} leaf An innermost state that is active on the view's tick. @returns {Arrival} */
export function arrivalIn(view, leaf) {
  const { agent, chart } = view;
  let index = entryAt(agent.states, view.tick);
  while (index > 0 && agent.states[index - 1].includes(leaf, 1)) --index;
  const tick = agent.states[index][0];
  const steps = view.stepsAt(tick);
  const before = steps.slice(0, steps.findLastIndex(([kind, state]) => kind === "+" && state === leaf) + 1);

  // Rows of several regions may be taken together. They are those chosen since the change before this one.
  /** @param {Step} step */
  const isChosen = ([row, verdict]) => typeof row === "number" && verdict === "c";
  const latest = before.findLastIndex(isChosen);
  const start = before.findLastIndex(([kind], place) => kind === "+" && place < latest) + 1;
  const together = before.slice(start).filter(isChosen);
  const lineage = withAncestors(chart, [leaf]);
  /** @param {Step} step */
  const rowOf = ([row]) => chart.rows[Number(row)];
  const cause =
    together.findLast((step) => rowOf(step).targets.some((target) => lineage.has(target))) ??
    together.findLast((step) => rowOf(step).state > 0 && lineage.has(chart.states[rowOf(step).state].parent)) ??
    together.at(-1);

  // Of the states that were left, the one that this state replaces shares the most ancestors with it.
  /** @param {number} state */
  const kinship = (state) => [...withAncestors(chart, [state])].filter((ancestor) => lineage.has(ancestor)).length;
  const exits = before.slice(latest + 1).flatMap(([kind, state]) => (kind === "-" ? [Number(state)] : []));
  const left = exits.sort((a, b) => kinship(b) - kinship(a))[0];
  const letter = before.slice(start, latest + 1).findLast(([kind]) => kind === "m" || kind === "e");
  const isSeen = before.length > 0 || tick === 0;
  return { tick, isStart: index === 0, isSeen, cause, left, letter: letter?.[0] === "m" ? letter : undefined };
}
