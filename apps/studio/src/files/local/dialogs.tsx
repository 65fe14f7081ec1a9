// The dialogs of the page that has no server.
import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../shell/Dialog";
import { notify } from "../../state";
import { title } from "../title";
import { counted } from "../world";
import { dialog } from "./commands";
import { deleteWorld, myWorlds, openStored } from "./open-world";
import type { StoredWorld } from "./storage";

const MOST_WARNINGS_SHOWN = 100;

const close = (): void => void (dialog.value = undefined);

export const timeText = (time: number): string =>
  new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

function WorldList() {
  const [worlds, setWorlds] = useState<StoredWorld[]>();
  const [doomed, setDoomed] = useState("");
  const closeButton = useRef<HTMLButtonElement>(null);
  const refresh = (): void => void myWorlds().then(setWorlds);
  useEffect(refresh, []);

  function remove(id: string): void {
    closeButton.current?.focus();
    void deleteWorld(id).then(refresh);
  }

  return (
    <Dialog title="Your worlds" onClose={close}>
      <p>They are kept only in this browser. Download a world to keep it safe.</p>
      <ul class="files-worlds">
        {worlds?.map(({ id, title, time, files }) => (
          <li key={id}>
            <button class="shell-plain" onClick={() => { close(); void openStored(id); }}>
              <span class="clip">{title}</span>
              <small>{counted(files.length, "sheet")}, {timeText(time)}</small>
            </button>
            <button
              class={doomed === id ? "files-danger" : ""}
              onClick={({ detail: clicks }) => (doomed === id && clicks < 2 ? remove(id) : setDoomed(id))}
              onBlur={() => setDoomed("")}
            >
              {doomed === id ? "Delete for ever?" : "Delete"}
            </button>
          </li>
        ))}
      </ul>
      <footer><button ref={closeButton} onClick={close}>Close</button></footer>
    </Dialog>
  );
}

function Rename() {
  const [name, setName] = useState(title.value);
  function rename(): void {
    title.value = name.trim() || title.value;
    close();
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    rename();
  }
  return (
    <Dialog title="Rename this world" onClose={close}>
      <input
        class="files-field" aria-label="Name" maxLength={100} value={name} onKeyDown={onKeyDown}
        onInput={(event) => setName(event.currentTarget.value)} onFocus={(event) => event.currentTarget.select()}
      />
      <footer>
        <button onClick={close}>Cancel</button>
        <button class="shell-primary" onClick={rename}>Rename</button>
      </footer>
    </Dialog>
  );
}

function Link({ address }: { address: string }) {
  const [isRefused, setRefused] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(address);
      close();
      notify("The link is copied.");
    } catch {
      setRefused(true);
    }
  }
  return (
    <Dialog title="A link to this world" onClose={close}>
      <p>The link itself holds the sheets as they are now. Whoever opens it gets a copy, and nothing is uploaded.</p>
      {location.protocol === "file:" && (
        <p>This page is a file on your computer, so others need the part from # on, after their own page's address.</p>
      )}
      <input
        class="files-field" aria-label="Link" readOnly value={address}
        onFocus={(event) => event.currentTarget.select()}
      />
      <footer>
        <small role="status">{isRefused && "The page may not copy. Select the link, and press Ctrl+C."}</small>
        <button onClick={close}>Close</button>
        <button class="shell-primary" onClick={() => void copy()}>Copy</button>
      </footer>
    </Dialog>
  );
}

function Warnings({ list }: { list: string[] }) {
  return (
    <Dialog title="The world is open, but check these" onClose={close}>
      <ul class="files-warnings">
        {list.slice(0, MOST_WARNINGS_SHOWN).map((text) => <li key={text}>{text}</li>)}
        {list.length > MOST_WARNINGS_SHOWN && <li>There are {list.length - MOST_WARNINGS_SHOWN} more.</li>}
      </ul>
      <footer><button class="shell-primary" onClick={close}>Close</button></footer>
    </Dialog>
  );
}

export function LocalDialog() {
  const open = dialog.value;
  if (open?.kind === "worlds") return <WorldList />;
  if (open?.kind === "rename") return <Rename />;
  if (open?.kind === "link") return <Link address={open.address} />;
  return open?.kind === "warnings" ? <Warnings list={open.list} /> : null;
}
