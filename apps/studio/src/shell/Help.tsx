// The button and the dialog that list the keys.
import { signal } from "@preact/signals";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";

export const isHelpOpen = signal(false);

const KEYS: Record<string, [keys: string, action: string][]> = {
  Anywhere: [
    ["F8", "Play or pause"],
    ["Shift+F8", "Restart"],
    ["Ctrl+, Ctrl+.", "Step back, or forward"],
    ["Ctrl+S", "Save"],
    ["F6", "Go to the next pane"],
    ["F1", "Show this help"],
  ],
  "In the chart": [
    ["← ↑ → ↓", "Pick a state"],
    ["Enter", "Show its row"],
    ["A", "Add an arrow from it"],
    ["B", "Pause when it is entered"],
    ["+ − 0", "Zoom in, out, or to fit"],
  ],
  "In a sheet": [
    ["F2", "Edit the cell"],
    ["Ctrl+Space", "Complete a name"],
    ["Alt+Enter", "Add a line to the cell"],
    ["Ctrl+Z Ctrl+Y", "Undo, or redo"],
    ["Ctrl+Enter", "Insert a row"],
    ["Ctrl+Delete", "Delete the row"],
    ["Alt+↑ Alt+↓", "Move the row"],
    ["Alt+PageDown", "Go to the next sheet"],
    ["F9", "Pause when the row fires"],
    ["Shift+F10", "Show all commands"],
  ],
  "In Why and History": [
    ["← →", "Look at another tick"],
    ["End", "Return to the present"],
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
            <small>On a Mac, use ⌘ for Ctrl. <a href="licences.txt" target="_blank">Licences</a></small>
            <button class="shell-primary" autofocus onClick={close}>Close</button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
