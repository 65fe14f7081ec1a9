// Shows the agent's variables on the current tick, and plots the variables that change.
import { button, byId, clipped, counted, make, whenChanged } from "./dom.js";
import { agentName, formatValue, searchTicks } from "./trace.js";
import { track } from "./track.js";

/** @import {Value, Variable} from "./trace.js" */
/** @import {Surface} from "./track.js" */
/** @import {View} from "./view.js" */

const MAX_PLOTS = 40;
const MAX_READOUTS = 400;

/**
 * Returns the index of the change that is in effect on a tick, or -1.
 * @param {Value[]} series Pairs of a tick and a value, in one flat list. @param {number} tick
 */
function changeAt(series, tick) {
  return searchTicks(series.length >> 1, (change) => Number(series[2 * change]), tick);
}

/** @param {View} view @param {Variable} variable @param {Value} value */
function valueText(view, { type, options }, value) {
  if (type === "agent") return agentName(view.trace, value, "none");
  return type === "options" ? String(options?.[Number(value)] ?? value) : formatValue(value);
}

/** @param {Surface} surface @param {View} view @param {Variable} variable @param {Value[]} series */
function drawPlot({ context, height, from, to, x, colour, paletteColour }, view, variable, series) {
  const end = Math.min(to, view.agent.detail, view.agent.last) + 1;
  const spans = [];
  for (let change = Math.max(0, changeAt(series, from)); Number(series[2 * change]) < end; ++change) {
    const until = Math.min(end, Number(series[2 * change + 2] ?? end));
    spans.push({ left: Math.max(0, x(Number(series[2 * change]))), right: x(until), value: series[2 * change + 1] });
  }
  const textColour = colour("text");
  if (variable.type !== "int" && variable.type !== "float") {
    for (const { left, right, value } of spans) {
      context.fillStyle = variable.type === "options" ? paletteColour(Number(value))
        : value ? paletteColour(Number(value) - 1) : "transparent";
      context.fillRect(left, 0, right - left, height);
      context.fillStyle = textColour;
      const text = valueText(view, variable, value);
      const fits = right - left > 16 && context.measureText(text).width < right - left - 4;
      if (fits) context.fillText(text, left + 3, height / 2);
    }
    return;
  }
  const numbers = spans.flatMap(({ value }) => (typeof value === "number" ? [value] : []));
  if (numbers.length === 0) return;
  const low = numbers.reduce((a, b) => Math.min(a, b));
  const high = numbers.reduce((a, b) => Math.max(a, b));
  // Each pixel column gets one vertical line from its lowest value to its highest. This is fast and loses no peak.
  context.fillStyle = colour("accent");
  let column = { x: -1, top: 0, bottom: 0 };
  let before = NaN;
  const flush = () => context.fillRect(column.x, column.top, 1.5, column.bottom - column.top + 1.5);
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
    if (Math.floor(right) > column.x) context.fillRect(column.x, y, right - column.x, 1.5);
  }
  flush();
  return `${Number(low.toPrecision(4))} to ${Number(high.toPrecision(4))}`;
}

/**
 * Returns a button that goes to a variable's next or previous change. Its first value does not count as a change.
 * @param {View} view @param {Variable} variable @param {Value[]} series @param {1 | -1} direction
 */
function changeButton(view, variable, series, direction) {
  const findTick = () => {
    const change = direction > 0 ? Math.max(1, changeAt(series, view.tick) + 1) : changeAt(series, view.tick - 1);
    return change > 0 ? Number(series[2 * change]) : NaN;
  };
  const element = button("jump", () => view.goTo(findTick()), direction > 0 ? "»" : "«");
  element.title = element.ariaLabel = `${direction > 0 ? "Next" : "Previous"} change of ${variable.name}`;
  // A disabled button would lose the focus at the last change, so this one is only marked as disabled.
  return { element, update: () => (element.ariaDisabled = String(Number.isNaN(findTick()))) };
}

/** @param {View} view @param {Variable} variable @param {Value[]} series */
function readoutOf(view, variable, series) {
  const value = make("b", "clip");
  const range = make("span", "quiet range clip");
  const reading = make("div", "reading", clipped(String(variable.name)), range, value);
  const directions = /** @type {(1 | -1)[]} */ (series.length > 2 ? [-1, 1] : []);
  const jumps = directions.map((direction) => changeButton(view, variable, series, direction));
  const element = make("div", "variable", reading, ...jumps.map((jump) => jump.element));
  const update = () => {
    const change = view.hasDetail(view.tick) ? changeAt(series, view.tick) : -1;
    value.textContent = change < 0 ? "unknown" : valueText(view, variable, series[2 * change + 1]);
    for (const jump of jumps) jump.update();
    reading.classList.toggle("changed", change > 0 && series[2 * change] === view.tick);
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
      variables.slice(0, MAX_READOUTS).forEach((variable, index) => {
        const series = view.detail.values[index] ?? [];
        const readout = readoutOf(view, variable, series);
        parts.push(readout);
        if (series.length <= 2 || plots.childElementCount >= 2 * MAX_PLOTS) return others.append(readout.element);
        const plot = track(view, {
          height: variable.type === "int" || variable.type === "float" ? 34 : 22,
          draw(surface) {
            readout.range.textContent = readout.range.title = drawPlot(surface, view, variable, series) ?? "";
          },
        });
        parts.push(plot);
        plots.append(readout.element, plot.element);
      });
      const hidden = variables.length - MAX_READOUTS;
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
