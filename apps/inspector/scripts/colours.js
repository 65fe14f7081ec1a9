// Gives each innermost state a colour, which is the same in every panel. Colours are numbered from 0.
import { make } from "./dom.js";

/** @import {Chart} from "./trace.js" */

/** @type {WeakMap<Chart, Map<number, number>>} */
const colourIndicesByChart = new WeakMap();

/**
 * Numbers the innermost states of all charts in one sequence, so that two charts do not start with the same colours.
 * The versions of a reloaded chart do start with the same colour.
 * @param {Chart[]} charts
 */
export function assignColours(charts) {
  /** @type {Map<string, number>} */
  const startByName = new Map();
  let next = 0;
  for (const chart of charts) {
    const start = startByName.get(chart.name) ?? next;
    startByName.set(chart.name, start);
    setColours(chart, (_, position) => start + position);
    next = Math.max(next, start + colourIndicesOf(chart).size);
  }
}

/**
 * @param {Chart} chart
 * @param {(state: number, position: number) => number} indexOf Returns the index of an innermost state's colour.
 */
export function setColours(chart, indexOf) {
  const parents = new Set(chart.states.map(({ parent }) => parent));
  const leaves = [...chart.states.keys()].filter((state) => !parents.has(state));
  colourIndicesByChart.set(chart, new Map(leaves.map((state, position) => [state, indexOf(state, position)])));
}

/** Returns a map from each innermost state to the index of its colour. @param {Chart} chart */
export function colourIndicesOf(chart) {
  return /** @type {Map<number, number>} */ (colourIndicesByChart.get(chart));
}

/**
 * Returns the CSS colour with this index. Each hue is the golden angle away from the previous one, so neighbours look
 * very different. The lightness also varies, which separates colours whose hues are close.
 * @param {number} index @param {(name: string) => string} lookUp Returns a custom property of the style sheet.
 */
export function colourAt(index, lookUp) {
  return `oklch(${lookUp(`tone-${index % 3}`)} ${Math.round(245 + index * 137.508) % 360})`;
}

/**
 * Returns a small square in the state's colour. The square is empty for a state that has children.
 * @param {Chart} chart @param {number} state
 */
export function swatch(chart, state) {
  const element = make("span", "swatch");
  const index = colourIndicesOf(chart).get(state);
  if (index !== undefined) element.style.background = colourAt(index, (name) => `var(--${name})`);
  return element;
}
