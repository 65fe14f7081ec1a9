// The top bar's menu and Save button, and the warnings, when the page has a server.
import { useState } from "preact/hooks";
import { Dialog } from "../../shell/Dialog";
import { Menu } from "../../shell/Menu";
import { files, server } from "../../state";
import { downloadZip } from "../download";
import { title } from "../title";
import { counted } from "../world";
import {
  asking, conflicts, discardEdits, isServerLost, save, settle, unreadable, unsaved, type DiskFile,
} from "./disk";

const MOST_LINES_SHOWN = 6;

function Difference({ heading, text, other }: { heading: string; text: string; other: string }) {
  const linesOf = (whole: string): string[] => whole.split(/\r\n?|\n/);
  const otherLines = new Set(linesOf(other));
  const lines = linesOf(text).filter((line) => line !== "" && !otherLines.has(line));
  if (lines.length === 0) return null;
  const shown = lines.length > MOST_LINES_SHOWN ? [...lines.slice(0, MOST_LINES_SHOWN), "…"] : lines;
  return <><h3>{heading}</h3><pre class="files-lines">{shown.join("\n")}</pre></>;
}

/** It may open while the user types, so the harmless button comes first and has the focus. */
function Conflict({ file }: { file: DiskFile }) {
  const close = (): void => void (asking.value = "no");
  const mine = files.value.find(({ name }) => name === file.name)?.text ?? "";
  const when = asking.value === "to save" ? "now" : "when you save";
  return (
    <Dialog title={`${file.name} has changed on disk`} onClose={close}>
      <p>
        You have unsaved edits to it too. If you keep yours, they replace the file {when}. If you take theirs, your
        edits to this sheet are dropped.
      </p>
      <Difference heading="Only in yours" text={mine} other={file.text} />
      <Difference heading="Only on disk" text={file.text} other={mine} />
      <footer>
        <button autofocus onClick={close}>Decide later</button>
        <button onClick={() => void settle(file, "theirs")}>Take theirs</button>
        <button onClick={() => void settle(file, "mine")}>Keep mine</button>
      </footer>
    </Dialog>
  );
}

function Discard({ names, close }: { names: string[]; close: () => void }) {
  return (
    <Dialog title="Discard your unsaved edits?" onClose={close}>
      <p>This loads {names.join(", ")} from disk again, and cannot be undone.</p>
      <footer>
        <button onClick={close}>Cancel</button>
        <button class="files-danger" onClick={() => { close(); void discardEdits(); }}>Discard</button>
      </footer>
    </Dialog>
  );
}

export function ServedMenu() {
  const [isDiscarding, setDiscarding] = useState(false);
  const name = <span class="files-title clip">{title}</span>;
  if (!server.value.hasFiles) return name;
  const names = unsaved.value.map((file) => file.name);
  const items = [{ text: "Download a copy", detail: ".zip", action: () => downloadZip(title.value) }];
  if (names.length > 0) {
    const detail = counted(names.length, "sheet");
    items.push({ text: "Discard unsaved edits…", detail, action: () => setDiscarding(true) });
  }
  const conflict = conflicts.value.at(0);
  return (
    <>
      <Menu id="files-worlds" label={name} groups={[{ items }]} />
      <button
        id="files-save" class={names.length > 0 ? "files-unsaved" : "shell-plain"} onClick={() => void save()}
        title={names.length > 0 ? `Not saved yet: ${names.join(", ")} (Ctrl+S)` : "All edits are on disk."}
      >
        {names.length > 0 ? `Save ${counted(names.length, "sheet")}` : "Saved"}
      </button>
      {isDiscarding && <Discard names={names} close={() => setDiscarding(false)} />}
      {conflict && asking.value !== "no" && <Conflict key={conflict.name} file={conflict} />}
    </>
  );
}

export function ServedBanner() {
  if (isServerLost.value) {
    const text = server.value.mode === "game"
      ? "The game does not answer. If it has ended, start it again and open the new address that it prints."
      : "“stance studio” does not answer. If it has ended, start it again and open the new address that it prints.";
    return (
      <div class="files-banner">
        <p>{text}</p>
        {unsaved.value.length > 0 && <button onClick={() => downloadZip(title.value)}>Download your edits</button>}
      </div>
    );
  }
  return (
    <>
      {unreadable.value.length > 0 && <div class="files-banner"><p>{unreadable.value.join("\n")}</p></div>}
      {conflicts.value.length > 0 && asking.value === "no" && (
        <div class="files-banner">
          <p>{conflicts.value[0].name} has changed on disk, and you have unsaved edits to it.</p>
          <button onClick={() => (asking.value = "yes")}>Decide…</button>
        </div>
      )}
    </>
  );
}
