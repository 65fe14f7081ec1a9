// How many agents of a crowd are in each state over time.
import { byId, clipped, counted, make } from "./dom.js";
import { entryAt, statePath } from "./trace.js";
import { swatch, track } from "./track.js";

/** @import {Chart} from "./trace.js" */
/** @import {Surface} from "./track.js" */
/** @import {View} from "./view.js" */

const MOST_CROWDS = 12;
const MOST_STATES_NAMED = 30;

/** @param {number[]} sample A tick, then states and counts in turn. */
function countsOf(sample = []) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (let place = 1; place + 1 < sample.length; place += 2) counts.set(sample[place], Number(sample[place + 1]));
  return counts;
}

/** @param {Surface} surface @param {Chart} chart */
function drawPopulation({ pen, width, height, tickAt, stateColour }, { population }) {
  const samples = population.map((sample) => [...countsOf(sample)].sort(([a], [b]) => a - b));
  const totals = samples.map((counts) => counts.reduce((sum, [, count]) => sum + count, 0));
  const scale = height / totals.reduce((a, b) => Math.max(a, b), 1);
  for (let x = 0; x < width; ++x) {
    const index = entryAt(population, tickAt(x + 0.5));
    let top = height - totals[index] * scale;
    for (const [state, count] of samples[index] ?? []) {
      pen.fillStyle = stateColour(state);
      pen.fillRect(x, Math.round(top), 1, Math.round(top + count * scale) - Math.round(top));
      top += count * scale;
    }
  }
}

/** @param {View} view @param {Chart} chart */
function crowdOf(view, chart) {
  const seen = [...new Set(chart.population.flatMap((sample) => [...countsOf(sample).keys()]))];
  const busiest = seen.sort((a, b) => chart.states[b].ticks - chart.states[a].ticks).slice(0, MOST_STATES_NAMED);
  const keys = busiest.sort((a, b) => a - b).map((state) => ({ state, count: make("b", "") }));
  const legend = keys.map(({ state, count }) => {
    return make("div", "reading", make("span", "clip", swatch(state), clipped(statePath(chart, state))), count);
  });
  const plot = track(view, { height: Math.max(140, 21 * keys.length), draw: (surface) => drawPopulation(surface, chart) });
  const caption = make("p", "quiet");
  byId("population").append(caption, make("div", "lanes", make("div", "", ...legend), plot.element));
  return () => {
    const sample = chart.population[entryAt(chart.population, view.tick)];
    const counts = countsOf(sample);
    caption.textContent = `${chart.name}: ${counted(chart.agents, "agent")}${sample ? `, counted on tick ${sample[0]}` : ""}`;
    for (const { state, count } of keys) count.textContent = (counts.get(state) ?? 0).toLocaleString("en");
    plot.update();
  };
}

/** @param {View} view */
export function populationPanel(view) {
  const crowds = view.trace.charts.filter((chart) => chart.agents > 1).sort((a, b) => b.agents - a.agents);
  byId("population-panel").hidden = crowds.length === 0;
  const updates = crowds.slice(0, MOST_CROWDS).map((chart) => crowdOf(view, chart));
  if (crowds.length > MOST_CROWDS) {
    byId("population").append(make("p", "quiet", `And ${counted(crowds.length - MOST_CROWDS, "smaller crowd")}.`));
  }
  return () => updates.forEach((update) => update());
}
