// What the page and the engine say to each other. The engine's side is src/studio/ of the C++ sources.

/** The engine runs in a worker, in `stance studio`, or in a game. */
export type Mode = "browser" | "folder" | "game";

/**
 * A sheet, named from the world's folder: "guard.csv", "tests/ambush.md", or "book.xlsx[Boss]" for a worksheet, whose
 * text is then CSV. A sheet in "tests/" is a test, and not a part of the world. Only a server reads Markdown and SCXML.
 */
export interface SheetFile {
  name: string;
  text: string;
  /** True for a worksheet or an SCXML file on a server. */
  readOnly?: boolean;
}

/** Rows count from 1, as in a spreadsheet. In Markdown a row is a line. */
export interface Place {
  file: string;
  row: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  /** It counts from 1. It and `row` are 0 where they are unknown, and `file` is empty for the whole world. */
  column: number;
  message: string;
}

/** The row's text is `before + raw.join(separator) + after`, so a row that is not edited keeps every byte. */
export interface SplitRow {
  /** What each cell means, without its quotes. */
  cells: string[];
  raw: string[];
  before: string;
  /** It includes the line break, if there is one. */
  after: string;
  /** A line of Markdown that is no row of a table has one cell. So has the line of dashes under a header. */
  kind: "cells" | "prose" | "dashes";
  /** Only in a header: the language's own name for each column, such as "state" or "to", or "" for any other. */
  columns?: string[];
}

export interface SplitSheet {
  /** What comes before the first row, such as Excel's "sep=;" line. */
  before: string;
  separator: string;
  rows: SplitRow[];
}

export interface EventInfo {
  name: string;
  /** Such as "float" or "damage: int, by: agent". It is empty if the events table does not say. */
  type: string;
}

export interface ChartInfo {
  name: string;
  file: string;
  /** Full paths, such as "Air/Jump", in chart order. */
  states: string[];
  /** Its variables, constants and formulas, and the options of its variables. */
  names: string[];
}

/** The names are there even if the sheets have errors, as far as they could be read. */
export interface Checked {
  /** Whether the world can run. */
  ok: boolean;
  diagnostics: Diagnostic[];
  charts: ChartInfo[];
  events: string[];
  /** Agents and groups. */
  agents: string[];
}

/** A chart in Graphviz's language. The keys of `states` and `edges` are the ids of groups in the SVG. */
export interface Drawing {
  /** It is empty if the chart has errors in its states or targets, or is too large. `note` then says why. */
  dot: string;
  note: string;
  states: Record<string, string>;
  /** `to` is the path of the state that the edge leads to. */
  edges: Record<string, { rows: Place[]; to?: string }>;
}

export interface Variable {
  name: string;
  type: "int" | "float" | "bool" | "agent" | "option";
  /** As `say` would print it. */
  value: string;
  options?: string[];
}

export interface AgentSummary {
  id: number;
  name: string;
  chart: string;
  status: "running" | "finished" | "stopped";
  /** The paths of its innermost active states. */
  states: string[];
}

export interface AgentDetails extends AgentSummary {
  variables: Variable[];
  /** Those that its rows wait for, and then the others of the events table. */
  events: EventInfo[];
}

/** The agents that have `x` and `y`. Of more than 20,000, an even sample is given. */
export interface MapFrame {
  total: number;
  legend: { chart: string; state: string }[];
  /** Base 64 of 16 little-endian bytes an agent: uint32 id, float32 x, float32 y, uint32 index of `legend`. */
  points: string;
}

/** Without `agent`, any agent counts. The world pauses at the tick's end. A condition counts as it becomes true. */
export type Breakpoint =
  | { kind: "state"; chart: string; state: string; agent?: number }
  | { kind: "row"; file: string; row: number; agent?: number }
  | { kind: "condition"; text: string };

export interface Status {
  /** It changes when the engine has forgotten the followed agent and the breakpoints. The page then resends them. */
  session: number;
  /** False until a world has started. All else is then zero or empty. */
  running: boolean;
  tick: number;
  rate: number;
  /** The ticks to which `rewind` can go. A game cannot rewind. */
  range?: { first: number; last: number };
  /** Only a game pauses by itself. Elsewhere the world moves only by `step`. */
  paused: boolean;
  halted: boolean;
  agentCount: number;
  /** The followed agent, while it is in the world. */
  agent?: AgentDetails;
  shared: Variable[];
  /** What a breakpoint or an error has stopped the world for. It is cleared when the world goes on. */
  stop?: { text: string; breakpoint?: number; agent?: number };
  /** Errors and warnings of the run since the last status. */
  reports: Diagnostic[];
  map?: MapFrame;
}

export interface TestOutcome {
  file: string;
  passed: boolean;
  /** Each names its cell. A failed `expect` also has its tick. */
  failures: (Diagnostic & { tick?: number })[];
}

/** A file on a server. `version` changes whenever its bytes do. */
export interface StoredFile {
  name: string;
  version: string;
  /** It is left out if the page has this version already, or if the file cannot be read. */
  text?: string;
  readOnly?: boolean;
  error?: string;
}

type Empty = Record<string, never>;

/** Each method's request and answer. A request that cannot be carried out is answered with `{error: sentence}`. */
export interface Methods {
  hello: [Empty, { mode: Mode; title: string; hasFiles: boolean }];
  /** For pasted text, use the name "clipboard": its cells are then separated by tabs only. */
  split: [{ name: string; text: string }, SplitSheet];
  /** The engine keeps these files. `drawing`, `restart`, `apply` and `test` use them. */
  check: [{ files: SheetFile[] }, Checked];
  /** A chart that no sheet has is drawn from the last trace. */
  drawing: [{ chart: string }, Drawing];
  test: [{ rate?: number }, { tests: TestOutcome[]; unfired: Place[] }];

  /** Starts the world again at tick 0. Not for a game. The seed is a whole number, in digits. */
  restart: [{ rate: number; seed: string; map?: boolean }, Status];
  /** Reloads the sheets into the running world. If they are refused, `ok` is false and nothing changes. */
  apply: [Empty, { ok: boolean; changes: string[]; diagnostics: Diagnostic[] }];
  status: [{ map?: boolean }, Status];
  /**
   * Runs up to this many ticks. It ends sooner at a breakpoint, at an error, or after about 50 ms. A game runs them in
   * its next frames and then pauses, so the answer comes before them.
   */
  step: [{ ticks: number; map?: boolean }, Status];
  /** Only for a game. It goes on by itself, and forgets the breakpoints, if the page is silent for ten seconds. */
  pause: [{ paused: boolean }, Status];
  /** Goes to any tick of `range`. A step repeats the later ticks, until a `send`, a `set` or an `apply` drops them. */
  rewind: [{ tick: number; map?: boolean }, Status];
  /**
   * Lists up to 100 agents whose name, chart or state contains the query, from the id `from` on. If `next` is there,
   * the search has not reached the end, even if it has found nothing.
   */
  agents: [{ query: string; from?: number }, { agents: AgentSummary[]; next?: number }];
  /** 0 follows nobody. */
  follow: [{ agent: number }, Status];
  /**
   * The inspector's trace of the last 600 to 1,200 ticks, with "values", "why" and "status" inside each agent, and
   * without "diagrams". It has the followed agent or, in a world of up to 12, every agent. Its ticks are the world's.
   */
  trace: [Empty, { trace: unknown }];
  /** `value` is as in a `value` cell of the inputs table. `to` is an agent's id, or the name of a group, or "all". */
  send: [{ to: number | string; event: string; value?: string }, Status];
  /** `value` is an expression. Without `agent`, the variable is a shared one. */
  set: [{ agent?: number; name: string; value: string }, Status];
  /** Replaces all breakpoints. Each has an error, which is empty if it is in force. */
  breakpoints: [{ list: Breakpoint[] }, { errors: string[] }];
  /** What was played since the restart, as a test in CSV. Not for a game. */
  recordTest: [Empty, { text: string }];

  /** Only on a server. It lists every sheet and test. `known` has the versions that the page has. */
  files: [{ known: Record<string, string> }, { files: StoredFile[] }];
  /**
   * Only on a server. `version` is that on which the edit is based, or "" for a new file. If the file has another,
   * nothing is written, and the answer has `conflict` with that version.
   */
  save: [{ name: string; text: string; version: string }, { version: string; conflict?: true }];
}
