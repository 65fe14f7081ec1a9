// Opens the world of `stance studio` or of a game, and then asks for changes once a second.
import { commitDraft } from "../../sheets";
import { notify, server, world } from "../../state";
import { watchDrops } from "../local/picking";
import { title } from "../title";
import { DEFAULT_SETTINGS } from "../world";
import { openFromDisk, poll, unsaved } from "./disk";

const POLL_MS = 1000;

export async function startServed(): Promise<void> {
  const { hasFiles } = server.value;
  title.value = server.value.title;
  watchDrops(() => notify("This page shows the files of its server. Copy a sheet into their folder to add it."));
  addEventListener("beforeunload", (event) => {
    commitDraft();
    if (unsaved.value.length > 0) event.preventDefault();
  });
  if (hasFiles) await openFromDisk();
  world.value = { title: title.value, ...DEFAULT_SETTINGS };
  const pollLater = (): void => void setTimeout(() => void poll(hasFiles).then(pollLater), POLL_MS);
  pollLater();
}
