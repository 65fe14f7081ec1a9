// The bar above the inspector's panels. It moves the cursor, and says whether that is at the present.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../../../inspector/scripts/view.js";
import { rewind } from "../play";
import { isPlaying, status } from "../state";
import { isTraceLate, selection } from "./selection";

interface Props {
  view: View;
  slider: HTMLElement;
}

function PastNote({ view, slider, tick }: Props & { tick: number }) {
  const { range, tick: present = tick } = status.value ?? {};
  const canRewind = range !== undefined && range.first <= tick && tick <= range.last;
  // These buttons go away when they are used, and would take the focus with them.
  const keepFocus = (): void => slider.focus();
  return (
    <div class="past-note" onClick={keepFocus}>
      <span>Looking back<span class="roomy"> at tick {tick}. The world is at tick {present}</span>.</span>
      <button class="now" title="End" onClick={() => view.goTo(view.trace.last)}>Back to now</button>
      {canRewind && (
        <button class="rewind" title="Take the world back to this tick" onClick={() => rewind(tick)}>
          Rewind to here
        </button>
      )}
    </div>
  );
}

/** A trace lists what the user has done between two ticks under the second one. */
function LaterNote({ tick }: { tick: number }) {
  const { agent, tick: present } = status.value ?? {};
  if (isPlaying.value || !isTraceLate.value || present !== tick || agent?.id !== selection.value?.agent) return null;
  return (
    <div class="past-note later">
      <span>Since this tick, you have made it go to <b>{agent?.states.join(", ")}</b>. Step once to see why.</span>
    </div>
  );
}

export function TimeBar({ view, slider }: Props) {
  const { tick = 0, isPast = false } = selection.value ?? {};
  const sliderBox = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => sliderBox.current?.append(slider), [slider]);

  const move = (symbol: string, label: string, keys: string, target: number | undefined) => {
    const isPossible = target !== undefined && view.trace.first <= target && target <= view.trace.last;
    const go = isPossible ? () => view.goTo(target) : undefined;
    return (
      <button aria-label={label} title={`${label} (${keys})`} aria-disabled={!isPossible} onClick={go}>{symbol}</button>
    );
  };
  return (
    <>
      <div class="time-bar">
        <span class="group">
          {move("«", "Look at the previous change of state", "Shift and ←", view.findChange(-1))}
          {move("‹", "Look one tick back", "←", tick - 1)}
          {move("›", "Look one tick on", "→", tick + 1)}
          {move("»", "Look at the next change of state", "Shift and →", view.findChange(1))}
        </span>
        <div class="slider" ref={sliderBox} />
        <span class="when">{isPast ? <b>Tick {tick}</b> : <span class="quiet">Now, tick {tick}</span>}</span>
      </div>
      {isPast ? <PastNote view={view} slider={slider} tick={tick} /> : <LaterNote tick={tick} />}
    </>
  );
}
