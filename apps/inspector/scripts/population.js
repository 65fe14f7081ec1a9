// Plots how many agents of a crowd are in each state over time.
import { swatch } from "./colours.js";
import { andMore, byId, clipped, counted, make, whenChanged } from "./dom.js";
import { comesOrGoes, entryAt, statePath, withAncestors } from "./trace.js";
import { track } from "./track.js";

/** @import {Chart} from "./trace.js" */
/** @import {Surface} from "./track.js" */
/** @import {View} from "./view.js" */

const MAX_CROWDS = 12;
const MAX_REGIONS = 8;
const MAX_STATES_NAMED = 30;

/** @param {number[]} sample A tick, followed by pairs of a state and a count. */
function countsOf(sample = []) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (let index = 1; index + 1 < sample.length; index += 2) counts.set(sample[index], Number(sample[index + 1]));
  return counts;
}

/**
 * Returns the states that any agent was in, grouped by parallel region. An agent is in at most one state of a
 * region, so the counts of one region can be stacked in a plot.
 * @param {Chart} chart
 */
function regionsOf(chart) {
  const seen = new Set(chart.population.flatMap((sample) => [...countsOf(sample).keys()]));
  /** @param {number} state */
  const isRegion = (state) => chart.states[chart.states[state].parent]?.kind === "parallel";
  /** @type {Map<number, number[]>} */
  const regions = new Map();
  for (const state of [...seen].sort((a, b) => a - b)) {
    const region = [...withAncestors(chart, [state])].find(isRegion) ?? 0;
    if (!regions.get(region)?.push(state)) regions.set(region, [state]);
  }
  return [...regions];
}

/** @param {Surface} surface @param {Chart} chart @param {number[]} states */
function drawPopulation({ context, width, height, tickAt, colour, stateColour }, chart, states) {
  const wanted = new Set(states);
  const samples = chart.population.map((sample) =>
    [...countsOf(sample)].filter(([state]) => wanted.has(state)).sort(([a], [b]) => a - b),
  );
  const totals = samples.map((counts) => counts.reduce((sum, [, count]) => sum + count, 0));
  const peak = totals.reduce((a, b) => Math.max(a, b), 1);
  const scale = height / peak;
  for (let x = 0; x < width; ++x) {
    const index = entryAt(chart.population, tickAt(x + 0.5));
    let top = height - totals[index] * scale;
    for (const [state, count] of samples[index] ?? []) {
      context.fillStyle = stateColour(chart, state);
      context.fillRect(x, Math.round(top), 1, Math.round(top + count * scale) - Math.round(top));
      top += count * scale;
    }
  }
  context.fillStyle = colour("text");
  context.fillText(peak.toLocaleString("en"), 3, 9);
  context.fillText("0", 3, height - 8);
}

/** @param {View} view @param {Chart} chart @param {number} region @param {number[]} states */
function regionPlot(view, chart, region, states) {
  const busiest = [...states].sort((a, b) => chart.states[b].ticks - chart.states[a].ticks).slice(0, MAX_STATES_NAMED);
  const keys = busiest.sort((a, b) => a - b).map((state) => ({ state, count: make("b", "") }));
  const legend = keys.map(({ state, count }) => {
    const name = statePath(chart, state).slice(region && region !== state ? statePath(chart, region).length + 1 : 0);
    return make("div", "reading", make("span", "clip", swatch(chart, state), clipped(name)), count);
  });
  const height = Math.max(80, 21 * keys.length);
  const plot = track(view, { height, draw: (surface) => drawPopulation(surface, chart, states) });
  const caption = make("span", "quiet hint");
  const { agents, charts } = view.trace;
  const hasTurnover = agents.some((agent) => charts[agent.chart] === chart && comesOrGoes(agent));
  byId("population").append(
    make("h3", "", region ? `${chart.name}: ${statePath(chart, region)} ` : `${chart.name} `, caption),
    make("div", "lanes", make("div", "", ...legend), plot.element),
  );
  return () => {
    const sample = chart.population[entryAt(chart.population, view.tick)];
    const counts = countsOf(sample);
    const when = sample && sample[0] !== view.tick ? `, as counted on tick ${sample[0]}` : "";
    const present = states.reduce((sum, state) => sum + (counts.get(state) ?? 0), 0);
    const here = hasTurnover ? `${present.toLocaleString("en")} here, of ` : "";
    caption.textContent = `${here}${counted(chart.agents, "agent")} in all${when}`;
    for (const { state, count } of keys) count.textContent = (counts.get(state) ?? 0).toLocaleString("en");
    plot.update();
  };
}

/**
 * Returns the charts that have several agents. Of a chart that a live run has reloaded, returns only one version.
 * @param {View} view
 */
function crowdsOf({ trace, tick, isLive }) {
  const crowds = trace.charts.filter((chart) => chart.agents > 1);
  /** @param {Chart} chart */
  const isInEffect = (chart) => {
    const versions = crowds.filter(({ name }) => name === chart.name);
    return chart === (versions.findLast(({ population }) => population[0]?.[0] <= tick) ?? versions[0]);
  };
  return (isLive ? crowds.filter(isInEffect) : crowds).sort((a, b) => b.agents - a.agents);
}

/** Fills the panel, and returns the functions that update its plots. @param {View} view */
function crowdPlots(view) {
  const box = byId("population");
  box.replaceChildren();
  const crowds = crowdsOf(view);
  byId("population-panel").hidden = crowds.length === 0;
  const updates = crowds.slice(0, MAX_CROWDS).flatMap((chart) => {
    const regions = regionsOf(chart);
    const plots = regions.slice(0, MAX_REGIONS).map(([region, states]) => regionPlot(view, chart, region, states));
    box.append(...andMore(plots.length, regions.length, "region"));
    return plots;
  });
  box.append(...andMore(MAX_CROWDS, crowds.length, "crowd"));
  return updates;
}

/** @param {View} view */
export function populationPanel(view) {
  /** @type {(() => void)[]} */
  let updates = [];
  const build = whenChanged(() => [view.trace, ...crowdsOf(view)], () => (updates = crowdPlots(view)));
  return () => {
    build();
    updates.forEach((update) => update());
  };
}
