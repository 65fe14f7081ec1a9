// Finds the ticks on which an agent entered a state. Its timeline has only the states in which each tick ended, so a
// restart, or a visit that ends within its tick, is found only in its steps.
import { searchTicks } from "./trace.js";

/** @import {Detail} from "./trace.js" */
/** @import {View} from "./view.js" */

/** @typedef {[first: number, last: number]} TickRange */

/** This stands for all states together. */
export const ANY_STATE = -1;

/** @type {WeakMap<Detail, Map<number, TickRange[]>>} */
const entryRangesOfDetail = new WeakMap();

/** Returns the ranges of ticks on each of which the agent entered a state. @param {View} view @param {number} state */
function entryRanges({ agent, detail }, state) {
  let byState = entryRangesOfDetail.get(detail);
  if (!byState) {
    byState = new Map();
    for (const [index, [tick, ...steps]] of detail.why.entries()) {
      const entered = steps.filter(([kind]) => kind === "+").map(([, other]) => Number(other));
      if (entered.length === 0) continue;
      /** @type {TickRange} Ticks with equal steps share one entry. */
      const range = [tick, (detail.why[index + 1]?.[0] ?? agent.detail + 1) - 1];
      for (const key of new Set([ANY_STATE, ...entered])) {
        if (!byState.has(key)) byState.set(key, []);
        byState.get(key)?.push(range);
      }
    }
    entryRangesOfDetail.set(detail, byState);
  }
  return byState.get(state) ?? [];
}

/**
 * Returns the last tick, up to `tick`, on which the agent entered a state, or -Infinity.
 * @param {View} view @param {number} state @param {number} tick
 */
export function latestEntry(view, state, tick) {
  const ranges = entryRanges(view, state);
  const range = ranges[searchTicks(ranges.length, (index) => ranges[index][0], tick)];
  return range ? Math.min(range[1], tick) : -Infinity;
}

/**
 * Returns the first tick after `tick` on which the agent entered a state, or Infinity.
 * @param {View} view @param {number} state @param {number} tick
 */
export function nextEntry(view, state, tick) {
  const ranges = entryRanges(view, state);
  const range = ranges[searchTicks(ranges.length, (index) => ranges[index][1], tick) + 1];
  return range ? Math.max(range[0], tick + 1) : Infinity;
}
