// Says why the world does not simply play the sheets that the user sees.
import { computed } from "@preact/signals";
import { isTyping, reveal } from "../../sheets";
import { checked, status } from "../../state";
import { restart } from "../actions";
import { waitingAgents } from "../agents-table";
import { hasEdits } from "../edits";
import { CellLink } from "../parts";
import { isConnected, isGame, isHalted, isRunning, problem, reachedSpeed } from "../signals";

const breakpointText = computed(() => {
  const stop = status.value?.stop;
  return stop?.breakpoint === undefined ? undefined : stop.text;
});

function showFirstError(): void {
  const error = checked.peek()?.diagnostics.find(({ severity, file }) => severity === "error" && file);
  if (error) reveal({ file: error.file, row: Math.max(error.row, 1) }, error.column || undefined);
}

interface Badge {
  tone: "bad" | "lit" | "quiet";
  text: string;
  action?: () => void;
  offersRestart?: boolean;
}

function describeRun(): Badge | undefined {
  if (!isConnected.value) return { tone: "bad", text: `${isGame.value ? "The game" : "The program"} does not answer` };
  if (isHalted.value) return { tone: "bad", text: "The world has halted" };
  if (checked.value?.ok === false && !isTyping.value) {
    let text = isRunning.value ? "Errors: the last good version runs" : "Mend the errors to start";
    if (isGame.value) text = "Mend the errors to push";
    return { tone: "bad", text, action: showFirstError };
  }
  if (breakpointText.value) return { tone: "lit", text: `Breakpoint: ${breakpointText.value}` };
  if (waitingAgents.value) return { tone: "lit", text: waitingAgents.value, offersRestart: true };
  if (reachedSpeed.value) {
    return { tone: "quiet", text: `Slow world: playing at ${String(Number(reachedSpeed.value.toPrecision(2)))}×` };
  }
  if (isGame.value && hasEdits.value) return { tone: "quiet", text: "The game does not have your edits yet" };
  return undefined;
}

/** The button goes away when it is used, and would take the focus with it. */
function restartFromBadge(): void {
  document.querySelector<HTMLElement>(".play-toggle")?.focus();
  restart();
}

export function RunState() {
  const run = describeRun();
  const Tag = run?.action ? "button" : "span";
  return (
    <div class="play-run-state" role="status">
      {run && <Tag class={`play-badge play-${run.tone}`} title={run.text} onClick={run.action}>{run.text}</Tag>}
      {run?.offersRestart && <button type="button" class="play-restart" onClick={restartFromBadge}>Restart</button>}
    </div>
  );
}

export function ProblemCard() {
  if (!problem.value) return null;
  const { title, details, offersRestart } = problem.value;
  const close = (): void => {
    problem.value = undefined;
    document.querySelector<HTMLElement>(".play-toggle")?.focus();
  };
  return (
    <div class="play-card play-problem" role="alert" onKeyDown={({ key }) => key === "Escape" && close()}>
      <h3>{title}</h3>
      {details.map((detail, index) => <p key={index}><CellLink {...detail} /> {detail.message}</p>)}
      <div class="play-row">
        {offersRestart && <button type="button" class="shell-primary" onClick={() => restart(true)}>Restart</button>}
        <button type="button" onClick={close}>Close</button>
      </div>
    </div>
  );
}
