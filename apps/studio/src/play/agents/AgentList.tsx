// Lists and searches the agents. Choosing one follows it.
import { computed, signal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AgentSummary } from "../../protocol";
import { world } from "../../state";
import { follow } from "../actions";
import { counted, StateLabel } from "../parts";
import { followedId, readableStatus } from "../signals";
import { page, watchAgents } from "./search";

const query = signal("");
/** The first id of each page that the user has turned to. */
const pageStarts = signal<readonly number[]>([]);
const agentCount = computed(() => readableStatus.value?.agentCount ?? 0);

function search(text: string): void {
  query.value = text;
  pageStarts.value = [];
}

function Row({ agent }: { agent: AgentSummary }) {
  const isFollowed = agent.id === followedId.value;
  const states = agent.states.join(", ");
  return (
    <li id={`play-agent-${String(agent.id)}`} role="option" aria-selected={isFollowed}
        title={`${agent.name} (${agent.chart}): ${states}`} onClick={() => follow(agent.id)}>
      <span class="play-agent-name">{agent.name}</span>
      {agent.status === "stopped" && <span class="play-error">stopped</span>}
      {agent.states.slice(0, 1).map((path) => <StateLabel key={path} chart={agent.chart} path={path} />)}
    </li>
  );
}

function Pager() {
  const { next, isSearching } = page.value;
  const starts = pageStarts.value;
  if (isSearching) return <p class="play-pager play-quiet">Searching…</p>;
  if (next === undefined && starts.length === 0) return null;
  return (
    <p class="play-pager">
      <button type="button" class="play-link" aria-disabled={starts.length === 0}
              onClick={() => (pageStarts.value = starts.slice(0, -1))}>
        Previous
      </button>
      <button type="button" class="play-link" aria-disabled={next === undefined}
              onClick={() => next !== undefined && (pageStarts.value = [...starts, next])}>
        Next 100
      </button>
    </p>
  );
}

export function AgentList() {
  const list = useRef<HTMLUListElement>(null);
  useSignalEffect(() => {
    if (world.value) search("");
  });
  useSignalEffect(() => watchAgents(query.value.trim(), pageStarts.value.at(-1)));
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [followedId.value]);

  const { agents, isSearching } = page.value;
  const index = agents.findIndex(({ id }) => id === followedId.value);
  const onKeyDown = (event: KeyboardEvent): void => {
    const moves: Record<string, number | undefined> = event.target === list.current
      ? { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: agents.length - 1 }
      : { ArrowDown: index + 1, ArrowUp: index - 1, Enter: 0 };
    const wanted = moves[event.key];
    if (wanted === undefined || agents.length === 0) return;
    event.preventDefault();
    follow(agents[Math.min(Math.max(wanted, 0), agents.length - 1)].id);
  };
  return (
    <div class="play-agent-list">
      <input type="search" aria-label="Search the agents" title="Search by name, chart or state" value={query}
             placeholder={`Search ${counted(agentCount.value, "agent")}`} onKeyDown={onKeyDown}
             onInput={({ currentTarget }) => search(currentTarget.value)} />
      {agents.length === 0 && !isSearching && query.value && (
        <p class="play-quiet">No agent has this name, chart or state.</p>
      )}
      <ul ref={list} role="listbox" aria-label="Agents" tabIndex={0} onKeyDown={onKeyDown}
          aria-activedescendant={index < 0 ? undefined : `play-agent-${String(followedId.value)}`}>
        {agents.map((agent) => <Row key={agent.id} agent={agent} />)}
      </ul>
      <Pager />
    </div>
  );
}
