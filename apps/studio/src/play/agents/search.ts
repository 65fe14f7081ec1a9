// Keeps one page of the list of agents up to date.
import { signal } from "@preact/signals";
import { call } from "../../engine";
import type { AgentSummary } from "../../protocol";
import { status } from "../../state";
import { isConnected, isRunning } from "../signals";

const PAGE_SIZE = 100;
const REFRESH_MS = 250;
/** A search through a million agents is slow, so the next one waits this many times as long as it took. */
const REST_FACTOR = 8;

export interface AgentPage {
  agents: AgentSummary[];
  /** The id at which the next page starts. */
  next?: number;
  isSearching: boolean;
}

export const page = signal<AgentPage>({ agents: [], isSearching: true });

/** Searches now, and again whenever the world has changed, until the function that it returns is called. */
export function watchAgents(query: string, from: number | undefined): () => void {
  const watching = new AbortController();
  let timer: number | undefined;

  async function search(isFirst: boolean): Promise<void> {
    const found: AgentSummary[] = [];
    let next = from;
    do {
      const answer = await call("agents", { query, from: next });
      if (watching.signal.aborted) return;
      found.push(...answer.agents);
      next = found.at(PAGE_SIZE)?.id ?? answer.next;
      const isSearching = next !== undefined && found.length < PAGE_SIZE;
      // A later search replaces the list only when it is complete, so that the list does not flicker.
      if (isFirst || !isSearching) page.value = { agents: found.slice(0, PAGE_SIZE), next, isSearching };
    } while (next !== undefined && found.length < PAGE_SIZE);
  }

  let seen: unknown;
  async function update(): Promise<void> {
    const started = performance.now();
    if (isRunning.peek() && isConnected.peek() && !document.hidden && seen !== status.peek()) {
      const isFirst = seen === undefined;
      seen = status.peek();
      // The requests that move the world report a lost engine, so a failed search is only tried again.
      await search(isFirst).catch(() => undefined);
    }
    const rest = Math.max(REFRESH_MS, REST_FACTOR * (performance.now() - started));
    if (!watching.signal.aborted) timer = setTimeout(() => void update(), rest);
  }

  void update();
  return () => {
    watching.abort();
    clearTimeout(timer);
  };
}
