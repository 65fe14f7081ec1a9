// The rate and the seed. A run depends on both from its first tick, so changing them restarts it.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { restart } from "../actions";
import { submitting } from "../parts";
import { settings } from "../signals";

function SettingsForm({ close }: { close: () => void }) {
  const rate = useSignal(String(settings.peek().rate));
  const seed = useSignal(settings.peek().seed);
  const first = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => first.current?.select(), []);
  const save = (): void => {
    settings.value = { rate: Number(rate.value), seed: seed.value };
    restart();
    close();
  };
  return (
    <form class="play-card play-settings-form" onSubmit={submitting(save)}>
      <label>
        <b>Rate</b>
        <input ref={first} name="rate" type="number" required min="0.01" max="10000" step="any" value={rate}
               onInput={({ currentTarget }) => (rate.value = currentTarget.value)} />
        <span class="play-quiet">Ticks in a second of the world's time.</span>
      </label>
      <label>
        <b>Seed</b>
        <input name="seed" required inputMode="numeric" pattern="[0-9]{1,19}" title="A whole number" value={seed}
               onInput={({ currentTarget }) => (seed.value = currentTarget.value)} />
        <span class="play-quiet">The same seed gives the same luck.</span>
      </label>
      <div class="play-row">
        <button class="shell-primary">Restart with these</button>
        <button type="button" onClick={() => (seed.value = String(Math.ceil(Math.random() * 99_999)))}>New seed</button>
      </div>
    </form>
  );
}

export function Settings() {
  const isOpen = useSignal(false);
  const box = useRef<HTMLDivElement>(null);
  const close = (): void => {
    isOpen.value = false;
    box.current?.querySelector("button")?.focus();
  };
  useLayoutEffect(() => {
    const closeIfOutside = ({ target }: Event): void => {
      if (!box.current?.contains(target as Node)) isOpen.value = false;
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeIfOutside, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  const { rate, seed } = settings.value;
  return (
    <div class="play-settings" ref={box} onKeyDown={({ key }) => key === "Escape" && close()}>
      <button type="button" aria-expanded={isOpen.value} title={`Rate ${String(rate)}, seed ${seed}`}
              onClick={() => (isOpen.value = !isOpen.value)}>
        Rate, seed
      </button>
      {isOpen.value && <SettingsForm close={close} />}
    </div>
  );
}
