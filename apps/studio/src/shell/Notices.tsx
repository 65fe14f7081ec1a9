// Shows the latest notice. Both live regions are always there, because a screen reader misses a new one.
import { useSignalEffect } from "@preact/signals";
import { notice } from "../state";
import { Icon } from "./Icon";

const NOTE_MS = 7000;

export function Notices() {
  useSignalEffect(() => {
    if (notice.value?.kind !== "note") return;
    const timer = setTimeout(() => (notice.value = undefined), NOTE_MS + 30 * notice.value.text.length);
    return () => clearTimeout(timer);
  });
  const { kind, text } = notice.value ?? {};
  return (
    <div class="shell-notices" data-kind={kind}>
      <p role="status">{kind === "note" && text}</p>
      <p role="alert">{kind === "error" && text}</p>
      {kind && (
        <button class="shell-plain" aria-label="Close the notice" onClick={() => (notice.value = undefined)}>
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}
