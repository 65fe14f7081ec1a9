// Shows the sentences that the stance program wrote into the page, and fills in their placeholders.
// The wording is defined only in apps/cli/inspection/sentences.cpp, which `--why` also uses.
import { counted, make } from "./dom.js";
import { agentName, formatValue, statePath } from "./trace.js";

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
 * @property {Span[]} [reason] The part that starts ", because". Only a row that was chosen has it.
 */

/** @type {Record<string, (view: View, value: Value) => string>} */
const PLACEHOLDERS = {
  value: (_, value) => formatValue(value),
  statePath: (view, state) => statePath(view.chart, Number(state)),
  senderName: (view, id) => agentName(view.trace, id, "the game"),
  timeUntil: (view, tick) => `${counted(Number(tick) - view.tick, "tick")} (${view.seconds(Number(tick) - view.tick)})`,
};

/**
 * Returns the sentence for a step. The key is the same as that of `sentence_key` in sentences.cpp.
 * @param {View} view @param {Step} step
 */
export function sentenceOf(view, [kind, verdict, ...values]) {
  const nulls = values.map((value) => (value === null ? 0 : 1)).join("");
  return view.chart.sentences[typeof kind === "string" ? kind : `${kind}:${verdict}:${nulls}`];
}

/**
 * Returns the elements of a phrase, with its placeholders filled in from `step`.
 * @param {View} view @param {Span[]} spans @param {Value[]} step @returns {Content[]}
 */
export function renderPhrase(view, spans, step = []) {
  return spans.map((span) => {
    if (typeof span === "string") return span;
    const [tag, content, detail = ""] = span;
    if (typeof content === "number") return make(tag, "", PLACEHOLDERS[detail](view, step[content]));
    return Object.assign(make(tag, "", content), detail ? { title: detail } : {});
  });
}

/** Returns a "name = value" label for each term that the `if` read. @param {Sentence} sentence @param {Step} step */
export function renderTerms({ terms = [] }, step) {
  return terms.flatMap(([name, field]) => [
    " ",
    make("span", "term", `${name} = `, make("b", "", formatValue(step[field]))),
  ]);
}

/** Returns an element that says where a row was written. Its tooltip has the file's whole path. @param {Row} row */
export function renderLocation({ file, info }) {
  return Object.assign(make("span", "cell", info.location), { title: file });
}
