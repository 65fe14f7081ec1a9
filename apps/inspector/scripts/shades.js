// A colour for each innermost state, the same wherever it is shown. Shades are numbered from 0.
import { make } from "./dom.js";

/** @import {Chart} from "./trace.js" */

/** @type {WeakMap<Chart, Map<number, number>>} */
const shadesByChart = new WeakMap();

/** Each innermost state, with its shade. @param {Chart} chart */
export function shadesOf(chart) {
  let shades = shadesByChart.get(chart);
  if (!shades) {
    const parents = new Set(chart.states.map(({ parent }) => parent));
    const leaves = [...chart.states.keys()].filter((state) => !parents.has(state));
    shades = new Map(leaves.map((state, shade) => [state, shade]));
    shadesByChart.set(chart, shades);
  }
  return shades;
}

/**
 * Steps of the golden angle keep neighbours far apart in hue, and those that come close again differ in tone.
 * @param {number} shade @param {(name: string) => string} lookUp Gives a custom property of the style sheet.
 */
export function colourOf(shade, lookUp) {
  return `oklch(${lookUp(`tone-${shade % 3}`)} ${Math.round(245 + shade * 137.508) % 360})`;
}

/** An empty space for a state that holds others. @param {Chart} chart @param {number} state */
export function swatch(chart, state) {
  const element = make("span", "swatch");
  const shade = shadesOf(chart).get(state);
  if (shade !== undefined) element.style.background = colourOf(shade, (name) => `var(--${name})`);
  return element;
}
