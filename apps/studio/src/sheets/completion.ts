// Finds the names that could complete the word before the caret.
import type { Checked } from "../protocol";

export interface Suggestion {
  text: string;
  /** Such as "state" or "event". */
  kind: string;
}

export interface Completion {
  /** The part of the cell's text that a suggestion replaces. */
  start: number;
  end: number;
  suggestions: Suggestion[];
}

export interface Context {
  /** The column's role, or "header" where a heading may be typed. */
  role: string;
  file: string;
  checked: Checked;
}

const MOST_SUGGESTIONS = 8;

const named = (kind: string, names: readonly string[]): Suggestion[] => names.map((text) => ({ text, kind }));
/** A word that ends with `_` is followed by a space. */
const words = (list: string): Suggestion[] => named("word", list.split(" ").map((word) => word.replaceAll("_", " ")));

const HEADINGS = named("column", [
  "state", "on", "if", "do", "to", "kind", "note", "variable", "type", "start", "constant", "value", "event", "agent",
  "chart", "count", "group", "at", "expect", "condition",
]);
const FUNCTIONS = named("function", [
  "in", "min", "max", "clamp", "abs", "sign", "sqrt", "distance", "floor", "ceil", "round", "if", "choose", "alive",
  "count", "sum", "lowest", "highest", "pick", "chance", "random",
].map((name) => `${name}(`));
const VALUES = words("and_ or_ not_ true false self none value sender elapsed dt timescale index ticks");
const TRIGGERS = words("enter exit tick after_ every_ for_ done any");
const ACTIONS = words("say_ send_ raise_ cancel_ spawn_ remove_ freeze_ timescale");
const CLAUSES = words("to_ after_ with_ where_ all");
const TARGETS = words("back stay resume_ best_ defer");

/** The start of a state's name, which may have spaces, at the end of the text. */
const STATE = /[^\s,:(][^,:(]*$|$/;
const WORD = /[\p{L}\p{N}_]*$/u;
const EVENT = /[\p{L}\p{N}_.]*$/u;

/** Returns the pattern of what is being typed at the end of `text`, and all that may stand there. */
function candidates(text: string, { role, file, checked }: Context): [RegExp, Suggestion[]] {
  // A test, or a sheet of agents, may speak of any chart.
  const own = checked.charts.filter((chart) => chart.file === file);
  const charts = own.length > 0 && !/\.(in\([^)]*|[\p{L}\p{N}_]*)$/u.test(text) ? own : checked.charts;
  const paths = charts.flatMap((chart) => chart.states);
  const lastName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const uses = new Map<string, number>();
  for (const name of paths.map(lastName)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const shortest = paths.map((path) => (uses.get(lastName(path)) === 1 ? lastName(path) : path));
  const states = named("state", [...shortest, ...(/\/[^,:(]*$/.test(text) ? paths : [])]);
  const names = named("name", charts.flatMap((chart) => chart.names));
  const [events, agents] = [named("event", checked.events), named("agent", checked.agents)];
  const chartNames = named("chart", checked.charts.map((chart) => chart.name));
  const expression = (more: Suggestion[] = []): [RegExp, Suggestion[]] => {
    if (/\bin\([^)]*$/i.test(text)) return [STATE, states];
    if (/\.[\p{L}\p{N}_]*$/u.test(text)) return [WORD, [...names, ...named("function", ["in("])]];
    return [WORD, [...names, ...agents, ...more, ...VALUES, ...FUNCTIONS]];
  };
  switch (role) {
    case "header": return [/^.*$/s, HEADINGS];
    case "state": return [STATE, named("state", paths)];
    case "on": return /^(after|every|for)\s/i.test(text) ? expression() : [EVENT, [...events, ...TRIGGERS]];
    case "to":
      if (/:[^,]*$/.test(text)) return expression();
      if (/^(resume|best)\s[^,]*$/i.test(text)) return [/(?<=^(resume( shallow)?|best)\s+)(?!shallow ).*$/i, states];
      return [STATE, [...states, ...TARGETS]];
    case "do":
      if (/\b(send|raise|cancel)\s+[^\s;]*$/i.test(text)) return [EVENT, events];
      return /(^|[;\n])\s*[\p{L}\p{N}_]*$/u.test(text) ? [WORD, [...names, ...ACTIONS]] : expression(CLAUSES);
    case "kind":
      if (/\bwith\s/i.test(text)) return expression();
      return [WORD, /\buse\s+\S*$/i.test(text) ? chartNames : words("initial parallel final use_ with_")];
    case "type": return [WORD, words("int float bool agent formula shared_")];
    case "event": return [EVENT, events];
    case "agent": case "group": return [WORD, agents];
    case "chart": return [/^.*$/s, chartNames];
    case "at": return expression(words("by_ after_"));
    case "if": case "condition": case "expect": case "start": case "value": case "count": return expression();
    default: return [WORD, []];
  }
}

/** Whether the text ends inside quotes, and not inside the braces of a `say`. */
function endsInQuotes(text: string): boolean {
  const parts = text.split('"');
  return parts.length % 2 === 0 && !/\{[^}]*$/.test(parts[parts.length - 1]);
}

/** Unless the user has asked for the list, it appears only for a word that is begun and is no whole name yet. */
export function complete(text: string, caret: number, context: Context, isAsked: boolean): Completion | undefined {
  const head = text.slice(0, caret);
  if (head.startsWith("#") || endsInQuotes(head)) return undefined;
  const [pattern, all] = candidates(head, context);
  const typed = pattern.exec(head)?.[0] ?? "";
  const start = typed.toLowerCase();
  const matches = all.filter((each) => each.text.toLowerCase().startsWith(start));
  const isWhole = matches.some((each) => each.text.toLowerCase().trimEnd() === start);
  const isInsideWord = /^[\p{L}\p{N}_]/u.test(text.slice(caret));
  if (!isAsked && (start === "" || isWhole || isInsideWord)) return undefined;
  const inner = all.filter((each) => each.text.toLowerCase().includes(`/${start}`));
  const unique = new Map([...matches, ...inner].map((each) => [each.text, each]));
  const suggestions = [...unique.values()].slice(0, isAsked ? 10 * MOST_SUGGESTIONS : MOST_SUGGESTIONS);
  return suggestions.length === 0 ? undefined : { start: caret - typed.length, end: caret, suggestions };
}
