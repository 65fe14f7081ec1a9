// Puts what happened on a tick into plain sentences.
import { counted, joined, make } from "./dom.js";
import { agentName, printed, statePath } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Row, Step, Value} from "./trace.js" */
/** @import {View} from "./view.js" */

/** @typedef {{kind: string, mark: string, words: Content[]}} Sentence */

const LONGEST_EXCERPT = 32;

/** @param {Value} text */
const code = (text) => make("code", "", String(text));
/** @param {Value} text */
const bold = (text) => make("b", "", String(text));

/** The start of a `do` that did not run, so that it does not bury the reason. @param {string} text */
function excerpt(text) {
  const letters = [...String(text)];
  const shown = letters.length > LONGEST_EXCERPT ? `${letters.slice(0, LONGEST_EXCERPT - 1).join("")}…` : text;
  return Object.assign(code(shown), { title: text });
}

/** Where a row stands, with the file's folders only in the tooltip. @param {Row} row */
export function cellOf({ file, row }) {
  const name = String(file || "C++").replace(/^[^[]*[/\\]/, "");
  const unit = /\.(scxml|[ch](pp|xx)?|cc|hh|inl)$/i.test(name) ? "line" : "row";
  return Object.assign(make("span", "cell", row > 0 ? `${name} ${unit} ${row}` : name), { title: file });
}

/** Whether the row is C++ that may choose a state by itself. @param {Row} row */
export function isHook(row) {
  return row.do === "C++" && !row.to && !/^(enter|entry|exit)$/i.test(row.on);
}

/** @param {Row} row */
export function goesBack({ to }) {
  return /^back$/i.test(to);
}

/** @param {Row} row */
export function isWeighted({ to }) {
  return /[,:]/.test(to);
}

/** Whether a row is due only when an event comes. @param {Row} row */
export function waitsForEvent({ on }) {
  return !/^(|enter|entry|exit|tick|update|(after|for|every)[\s(].*)$/is.test(on);
}

/** What a row does, as it stands after "to" and in the past tense. @param {Row} row @returns {Content[][]} */
export function deedOf(row) {
  /** @param {string} plain @param {string} past @param {Content[]} rest */
  const forms = (plain, past, ...rest) => [[plain, ...rest], [past, ...rest]];
  const to = String(row.to);
  if (!to) return row.do ? [["run ", excerpt(row.do)], ["Ran ", code(row.do)]] : forms("fire", "Fired");
  if (/^stay$/i.test(to)) return forms("stay", "Stayed");
  if (goesBack(row)) return forms("go ", "Went ", bold("back"));
  if (isWeighted(row)) return forms("pick from ", "Picked from ", code(to));
  if (/^resume\s/i.test(to)) return forms("resume ", "Resumed ", bold(to.slice(7)));
  return forms("go to ", "Went to ", bold(to));
}

/** @param {Row} row @param {boolean} held @returns {Content[]} */
export function conditionOf(row, held) {
  return [row.if === "C++" ? "its C++ guard" : code(row.if), held ? " was true" : " was false"];
}

/** The values that the row's `if` read, in its own order. @param {Row} row @param {Value[]} values */
export function termsOf(row, values) {
  /** @param {string} text */
  const wordsOf = (text) => String(text).toLowerCase().split(/[^\p{L}\p{N}_]+/u);
  const words = wordsOf(row.if);
  const terms = values.flatMap((value, place) => (value === null ? [] : [{ name: row.terms[place], value }]));
  terms.sort((a, b) => words.indexOf(wordsOf(a.name)[0]) - words.indexOf(wordsOf(b.name)[0]));
  return terms.flatMap(({ name, value }) => [" ", make("span", "term", `${name} = `, bold(printed(value)))]);
}

/** Why a row was chosen: its trigger and its `if`. @param {Row} row @returns {Content[]} */
export function reasonOf(row) {
  const reasons = [];
  if (waitsForEvent(row)) reasons.push(/^any$/i.test(row.on) ? ["an event came"] : [code(row.on), " came"]);
  else if (/^(after|for|every)\b/i.test(row.on)) reasons.push([code(row.on), " was due"]);
  if (row.if) reasons.push(conditionOf(row, true));
  return reasons.length > 0 ? [", because ", ...joined(reasons, " and ")] : [];
}

/** @param {View} view @param {Row} row @param {Value} verdict @param {Value[]} values @returns {Sentence} */
function rowSentence(view, row, verdict, values) {
  const [deed, done] = deedOf(row);
  /** @param {string} kind @param {string} mark @param {Content[]} words */
  const sentence = (kind, mark, ...words) => ({
    kind,
    mark,
    words: [...words, ".", ...termsOf(row, verdict === "w" ? values.slice(0, -1) : values)],
  });
  const although = row.if ? [", although ", ...conditionOf(row, true)] : [];
  switch (verdict) {
    case "n":
      return sentence("failed", "✗", "Did not ", ...deed, ", because ", ...conditionOf(row, false));
    case "f":
      return sentence("ran", "✓", ...done, ...reasonOf(row));
    case "c": {
      if (isHook(row)) return sentence("chosen", "➜", "Ran a C++ hook, which chose a state");
      const action = row.do ? [" and ran ", code(row.do)] : [];
      return sentence("chosen", "➜", ...done, ...action, ...reasonOf(row));
    }
    case "o": {
      const obstacle = goesBack(row) ? "there was nothing to go back to"
        : isWeighted(row) ? "each choice was active already or had no weight" : "it was there already";
      return sentence("passed", "–", "Did not ", ...deed, ...although, `: ${obstacle}`);
    }
    case "l":
      return sentence("passed", "–", "Did not ", ...deed, ...although, ": a row of another region won");
    case "h":
      return sentence("ran", "✓", "Ran a C++ hook, which chose no state");
    case "w": {
      const due = values.at(-1);
      if (typeof due !== "number") return sentence("waiting", "–", "The timer ", code(row.on), " is spent");
      const wait = ` is due on tick ${due}, in ${counted(due - view.tick, "tick")} (${view.seconds(due - view.tick)})`;
      return sentence("waiting", "…", "Waited to ", ...deed, ": ", code(row.on), wait);
    }
    default:
      return sentence("passed", "?", "Tried to ", ...deed);
  }
}

/** @param {View} view @param {Step} step @returns {Sentence} */
export function sentenceOf(view, [kind, subject, ...rest]) {
  if (typeof kind === "number") return rowSentence(view, view.chart.rows[kind], subject, rest);
  /** @param {string} mark @param {Content[]} words */
  const note = (mark, ...words) => ({ kind: "note", mark, words });
  switch (kind) {
    case "m": return note("✉", "Got ", bold(subject), ` from ${agentName(view.trace, rest[0], "the game")}.`);
    case "e": return note("!", "Got its own event ", bold(subject), ".");
    case "+": return note("↳", "Entered ", bold(statePath(view.chart, Number(subject))), ".");
    case "-": return note("↰", "Left ", bold(statePath(view.chart, Number(subject))), ".");
    case "s": return note("“", "Said ", make("q", "", String(subject)));
    case "c": return note("ƒ", "Called ", code(subject), ".");
    case "t": return note("…", "The rest of this tick is left out.");
    default: return note("?", String(subject));
  }
}
