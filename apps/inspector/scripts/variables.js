// Shows the agent's variables and the shared ones on the current tick, and plots the variables that change.
import { timescaleSeries } from "./clock.js";
import { button, byId, clipped, counted, make, whenChanged } from "./dom.js";
import { agentName, comesOrGoes, formatValue, isPresent, searchTicks } from "./trace.js";
import { track } from "./track.js";

/** @import {SharedVariable, Value, Variable} from "./trace.js" */
/** @import {Surface} from "./track.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} History The values of one variable over time.
 * @property {Variable} variable
 * @property {Value[]} series Pairs of a tick and a value, in one flat list.
 * @property {number} last The last tick that was recorded.
 * @property {(tick: number) => string} absence Returns the text for a tick on which it has no value.
 */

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

/** @param {Surface} surface @param {View} view @param {History} history */
function drawPlot({ context, height, from, to, x, colour, paletteColour }, view, { variable, series, last }) {
  const end = Math.min(to, last) + 1;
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

/** @param {View} view @param {History} history */
function readoutOf(view, { variable, series, last, absence }) {
  const value = make("b", "clip");
  const range = make("span", "quiet range clip");
  const reading = make("div", "reading", clipped(String(variable.name)), range, value);
  const directions = /** @type {(1 | -1)[]} */ (series.length > 2 ? [-1, 1] : []);
  const jumps = directions.map((direction) => changeButton(view, variable, series, direction));
  const element = make("div", "variable", reading, ...jumps.map((jump) => jump.element));
  const update = () => {
    const change = view.tick <= last ? changeAt(series, view.tick) : -1;
    value.textContent = change < 0 ? absence(view.tick) : valueText(view, variable, series[2 * change + 1]);
    for (const jump of jumps) jump.update();
    reading.classList.toggle("changed", change > 0 && series[2 * change] === view.tick);
  };
  return { element, update, range };
}

/**
 * Returns a plot of each variable that changes, and a list of the others.
 * @param {View} view @param {History[]} histories
 */
function variableList(view, histories) {
  const [plots, others] = [make("div", "lanes"), make("div", "others")];
  /** @type {{update: () => void}[]} */
  const parts = [];
  for (const history of histories.slice(0, MAX_READOUTS)) {
    const readout = readoutOf(view, history);
    parts.push(readout);
    if (history.series.length <= 2 || plots.childElementCount >= 2 * MAX_PLOTS) {
      others.append(readout.element);
      continue;
    }
    const plot = track(view, {
      height: history.variable.type === "int" || history.variable.type === "float" ? 34 : 22,
      draw(surface) {
        readout.range.textContent = readout.range.title = drawPlot(surface, view, history) ?? "";
      },
    });
    parts.push(plot);
    plots.append(readout.element, plot.element);
  }
  const hidden = histories.length - MAX_READOUTS;
  const note = hidden > 0 ? `And ${counted(hidden, "more variable")}.` : "";
  return { elements: [plots, others], note, update: () => parts.forEach((part) => part.update()) };
}

/** @param {View} view */
export function variablesPanel(view) {
  let update = () => {};
  const build = whenChanged(
    () => [view.agent],
    () => {
      const { agent, chart, detail } = view;
      /** @param {number} tick */
      const absence = (tick) => (comesOrGoes(agent) && !isPresent(agent, tick) ? "–" : "unknown");
      const last = Math.min(agent.detail, agent.last);
      /** @type {History[]} */
      const histories = chart.variables.map((variable, index) => {
        return { variable, series: detail.values[index] ?? [], last, absence };
      });
      const series = timescaleSeries(agent);
      const variable = { name: "timescale", type: "float" };
      if (series.length > 0) histories.unshift({ variable, series, last: agent.last, absence });
      const list = variableList(view, histories);
      update = list.update;
      const note = histories.length === 0 ? "This chart has no variables."
        : agent.detail < 0 ? "To keep this report small, their values were not recorded." : list.note;
      byId("variables-name").textContent = `Variables of ${agent.name}`;
      byId("variables").replaceChildren(...list.elements, make("p", "quiet", note));
    },
  );
  return () => {
    build();
    update();
  };
}

/**
 * The trace holds a shared variable's agents and options as text. Here each text gets a number, as an option has.
 * @param {SharedVariable} shared @returns {History}
 */
function sharedHistory({ name, type, values, last }) {
  const absence = () => "unknown";
  if (type !== "agent" && type !== "options") return { variable: { name, type }, series: values, last, absence };
  /** @type {Map<string, number>} */
  const numbers = new Map();
  const series = values.map((value, index) => {
    if (index % 2 === 0) return value;
    if (!numbers.has(String(value))) numbers.set(String(value), numbers.size);
    return Number(numbers.get(String(value)));
  });
  return { variable: { name, type: "options", options: [...numbers.keys()] }, series, last, absence };
}

/** @param {View} view */
export function sharedPanel(view) {
  const isByMachine = () => view.trace.shared.some(({ machine }) => machine !== undefined);
  let update = () => {};
  const build = whenChanged(
    () => [view.trace, isByMachine() && view.agent.id],
    () => {
      const own = view.trace.shared.filter(({ machine }) => machine === undefined || machine === view.agent.id);
      const list = variableList(view, own.map(sharedHistory));
      update = list.update;
      byId("shared-panel").hidden = own.length === 0;
      byId("shared").replaceChildren(...list.elements, ...(list.note ? [make("p", "quiet", list.note)] : []));
    },
  );
  return () => {
    build();
    update();
  };
}
