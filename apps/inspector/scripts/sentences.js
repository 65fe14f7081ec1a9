// Shows the sentences that the stance program wrote into the page, and fills in their placeholders.
// The wording is defined only in apps/cli/inspection/sentences.cpp, which `--why` also uses.
import { button, counted, make } from "./dom.js";
import { agentName, formatValue, searchTicks, statePath } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Row, Step, Value} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {"span" | "b" | "code" | "q"} SpanTag
 * @typedef {[tag: SpanTag, text: string, tooltip?: string]} StyledText
 * @typedef {[tag: SpanTag, field: number, format: string]} Placeholder It stands for one field of a step.
 * @typedef {string | StyledText | Placeholder} Span
 */

/**
 * @typedef {object} Sentence
 * @property {string} kind A class in page.css.
 * @property {string} symbol
 * @property {Span[]} words
 * @property {[name: string, field: number][]} [terms] The values that the row's `if` read.
 * @property {{to: string, field?: number, note?: string, terms: [string, number][]}[]} [weights]
 * @property {Span[]} [reason] The part that starts ", because". Only a row that was chosen has it.
 */

/**
 * Returns a link to a tick, or plain text if the trace does not have that tick.
 * @param {View} view @param {number} tick @param {Value} [id] The agent to show there, if the trace has it.
 */
export function tickButton(view, tick, id = view.agent.id) {
  if (!(tick >= view.trace.first && tick <= view.trace.last)) return `tick ${tick}`;
  return button("link", () => view.goTo(tick, view.indexOf(Number(id), tick)), `tick ${tick}`);
}

/**
 * Returns the result of an assignment. A step leaves out a value that lasts to the end of the tick.
 * @param {View} view @param {Value[]} step
 */
function assignedValue({ chart, detail, tick, trace }, [, slot, ...written]) {
  const { type, options } = chart.variables[Number(slot)];
  const changes = detail.values[Number(slot)];
  const latest = searchTicks(changes.length / 2, (index) => Number(changes[2 * index]), tick);
  const value = written.length > 0 ? written[0] : changes[2 * latest + 1];
  if (type === "agent") return agentName(trace, value, "none");
  return formatValue(type === "options" ? (options?.[Number(value)] ?? value) : value);
}

/** @type {Record<string, (view: View, value: Value, step: Value[]) => Content>} */
const PLACEHOLDERS = {
  value: (_, value) => formatValue(value),
  statePath: (view, state) => statePath(view.chart, Number(state)),
  senderName: (view, id) => agentName(view.trace, id, "the game"),
  tick: (view, tick) => tickButton(view, Number(tick)),
  // The step of a letter that arrived names its sender. The others are steps of the sender itself.
  tickBefore: (view, ticks, [kind, , sender]) =>
    tickButton(view, view.tick - Number(ticks), kind === "m" ? sender : view.agent.id),
  tickAfter: (view, ticks, [, , name]) =>
    tickButton(view, view.tick + Number(ticks), view.trace.agents.find((agent) => agent.name === name)?.id),
  variableName: (view, slot) => String(view.chart.variables[Number(slot)].name),
  variableValue: (view, _, step) => assignedValue(view, step),
  timeUntil: (view, tick) => `${counted(Number(tick) - view.tick, "tick")} (${view.seconds(Number(tick) - view.tick)})`,
};

/**
 * Returns the sentence for a step. The key is the same as that of `sentence_key` in sentences.cpp.
 * @param {View} view @param {Step} step
 */
export function sentenceOf(view, [kind, verdict, ...values]) {
  /** @param {Value} value */
  const shapeOf = (value) => (value === null ? 0 : typeof value === "object" ? 2 : 1);
  const shape = values.map((value) => (Array.isArray(value) ? JSON.stringify(value) : shapeOf(value))).join("");
  return view.chart.sentences[typeof kind === "string" ? `${kind}:${shape}` : `${kind}:${verdict}:${shape}`];
}

/**
 * Returns the elements of a phrase, with its placeholders filled in from `step`.
 * @param {View} view @param {Span[]} spans @param {Value[]} step @returns {Content[]}
 */
export function renderPhrase(view, spans, step = []) {
  return spans.map((span) => {
    if (typeof span === "string") return span;
    const [tag, content, detail = ""] = span;
    if (typeof content === "number") return make(tag, "", PLACEHOLDERS[detail](view, step[content], step));
    return Object.assign(make(tag, "", content), detail ? { title: detail } : {});
  });
}

/**
 * Returns a "name = value" label for each term that an `if` or a weight read.
 * @param {{terms?: [string, number][]}} reader @param {Step} step
 */
export function renderTerms({ terms = [] }, step) {
  return terms.flatMap(([name, field]) => [
    " ",
    make("span", "term", `${name} = `, make("b", "", formatValue(step[field]))),
  ]);
}

/** Returns a table of a row's weights, if it has any. @param {Sentence} sentence @param {Step} step */
export function renderWeights({ weights = [] }, step) {
  const lines = weights.map((weight) => {
    const { to, field, note } = weight;
    const amount = [field === undefined ? "" : formatValue(step[field]), note ? `(${note})` : ""].join(" ").trim();
    const cells = [make("th", "", to), make("td", "amount", amount), make("td", "", ...renderTerms(weight, step))];
    return make("tr", note && field !== undefined ? "greatest" : "", ...cells);
  });
  return lines.length > 0 ? [make("table", "weights", make("tbody", "", ...lines))] : [];
}

/**
 * Returns an element that says where a row was written. Its tooltip has the file's whole path, and the place of the
 * `use` that brought the row in.
 * @param {Row} row
 */
export function renderLocation({ file, info }) {
  const title = info.usedAt ? `${file}, used at ${info.usedAt}` : file;
  return Object.assign(make("span", "cell", info.location), { title });
}
