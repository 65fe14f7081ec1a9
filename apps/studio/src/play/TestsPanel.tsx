// Runs the world's tests, and saves what was just played as a new one.
import { signal, useSignal } from "@preact/signals";
import { call, EngineLost } from "../engine";
import type { Place, SheetFile, SplitRow, TestOutcome } from "../protocol";
import { commitDraft, putSheet, recheck } from "../sheets";
import { checked, files, notify, world } from "../state";
import { restart } from "./actions";
import { CellLink, counted, messageOf, submitting } from "./parts";
import { type RecordedTest, recordRun } from "./replay";
import { showFailure } from "./requests";
import { isTest } from "./rows";
import { isGame, isRunEdited, isRunning, runNumber, settings } from "./signals";

const MAX_UNFIRED = 100;
const MAX_DIFFERENCES = 3;

interface Results {
  tests: TestOutcome[];
  unfired: (Place & { text: string })[];
  /** The sheets and the world that were tested. */
  sheets: readonly SheetFile[];
  world: unknown;
}

const results = signal<Results | undefined>(undefined);
const isBusy = signal(false);
const error = signal("");
/** A test that differs from its run. It is not saved until the user says so. */
const unconfirmed = signal<(RecordedTest & { name: string; run: number }) | undefined>(undefined);

async function work(task: () => Promise<void>): Promise<void> {
  if (isBusy.value) return;
  isBusy.value = true;
  error.value = "";
  try {
    await task();
  } catch (failure) {
    error.value = messageOf(failure);
    if (failure instanceof EngineLost) showFailure(failure);
  }
  isBusy.value = false;
}

async function withTexts(places: Place[], sheets: readonly SheetFile[]): Promise<Results["unfired"]> {
  const rows = new Map<string, SplitRow[]>();
  for (const { name, text } of sheets.filter((sheet) => places.some(({ file }) => file === sheet.name))) {
    rows.set(name, await call("split", { name, text }).then((split) => split.rows, () => []));
  }
  return places.map((place) => {
    const cells = rows.get(place.file)?.at(place.row - 1)?.cells ?? [];
    return { ...place, text: cells.filter((cell) => cell.trim()).join(" · ") };
  });
}

async function runTests(): Promise<void> {
  commitDraft();
  await recheck();
  if (!checked.peek()?.ok) throw new Error("The tests cannot run while the sheets have errors.");
  const about = { sheets: files.peek(), world: world.peek() };
  const { tests, unfired } = await call("test", { rate: settings.peek().rate });
  results.value = { tests, unfired: await withTexts(unfired, about.sheets), ...about };
}

function isTaken(name: string): boolean {
  return files.value.some((file) => file.name.toLowerCase() === `tests/${name}.csv`.toLowerCase());
}

function checkName(name: string): void {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u.test(name)) throw new Error("Use only letters, digits, spaces, - and _.");
  if (isTaken(name)) throw new Error(`There is a test called ${name} already. Choose another name.`);
}

async function addTest(name: string, { text, differences }: RecordedTest): Promise<void> {
  checkName(name);
  unconfirmed.value = undefined;
  await putSheet({ name: `tests/${name}.csv`, text });
  // After an edit, the test may differ in what the page cannot compare.
  const meaning = differences.length > 0 || isRunEdited.peek()
    ? "repeats your inputs from tick 0 and expects what the present sheets give"
    : "repeats this run and expects the world as it is now";
  notify(`Added tests/${name}.csv, which ${meaning}.`);
  await runTests();
}

async function saveTest(name: string): Promise<void> {
  checkName(name);
  const run = runNumber.peek();
  const recorded = await recordRun();
  if (recorded.differences.length > 0) unconfirmed.value = { ...recorded, name, run };
  else await addTest(name, recorded);
}

function SaveWarning() {
  const recorded = unconfirmed.value;
  if (recorded?.run !== runNumber.value) return null;
  const { name, differences } = recorded;
  const more = differences.length - MAX_DIFFERENCES;
  // These buttons go away when they are used, and would take the focus with them.
  const keepFocus = (): void => document.querySelector<HTMLElement>(".play-save-test button")?.focus();
  return (
    <div class="play-unsaved" role="alert">
      <p>
        <b>Not saved: the test would not end as this run has.</b>{" "}
        {isRunEdited.value ? "You edited the sheets during the run, and a test plays the present sheets from tick 0."
          : "A test cannot repeat all that you did."}
      </p>
      <div class="play-row" onClick={keepFocus}>
        <button type="button" class="shell-primary" onClick={() => restart(true)}>Restart and play again</button>
        <button type="button" onClick={() => void work(() => addTest(name, recorded))}>Save it anyway</button>
        <button type="button" onClick={() => (unconfirmed.value = undefined)}>Cancel</button>
      </div>
      <ul>
        {differences.slice(0, MAX_DIFFERENCES).map((text) => <li key={text}>{text}</li>)}
        {more > 0 && <li>{counted(more, "other thing")} would differ.</li>}
      </ul>
    </div>
  );
}

function SaveForm() {
  const name = useSignal("");
  let number = 1;
  while (isTaken(`played_${String(number)}`)) number++;
  const suggestion = `played_${String(number)}`;
  const save = async (): Promise<void> => {
    await saveTest(name.value.trim().replace(/\.csv$/i, "") || suggestion);
    if (!unconfirmed.peek()) name.value = "";
  };
  return (
    <form class="play-row play-save-test" onSubmit={submitting(() => work(save))}>
      <input name="test" aria-label="Name of the new test" placeholder={suggestion} autocomplete="off" value={name}
             onInput={({ currentTarget }) => (name.value = currentTarget.value)} />
      <button disabled={!isRunning.value} title="The test repeats your events, and expects the world as it is now">
        Save this run as a test
      </button>
    </form>
  );
}

/** Most messages name their tick themselves. */
function tickOf({ tick, message }: TestOutcome["failures"][number]): string {
  return tick === undefined || message.includes(`tick ${String(tick)}`) ? "" : `, tick ${String(tick)}`;
}

function Outcome({ file, passed, failures }: TestOutcome) {
  return (
    <li class={passed ? "play-passed" : "play-failed"}>
      <b class="play-mark" role="img" aria-label={passed ? "Passed" : "Failed"}>{passed ? "✓" : "✗"}</b>
      <div>
        <CellLink file={file} />
        {failures.map((failure, index) => (
          <p key={index} class="play-failure">
            <CellLink {...failure} />{tickOf(failure)}{failure.file && ": "}{failure.message}
          </p>
        ))}
      </div>
    </li>
  );
}

function Unfired({ places }: { places: Results["unfired"] }) {
  if (places.length === 0) return <p class="play-quiet">The tests fired every row.</p>;
  return (
    <details class="play-unfired" open>
      <summary>{counted(places.length, "row")} that no test fired</summary>
      {places.slice(0, MAX_UNFIRED).map((place, index) => (
        <p key={index}><CellLink {...place} /> <span class="play-quiet">{place.text}</span></p>
      ))}
      {places.length > MAX_UNFIRED && <p class="play-quiet">and {places.length - MAX_UNFIRED} more</p>}
    </details>
  );
}

function Report({ tests, unfired, sheets }: Results) {
  const failed = tests.filter(({ passed }) => !passed);
  const summary = failed.length > 0 ? `${String(failed.length)} of ${counted(tests.length, "test")} failed.`
    : `${counted(tests.length, "test")} passed.`;
  const isStale = sheets !== files.value;
  return (
    <>
      <p class="play-summary" role="status">
        <b class={isStale ? "play-quiet" : failed.length > 0 ? "play-error" : "play-good"}>{summary}</b>
        {isStale && " The sheets have changed since, so run the tests again."}
      </p>
      <ul class="play-list">
        {[...failed, ...tests.filter(({ passed }) => passed)].map((test) => <Outcome key={test.file} {...test} />)}
      </ul>
      <Unfired places={unfired} />
    </>
  );
}

function advice(count: number): string {
  if (count > 0) return `This world has ${counted(count, "test")}. A test plays a script, and checks what it expects.`;
  return isGame.value ? "This game has no tests." : "No tests yet. Play, send some events, and save the run as one.";
}

export function TestsPanel() {
  const count = files.value.filter(isTest).length;
  const shown = count > 0 && results.value?.world === world.value ? results.value : undefined;
  return (
    <div class="play-panel play-tests">
      <div class="play-row">
        <button type="button" class="play-run-tests" disabled={count === 0} onClick={() => void work(runTests)}>
          {isBusy.value ? "Running…" : "Run the tests"}
        </button>
        {!isGame.value && <SaveForm />}
      </div>
      {error.value && <p class="play-error" role="alert">{error.value}</p>}
      <SaveWarning />
      {shown ? <Report {...shown} /> : <p class="play-empty">{advice(count)}</p>}
    </div>
  );
}
