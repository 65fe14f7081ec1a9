// Opens and saves worlds: in the browser's own storage, or in the files of a server.
import "./files.css";
import { effect } from "@preact/signals";
import { commitDraft } from "../sheets";
import { notify, server } from "../state";
import { startLocal } from "./local/commands";
import { LocalBanner, LocalMenu } from "./local/LocalMenu";
import { save, unsaved } from "./served/disk";
import { ServedBanner, ServedMenu } from "./served/ServedMenu";
import { startServed } from "./served/start";
import { title } from "./title";

const isLocal = (): boolean => server.value.mode === "browser";

function onSaveKey(event: KeyboardEvent): void {
  // On a keyboard with no Latin letters, the key's place counts.
  const isS = /^\p{ASCII}+$/u.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
  if (!isS || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  commitDraft();
  if (isLocal()) notify("Each edit is saved in this browser as you make it. For files, use Share.");
  else if (server.value.hasFiles) void save();
}

export function startFiles(): Promise<void> {
  addEventListener("keydown", onSaveKey, true);
  effect(() => {
    const mark = !isLocal() && unsaved.value.length > 0 ? "• " : "";
    if (title.value) document.title = `${mark}${title.value} – Stance studio`;
  });
  return isLocal() ? startLocal() : startServed();
}

export const FileMenu = () => (isLocal() ? <LocalMenu /> : <ServedMenu />);

/** Says what stands in the way of saving, for as long as it does. */
export const FileBanner = () => <div role="alert">{isLocal() ? <LocalBanner /> : <ServedBanner />}</div>;
