// Under the grid: what is wrong with the cursor's cell or what its column is for, and the list of all problems.
import { useSignal } from "@preact/signals";
import type { Diagnostic } from "../protocol";
import { roleOf } from "./content";
import { reveal } from "./opening";
import { countText, placeText, problems, problemsByRow } from "./problems";
import { focusGrid, openSheet, selection } from "./store";

const MOST_LISTED = 200;

const HINTS: Partial<Record<string, string>> = {
  state: "the state that this rule is for. A blank cell means the state above.",
  on: "when the rule is tried: an event, enter, exit, tick, or a timer such as after 2s.",
  if: "a test that must be true, such as hp < 10.",
  do: 'the actions, with ; between them, such as hp -= 1; say "Ouch".',
  to: "the state to go to. A blank cell changes no state.",
  kind: "initial, parallel, final, or use and the name of a chart.",
  variable: "the name of a value that each agent has.",
  type: "int, float, bool, agent, or a list of options.",
  start: "the variable's first value.",
  constant: "the name of a tuning number.",
  agent: "the name of an agent or of a group.",
  chart: "the sheet whose rules the agent follows.",
  at: "a tick such as 30, or a time such as 2s.",
  expect: "what must be true at that time, such as in(Idle).",
  note: "for people. Stance ignores it.",
};

function Hint({ role, isRulesHeader }: { role: string; isRulesHeader: boolean }) {
  if (isRulesHeader) return <p>Each row below is a rule. Click a cell for a hint.</p>;
  return HINTS[role] ? <p><b>{role}</b>: {HINTS[role]}</p> : null;
}

function Problem({ problem }: { problem: Diagnostic }) {
  const onClick = (): void => {
    reveal(problem, problem.column);
    focusGrid();
  };
  return (
    <button class="sheets-problem" data-problem={problem.severity} title={problem.message} onClick={onClick}>
      <b>{problem.severity}</b> <span class="sheets-place">{placeText(problem)}</span> {problem.message}
    </button>
  );
}

function Message({ isListOpen }: { isListOpen: boolean }) {
  const { anchor } = selection.value;
  const inRow = problemsByRow.value.get(anchor.row) ?? [];
  const own = inRow.find(({ column }) => column === anchor.column + 1) ?? inRow.at(0);
  // An error keeps the world from running, so it is shown wherever the cursor is.
  const problem = own ?? problems.value.find(({ severity }) => severity === "error" && !isListOpen);
  const role = openSheet.value ? roleOf(openSheet.value.content, anchor) : "";
  const isRulesHeader = openSheet.value?.content.rows[anchor.row]?.columns?.includes("state") === true;
  return (
    <div class="sheets-message" id="sheets-message">
      {problem ? <Problem problem={problem} /> : <Hint role={role} isRulesHeader={isRulesHeader} />}
    </div>
  );
}

export function Footer() {
  const wantsList = useSignal(false);
  const all = problems.value;
  const isListOpen = wantsList.value && all.length > 0;
  return (
    <div class="sheets-footer">
      <div class="sheets-status">
        <Message isListOpen={isListOpen} />
        <div role="status">
          {all.length === 0 ? <span class="sheets-fine">No problems</span> : (
            <button class="sheets-total" data-problem={all[0].severity} aria-expanded={isListOpen}
                    title="List all problems" onClick={() => (wantsList.value = !isListOpen)}>
              {countText(all)}
            </button>
          )}
        </div>
      </div>
      {isListOpen && (
        <ul class="sheets-problems" aria-label="Problems">
          {all.slice(0, MOST_LISTED).map((problem) => <li><Problem problem={problem} /></li>)}
          {all.length > MOST_LISTED && <li>and {all.length - MOST_LISTED} more</li>}
        </ul>
      )}
    </div>
  );
}
