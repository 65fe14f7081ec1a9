// Shows the latest notice. Both live regions are always there, because a screen reader misses a new one.
import { effect, signal } from "@preact/signals";
import { notice } from "../state";
import { Icon } from "./Icon";

const LEAST_MS = 4000;
const MS_A_LETTER = 60;

const readingTime = (text: string): number => LEAST_MS + MS_A_LETTER * text.length;

const note = signal("");
const error = signal("");
let errorReadAt = 0;

// A note goes away by itself. An error stays until a later notice, but a note does not push it away unread.
effect(() => {
  const { kind, text = "", stays } = notice.value ?? {};
  note.value = kind === "note" ? text : "";
  if (kind !== "note") {
    error.value = text;
    errorReadAt = kind ? performance.now() + readingTime(text) : 0;
    return;
  }
  if (performance.now() > errorReadAt) error.value = "";
  if (stays) return;
  const timer = setTimeout(() => (note.value = ""), readingTime(text));
  return () => clearTimeout(timer);
});

export function Notices() {
  const kind = error.value ? "error" : note.value ? "note" : undefined;
  return (
    <div class="shell-notices" data-kind={kind}>
      <div>
        <p role="alert">{error}</p>
        <p role="status">{note}</p>
      </div>
      {kind && (
        <button class="shell-plain" aria-label="Close the notice" onClick={() => (notice.value = undefined)}>
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}
