// What the parts of play/ share. The signals that the rest of the page reads are in ../state.ts.
import { computed, signal } from "@preact/signals";
import type { Diagnostic, MapFrame, SheetFile, Status } from "../protocol";
import { server, status } from "../state";

export const isGame = computed(() => server.value.mode === "game");
export const isRunning = computed(() => status.value?.running === true);
export const isHalted = computed(() => status.value?.halted === true);
export const followedId = computed(() => status.value?.agent?.id ?? 0);
export const followedName = computed(() => status.value?.agent?.name);

/** The status, but at most ten times a second while the world plays, so that its numbers can be read. */
export const readableStatus = signal<Status | undefined>(undefined);

/** The agent that the user has chosen. It stays chosen while it is out of the world, as a rewind may bring it back. */
export const chosenAgent = signal<{ id: number; name: string } | undefined>(undefined);
/** The agent that the user had chosen when a breakpoint or an error made the page follow another. */
export const agentBeforeStop = signal<{ id: number; name: string } | undefined>(undefined);

export const settings = signal({ rate: 60, seed: "1" });
export const speed = signal(1);
/** The speed that the world reaches, while it cannot keep up with `speed`. */
export const reachedSpeed = signal<number | undefined>(undefined);

/** It counts the restarts, so that a panel can forget what it knew of the last run. */
export const runNumber = signal(0);
/** The sheets that the world runs. They lag behind the page's while those have errors, or have not been pushed. */
export const runningSheets = signal<readonly SheetFile[]>([]);

/** Whether an edit has been applied to the world since it started. */
export const isRunEdited = signal(false);

/** Once a world has had a map it keeps it, so that the layout does not jump as agents come and go. */
export const hasMap = signal(false);
export const isMapShown = signal(false);
export const mapFrame = signal<MapFrame | undefined>(undefined);

/** Something has gone wrong. It is shown until the user closes it, rewinds or restarts. */
export interface Problem {
  title: string;
  details: readonly (Partial<Diagnostic> & { message: string })[];
  offersRestart?: boolean;
}
export const problem = signal<Problem | undefined>(undefined);

/** False while a game or `stance studio` does not answer. */
export const isConnected = signal(true);
