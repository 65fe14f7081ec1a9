// Shows a colour key for each chart in the timeline. It is needed because a short visit has no room for its name.
import { colourIndicesOf, swatch } from "./colours.js";
import { andMore, make } from "./dom.js";
import { stateName, statePath } from "./trace.js";

/** @import {Agent, Chart} from "./trace.js" */
/** @import {View} from "./view.js" */

const MAX_LEGENDS = 12;
const MAX_LEGEND_ENTRIES = 40;

/** @param {Chart[]} charts @param {Chart} chart */
function legendOf(charts, chart) {
  const leaves = [...colourIndicesOf(chart).keys()];
  const shown = leaves.slice(0, MAX_LEGEND_ENTRIES);
  const names = shown.map((leaf) => stateName(chart, leaf));
  const entries = shown.map((leaf, position) => {
    const isUnique = names.indexOf(names[position]) === names.lastIndexOf(names[position]);
    return make("span", "", swatch(chart, leaf), isUnique ? names[position] : statePath(chart, leaf));
  });
  // A live reload adds a chart with the same name.
  const version = charts.filter(({ name }) => name === chart.name).indexOf(chart) + 1;
  const title = make("span", "quiet", `Colours of ${chart.name}${version > 1 ? ` (version ${version})` : ""}:`);
  return make("div", "bar", title, ...entries, ...andMore(entries.length, leaves.length, "state"));
}

/**
 * Returns the keys of these agents' charts. If there are too many, returns those around the selected agent's chart.
 * @param {View} view @param {Agent[]} agents
 */
export function legendsOf({ trace: { charts }, agent }, agents) {
  const used = [...new Set([...agents, agent].map(({ chart }) => chart))];
  const position = used.indexOf(agent.chart);
  const start = position - (position % MAX_LEGENDS);
  const legends = used.slice(start, start + MAX_LEGENDS).map((chart) => legendOf(charts, charts[chart]));
  if (legends.length === used.length) return legends;
  return [...legends, make("p", "quiet", "Select an agent of another chart to see its colours.")];
}
