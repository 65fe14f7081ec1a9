// The agent's variables on this tick, and plots of those that change.
import { byId, clipped, counted, make, whenChanged } from "./dom.js";
import { agentName, printed, searchTicks } from "./trace.js";
import { track } from "./track.js";

/** @import {Value, Variable} from "./trace.js" */
/** @import {Surface} from "./track.js" */
/** @import {View} from "./view.js" */

const MOST_PLOTS = 40;
const MOST_READINGS = 400;

/**
 * The place of the change that holds on a tick, or -1.
 * @param {Value[]} series Ticks and values in turn. @param {number} tick
 */
function changeAt(series, tick) {
  return searchTicks(series.length >> 1, (place) => Number(series[2 * place]), tick);
}

/** @param {View} view @param {Variable} variable @param {Value} value */
function valueText(view, { type, options }, value) {
  if (type === "agent") return agentName(view.trace, value, "none");
  return type === "options" ? String(options?.[Number(value)] ?? value) : printed(value);
}

/** @param {Surface} surface @param {View} view @param {Variable} variable @param {Value[]} series */
function drawPlot({ pen, height, from, to, x, colour, shadeColour }, view, variable, series) {
  const end = Math.min(to, view.agent.detail, view.agent.last) + 1;
  const spans = [];
  for (let place = Math.max(0, changeAt(series, from)); Number(series[2 * place]) < end; ++place) {
    const until = Math.min(end, Number(series[2 * place + 2] ?? end));
    spans.push({ left: Math.max(0, x(Number(series[2 * place]))), right: x(until), value: series[2 * place + 1] });
  }
  const ink = colour("text");
  if (variable.type !== "int" && variable.type !== "float") {
    for (const { left, right, value } of spans) {
      pen.fillStyle = variable.type === "options" ? shadeColour(Number(value))
        : value ? shadeColour(Number(value) - 1) : "transparent";
      pen.fillRect(left, 0, right - left, height);
      pen.fillStyle = ink;
      const text = valueText(view, variable, value);
      if (right - left > 16 && pen.measureText(text).width < right - left - 4) pen.fillText(text, left + 3, height / 2);
    }
    return;
  }
  const numbers = spans.flatMap(({ value }) => (typeof value === "number" ? [value] : []));
  if (numbers.length === 0) return;
  const low = numbers.reduce((a, b) => Math.min(a, b));
  const high = numbers.reduce((a, b) => Math.max(a, b));
  // One upright stroke for each column of pixels keeps a dense plot quick, and loses no peak.
  pen.fillStyle = colour("accent");
  let column = { x: -1, top: 0, bottom: 0 };
  let before = NaN;
  const flush = () => pen.fillRect(column.x, column.top, 1.5, column.bottom - column.top + 1.5);
  for (const { left, right, value } of spans) {
    const y = typeof value !== "number" ? NaN : 3 + (height - 7) * (high > low ? (high - value) / (high - low) : 0.5);
    const start = Number.isNaN(before) ? y : before;
    before = y;
    if (Number.isNaN(y)) continue;
    if (Math.floor(left) !== column.x) {
      if (column.x >= 0) flush();
      column = { x: Math.floor(left), top: start, bottom: start };
    }
    column.top = Math.min(column.top, y);
    column.bottom = Math.max(column.bottom, y);
    if (Math.floor(right) > column.x) pen.fillRect(column.x, y, right - column.x, 1.5);
  }
  flush();
  return `${Number(low.toPrecision(4))} to ${Number(high.toPrecision(4))}`;
}

/** @param {View} view @param {Variable} variable @param {Value[]} series */
function readingOf(view, variable, series) {
  const value = make("b", "clip");
  const range = make("span", "quiet range clip");
  const element = make("div", "reading", clipped(String(variable.name)), range, value);
  const update = () => {
    const place = view.hasDetail(view.tick) ? changeAt(series, view.tick) : -1;
    value.textContent = place < 0 ? "unknown" : valueText(view, variable, series[2 * place + 1]);
    element.classList.toggle("changed", place > 0 && series[2 * place] === view.tick);
  };
  return { element, update, range };
}

/** @param {View} view */
export function variablesPanel(view) {
  /** @type {{update: () => void}[]} */
  let parts = [];
  const build = whenChanged(
    () => [view.agent],
    () => {
      const { variables } = view.chart;
      const [plots, others] = [make("div", "lanes"), make("div", "others")];
      parts = [];
      variables.slice(0, MOST_READINGS).forEach((variable, index) => {
        const series = view.detail.values[index] ?? [];
        const reading = readingOf(view, variable, series);
        parts.push(reading);
        if (series.length <= 2 || plots.childElementCount >= 2 * MOST_PLOTS) return others.append(reading.element);
        const plot = track(view, {
          height: variable.type === "int" || variable.type === "float" ? 34 : 22,
          draw(surface) {
            reading.range.textContent = reading.range.title = drawPlot(surface, view, variable, series) ?? "";
          },
        });
        parts.push(plot);
        plots.append(reading.element, plot.element);
      });
      const hidden = variables.length - MOST_READINGS;
      const note = variables.length === 0 ? "This chart has no variables."
        : view.agent.detail < 0 ? "To keep this report small, their values were not recorded."
        : hidden > 0 ? `And ${counted(hidden, "more variable")}.` : "";
      byId("variables-name").textContent = `Variables of ${view.agent.name}`;
      byId("variables").replaceChildren(plots, others, make("p", "quiet", note));
    },
  );
  return () => {
    build();
    for (const part of parts) part.update();
  };
}
