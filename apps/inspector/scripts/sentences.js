// Puts what happened on a tick into plain sentences.
import { counted, joined, make } from "./dom.js";
import { agentName, printed, statePath } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Row, Step, Value} from "./trace.js" */
/** @import {View} from "./view.js" */

/** @typedef {{kind: string, mark: string, words: Content[]}} Sentence */

/** @param {Value} text */
const code = (text) => make("code", "", String(text));
/** @param {Value} text */
const bold = (text) => make("b", "", String(text));

/** @param {Row} row */
export function cellOf(row) {
  return row.row > 0 ? `${row.file} row ${row.row}` : String(row.file || "C++");
}

/** Whether a row is due only when an event comes. @param {Row} row */
export function waitsForEvent({ on }) {
  return !/^(|enter|entry|exit|tick|update|C\+\+|(after|for|every)[\s(].*)$/is.test(on);
}

/** What a row does, as it stands after "to" and in the past tense. @param {Row} row @returns {Content[][]} */
export function deedOf(row) {
  /** @param {string} plain @param {string} past @param {Content[]} rest */
  const forms = (plain, past, ...rest) => [[plain, ...rest], [past, ...rest]];
  const to = String(row.to);
  if (!to) return row.do ? forms("run ", "Ran ", code(row.do)) : forms("fire", "Fired");
  if (/^stay$/i.test(to)) return forms("stay", "Stayed");
  if (/^back$/i.test(to)) return forms("go ", "Went ", bold("back"));
  if (to === "C++") return forms("go ", "Went ", "where C++ chose");
  if (/[,:]/.test(to)) return forms("pick from ", "Picked from ", code(to));
  return /^resume\s/i.test(to) ? forms("resume ", "Resumed ", bold(to.slice(7))) : forms("go to ", "Went to ", bold(to));
}

/** @param {Row} row @param {boolean} held @returns {Content[]} */
export function conditionOf(row, held) {
  return [row.if === "C++" ? "its C++ guard" : code(row.if), held ? " was true" : " was false"];
}

/** The values that the row's `if` read. @param {Row} row @param {Value[]} values */
export function termsOf(row, values) {
  return values.flatMap((value, place) => {
    if (value === null) return [];
    return [" ", make("span", "term", `${row.terms[place]} = `, bold(printed(value)))];
  });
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
    case "c":
      return sentence("chosen", "➜", ...done, ...(row.do && row.do !== row.to ? [" and ran ", code(row.do)] : []), ...reasonOf(row));
    case "o": {
      const obstacle = /^back$/i.test(row.to) ? "there was nothing to go back to"
        : /[,:]/.test(row.to) ? "each choice was active already or had no weight" : "it was there already";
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
    case "e": return note("!", "Handled its own event ", bold(subject), ".");
    case "+": return note("↳", "Entered ", bold(statePath(view.chart, Number(subject))), ".");
    case "-": return note("↰", "Left ", bold(statePath(view.chart, Number(subject))), ".");
    case "s": return note("“", "Said ", make("q", "", String(subject)));
    case "c": return note("ƒ", "Called ", code(subject), ".");
    default: return note("?", String(subject));
  }
}
