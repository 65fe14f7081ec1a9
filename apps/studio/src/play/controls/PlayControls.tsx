// The buttons of the top bar that move the world through time.
import { useSignal } from "@preact/signals";
import { checked, isPlaying, status } from "../../state";
import { restart, rewind, step, stepBack, togglePlay } from "../actions";
import { hasEdits, pushToGame } from "../edits";
import { Icon } from "../parts";
import { isConnected, isGame, isHalted, isRunning, readableStatus, speed } from "../signals";
import { ProblemCard, RunState } from "./RunState";
import { Settings } from "./Settings";
import "./controls.css";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10, 30, 100];

interface ButtonProps {
  icon: "restart" | "back" | "step";
  label: string;
  keys: string;
  isOff: boolean;
  action: () => void;
}

/** It is never `disabled`, because a disabled button would lose the focus. */
function IconButton({ icon, label, keys, isOff, action }: ButtonProps) {
  const title = `${label} (${keys})`;
  return (
    <button type="button" aria-label={label} title={title} aria-disabled={isOff} onClick={() => isOff || action()}>
      <Icon name={icon} />
    </button>
  );
}

function Buttons() {
  const now = readableStatus.value;
  const isAtStart = !now?.range || now.tick <= now.range.first;
  const label = isPlaying.value ? "Pause" : "Play";
  return (
    <div class="play-buttons">
      {!isGame.value && <IconButton icon="restart" label="Restart" keys="Shift+F8" isOff={false} action={restart} />}
      {!isGame.value && <IconButton icon="back" label="Step back" keys="Ctrl+," isOff={isAtStart} action={stepBack} />}
      <button type="button" class="play-toggle shell-primary" title={`${label} (F8)`} onClick={togglePlay}>
        <Icon name={isPlaying.value ? "pause" : "play"} />
        {label}
      </button>
      <IconButton icon="step" label="Step" keys="Ctrl+." isOff={!isRunning.value || isHalted.value} action={step} />
    </div>
  );
}

function Slider() {
  // While it is dragged, the thumb stays under the pointer and does not wait for the engine.
  const dragged = useSignal<number | undefined>(undefined);
  const now = readableStatus.value;
  const { first, last } = now?.range ?? { first: 0, last: 0 };
  if (dragged.value === now?.tick || isPlaying.value) dragged.value = undefined;
  return (
    <input
      type="range" class="play-slider" aria-label="Rewind to a tick" title="Drag to rewind"
      min={first} max={last} value={dragged.value ?? now?.tick ?? 0} disabled={!now?.range}
      onPointerDown={() => (isPlaying.value = false)}
      onInput={({ currentTarget }) => {
        rewind(currentTarget.valueAsNumber);
        dragged.value = currentTarget.valueAsNumber;
      }}
      onBlur={() => (dragged.value = undefined)}
    />
  );
}

function timeText(seconds: number): string {
  if (seconds < 600) return `${seconds.toFixed(1)}s`;
  return seconds < 36_000 ? `${(seconds / 60).toFixed(0)}m` : `${(seconds / 3600).toFixed(0)}h`;
}

function Clock() {
  const now = status.value;
  if (!now?.running) return <span class="play-clock" />;
  return (
    <span class="play-clock">
      <b>{now.rate > 0 && timeText(now.tick / now.rate)}</b> tick <span class="play-tick">{now.tick}</span>
    </span>
  );
}

function Speed() {
  return (
    <select aria-label="Speed" title="Speed" value={speed.value}
            onChange={({ currentTarget }) => (speed.value = Number(currentTarget.value))}>
      {SPEEDS.map((factor) => <option key={factor} value={factor}>{factor}×</option>)}
    </select>
  );
}

function PushButton() {
  const isReady = hasEdits.value && checked.value?.ok === true && isConnected.value;
  const title = hasEdits.value ? "Reload the edited sheets into the game" : "Edit a sheet first";
  return (
    <button type="button" class={isReady ? "play-push shell-primary" : "play-push"} aria-disabled={!isReady}
            title={title} onClick={() => isReady && pushToGame()}>
      Push to game
    </button>
  );
}

export function PlayControls() {
  return (
    <div class="play-controls" role="group" aria-label="Playing">
      <Buttons />
      {!isGame.value && <Speed />}
      {!isGame.value && <Slider />}
      <Clock />
      <RunState />
      {isGame.value ? <PushButton /> : <Settings />}
      <ProblemCard />
    </div>
  );
}
