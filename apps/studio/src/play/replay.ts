// Records the run as a test. A test plays the present sheets from tick 0, so it may end differently from the run.
import { call } from "../engine";
import type { AgentSummary, Methods, SplitSheet, Status, Variable } from "../protocol";
import { counted } from "./parts";
import { request } from "./requests";

export interface RecordedTest {
  text: string;
  /** A sentence for each thing that the test expects, and that differs from what the page shows. */
  differences: string[];
}

/** Returns the terms that the test expects at its end, by agent. Those about the whole world have the name "". */
function lastExpectations({ rows }: SplitSheet): Map<string, string[]> {
  const header = rows.findLastIndex(({ cells }) => cells[0] === "at");
  const read = (row: number, column: string): string => rows[row].cells[rows[header].cells.indexOf(column)] ?? "";
  const last = rows.findLastIndex(({ cells }) => cells.some(Boolean));
  const terms = new Map<string, string[]>();
  for (let row = header + 1; header >= 0 && row <= last; row++) {
    if (read(row, "at") !== read(last, "at") || !read(row, "expect")) continue;
    terms.set(read(row, "agent"), read(row, "expect").split(" and "));
  }
  return terms;
}

function compareVariables(terms: string[], variables: Variable[], owner = ""): string[] {
  return variables.flatMap(({ name, value }) => {
    const written = terms.find((term) => term.startsWith(`${name} == `))?.slice(`${name} == `.length);
    const expected = terms.includes(name) ? "true" : terms.includes(`not ${name}`) ? "false" : written;
    return expected === undefined || expected === value ? [] : `${owner}${name} would be ${expected}, not ${value}.`;
  });
}

function compareStates(terms: string[], { name, states }: AgentSummary): string[] {
  const expected = terms.flatMap((term) => /^in\((.*)\)$/.exec(term)?.[1] ?? []);
  if (expected.every((state) => states.includes(state))) return [];
  return [`${name} would be in ${expected.join(", ")}, not ${states.join(", ")}.`];
}

/** The page knows the variables of only the followed agent, and only the first page of agents. */
function compare(expected: Map<string, string[]>, now: Status, { agents, next }: Methods["agents"][1]): string[] {
  const whole = expected.get("") ?? [];
  const differences = compareVariables(whole, now.shared);
  const isComplete = next === undefined;
  // A test either counts the running agents, or has a row for every agent.
  const written = /^count\(all, true\) == (\d+)$/.exec(whole.at(0) ?? "")?.[1];
  const [count, present] = written === undefined ? [expected.size, agents.length]
    : [Number(written), agents.filter(({ status }) => status === "running").length];
  if (isComplete ? count !== present : count > now.agentCount) {
    const shown = isComplete ? present : now.agentCount;
    differences.push(`${counted(count, "agent")} would be left, not ${shown.toLocaleString("en")}.`);
  }
  for (const [name, terms] of expected) {
    const agent = agents.find((other) => other.name === name);
    if (agent) differences.push(...compareStates(terms, agent));
    else if (name && isComplete) differences.push(`${name} would be in the world.`);
    if (now.agent?.name === name) differences.push(...compareVariables(terms, now.agent.variables, `${name}.`));
  }
  return differences;
}

export async function recordRun(): Promise<RecordedTest> {
  // These are sent together, so that no step of a playing world comes between them.
  const [{ text }, now, listed] = await Promise.all([
    call("recordTest", {}), request("status", {}), call("agents", { query: "" }),
  ]);
  const expected = lastExpectations(await call("split", { name: "test.csv", text }));
  return { text, differences: compare(expected, now, listed) };
}
