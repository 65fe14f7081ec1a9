// Keeps the engine's diagnostics up to date with the sheets and with the cell that is being typed.
import { batch, signal } from "@preact/signals";
import { call } from "../engine";
import type { Checked, SheetFile } from "../protocol";
import { checked, files } from "../state";
import { textOf } from "./content";
import { setCell } from "./edits";
import { draft, openSheet, selection } from "./store";

/** True while the files that the engine has hold uncommitted text. They must not be applied to the world then. */
export const isTyping = signal(false);

/** The last check of committed text. Completion uses it, so that a half-typed name is not offered as itself. */
export const committed = signal<Checked | undefined>(undefined);

/** Returns the open sheet as it would be after a commit, if that would change it. */
function draftedFile(): SheetFile | undefined {
  const [sheet, typed] = [openSheet.peek(), draft.peek()];
  if (!sheet || !typed) return undefined;
  const content = setCell(sheet.content, selection.peek().anchor, typed.text);
  return content === sheet.content ? undefined : { ...sheet.file, text: textOf(content) };
}

function failure(error: unknown): Checked {
  const message = error instanceof Error ? error.message : String(error);
  const diagnostics = [{ severity: "error" as const, file: "", row: 0, column: 0, message }];
  return { charts: [], events: [], agents: [], ...committed.peek(), ok: false, diagnostics };
}

let requests = 0;
let running: Promise<void> | undefined;

async function checkUntilCurrent(): Promise<void> {
  for (;;) {
    await Promise.resolve(); // The changes of one key press make one request.
    const request = requests;
    const drafted = draftedFile();
    if (drafted) isTyping.value = true;
    const list = files.peek().map((file) => (file.name === drafted?.name ? drafted : file));
    const answer = await call("check", { files: list }).catch(failure);
    if (request !== requests) continue;
    running = undefined;
    batch(() => {
      checked.value = answer;
      isTyping.value = drafted !== undefined;
      if (!drafted) committed.value = answer;
    });
    return;
  }
}

/**
 * Checks the present text, and resolves once `checked` describes it. Only one request is under way at a time, so fast
 * typing builds no queue. If the engine cannot answer, the reason becomes a diagnostic.
 */
export function recheck(): Promise<void> {
  requests++;
  return (running ??= checkUntilCurrent());
}
