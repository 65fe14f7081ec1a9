// The top bar's menus when the page has no server.
import { useState } from "preact/hooks";
import { Menu, type MenuGroup } from "../../shell/Menu";
import { notifyOfError } from "../../state";
import { downloadWorkbook, downloadZip } from "../download";
import { title } from "../title";
import { dialog, openFiles, showLink } from "./commands";
import { LocalDialog, timeText } from "./dialogs";
import { examples, newWorld } from "./examples";
import { copyNote, myWorlds, openExample, openStored, saving } from "./open-world";
import { isDragging, pickFiles } from "./picking";
import type { StoredWorld } from "./storage";

const RECENT_COUNT = 5;

const exampleGroup: MenuGroup = {
  title: "Examples",
  items: examples.map((example) => ({
    text: example.title, detail: example.about, action: () => void openExample(example),
  })),
};

const openGroup: MenuGroup = {
  items: [
    { text: "New world", action: () => void openExample(newWorld) },
    { text: "Open files…", detail: ".csv, .tsv, .xlsx, .zip", action: () => pickFiles("files", openFiles) },
    { text: "Open a folder…", action: () => pickFiles("folder", openFiles) },
    { text: "Rename this world…", action: () => (dialog.value = { kind: "rename" }) },
  ],
};

const shareGroup: MenuGroup = {
  items: [
    { text: "Get a link…", action: showLink },
    { text: "Download as CSV", detail: ".zip", action: () => downloadZip(title.value) },
    {
      text: "Download for Excel", detail: ".xlsx",
      action: () => void downloadWorkbook(title.value).catch(notifyOfError),
    },
  ],
};

function recentGroup(worlds: StoredWorld[]): MenuGroup {
  const recent = worlds.slice(0, RECENT_COUNT).map(({ id, title, time }) => ({
    text: title, detail: timeText(time), action: () => void openStored(id),
  }));
  const all = { text: "All your worlds…", action: () => (dialog.value = { kind: "worlds" }) };
  return { title: "Your worlds", items: worlds.length > 0 ? [...recent, all] : [] };
}

export function LocalMenu() {
  const [worlds, setWorlds] = useState<StoredWorld[]>([]);
  const isKept = saving.value === "saved" || saving.value === "busy";
  const listWorlds = (): void => {
    setWorlds([]); // The last list may have another order, and its items would move under the pointer.
    void myWorlds().then(setWorlds);
  };
  return (
    <>
      <Menu
        id="files-worlds" label={<span class="files-title clip">{title}</span>}
        groups={[openGroup, exampleGroup, recentGroup(worlds)]} onOpen={listWorlds}
      />
      <Menu id="files-share" label="Share" groups={[shareGroup]} />
      <small class="files-state" data-state={saving.value} title="Your edits are kept in this browser.">
        {isKept && "Saved"}
      </small>
      <LocalDialog />
      {isDragging.value && <div class="files-drop"><p>Drop sheets, a workbook or a folder to open them</p></div>}
    </>
  );
}

export function LocalBanner() {
  if (saving.value !== "failed") {
    const dismiss = (): void => void (copyNote.value = "");
    return copyNote.value && <div class="files-banner"><p>{copyNote}</p><button onClick={dismiss}>OK</button></div>;
  }
  return (
    <div class="files-banner">
      <p>This browser refuses to store your work, so it will be lost when you close the page.</p>
      <button onClick={() => downloadZip(title.value)}>Download the sheets</button>
    </div>
  );
}
