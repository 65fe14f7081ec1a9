// Two panes, with a divider that is moved by the pointer or by the arrow keys.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { preference, setPreference } from "./preferences";

interface Props {
  /** The size is remembered under this name. */
  name: string;
  /** It says what the divider resizes. */
  label: string;
  direction: "row" | "column";
  /** The first pane's share, in percent, until the user changes it. */
  share: number;
  first: ComponentChildren;
  /** Without it, the first pane takes all the room. */
  second?: ComponentChildren;
}

const LEAST = 15;
const MOST = 85;
const KEY_STEP = 3;

const limited = (share: number): number => Math.min(MOST, Math.max(LEAST, share));

export function Split({ name, label, direction, share: usual, first, second }: Props) {
  const [chosen, setChosen] = useState(() => Number(preference(`split.${name}`)) || undefined);
  const box = useRef<HTMLDivElement>(null);
  const share = limited(chosen ?? usual);
  const isRow = direction === "row";

  function resize(next: number | undefined): void {
    setChosen(next === undefined ? undefined : limited(next));
    setPreference(`split.${name}`, next?.toFixed(1));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const targets: Record<string, number | undefined> = {
      [isRow ? "ArrowLeft" : "ArrowUp"]: share - KEY_STEP,
      [isRow ? "ArrowRight" : "ArrowDown"]: share + KEY_STEP,
      Home: LEAST,
      End: MOST,
      Enter: undefined,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    event.stopPropagation();
    resize(targets[event.key]);
  }

  return (
    <div ref={box} class={`shell-split shell-${direction}`}>
      <div class="shell-side" style={{ flexGrow: second ? share : 100 }}>{first}</div>
      {second && (
        <div
          class="shell-divider" role="separator" tabIndex={0} aria-label={label}
          aria-orientation={isRow ? "vertical" : "horizontal"}
          aria-valuemin={LEAST} aria-valuemax={MOST} aria-valuenow={Math.round(share)}
          onKeyDown={onKeyDown}
          onDblClick={() => resize(undefined)}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
            if (!box.current || !currentTarget.hasPointerCapture(pointerId)) return;
            const { left, top, width, height } = box.current.getBoundingClientRect();
            resize(100 * (isRow ? (clientX - left) / width : (clientY - top) / height));
          }}
        />
      )}
      {second && <div class="shell-side" style={{ flexGrow: 100 - share }}>{second}</div>}
    </div>
  );
}
