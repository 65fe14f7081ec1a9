// What all parts of the page share. Each signal names the one part that sets it.
import { signal } from "@preact/signals";
import type { Checked, Methods, Place, SheetFile, Status } from "./protocol";

/** main.tsx sets this before any part starts. */
export const server = signal<Methods["hello"][1]>({ mode: "browser", title: "", hasFiles: false });

/** files/ sets this when it opens another world, after it has given sheets/ the files. play/ then restarts. */
export const world = signal<{ title: string; rate: number; seed: string } | undefined>(undefined);

/** sheets/ sets this: the present text of every sheet and test. */
export const files = signal<readonly SheetFile[]>([]);
/** sheets/ sets this after each edit. The engine then has those files. */
export const checked = signal<Checked | undefined>(undefined);
/** sheets/ sets this: the open tab, and the row of the cursor. */
export const cursor = signal<Place | undefined>(undefined);

/** play/ sets this, up to once a frame. */
export const status = signal<Status | undefined>(undefined);
/** play/ sets this. */
export const isPlaying = signal(false);

/** inspector/ sets this: the followed agent's innermost states on the shown tick, and the rows that led there. */
export const shown = signal<{ chart: string; states: string[]; rows: Place[] } | undefined>(undefined);

/** inspector/ sets this: the last things that the agents of the trace have said, up to the shown tick. */
export const said = signal<readonly { time: string; speaker: string; text: string }[]>([]);

export const theme = signal<"light" | "dark">("light");

export interface Notice {
  kind: "note" | "error";
  text: string;
  /** A note goes away by itself, unless this is true. */
  stays?: boolean;
}
export const notice = signal<Notice | undefined>(undefined);

/** Shows a sentence at the foot of the page. */
export function notify(text: string, kind: Notice["kind"] = "note"): void {
  notice.value = { kind, text };
}

export function notifyOfError(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), "error");
}
