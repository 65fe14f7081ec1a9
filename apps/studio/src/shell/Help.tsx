// The button and the dialog that list the keys.
import { signal } from "@preact/signals";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";

export const isHelpOpen = signal(false);

const KEYS: Record<string, [keys: string, action: string][]> = {
  Anywhere: [
    ["F6", "Go to the next pane"],
    ["Ctrl+S", "Save"],
    ["F1", "Show this help"],
  ],
};

function Keys({ keys }: { keys: string }) {
  return <dt>{keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)}</dt>;
}

export function Help() {
  const close = (): void => void (isHelpOpen.value = false);
  return (
    <>
      <button
        id="shell-help" class="shell-plain" aria-label="Help" title="Help (F1)"
        onClick={() => (isHelpOpen.value = true)}
      >
        <Icon name="help" />
      </button>
      {isHelpOpen.value && (
        <Dialog title="Stance studio" onClose={close}>
          <p>
            Each row of a sheet is a rule: in this <b>state</b>, <b>on</b> this event, <b>if</b> this is
            true, <b>do</b> this and go <b>to</b> that state. Press Play, and edit the rules while the world runs.
          </p>
          <div class="shell-keys">
            {Object.entries(KEYS).map(([title, rows]) => (
              <section key={title}>
                <h3>{title}</h3>
                <dl>{rows.map(([keys, action]) => <><Keys keys={keys} /><dd>{action}</dd></>)}</dl>
              </section>
            ))}
          </div>
          <footer>
            <small>On a Mac, use ⌘ for Ctrl.</small>
            <button class="shell-primary" onClick={close}>Close</button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
