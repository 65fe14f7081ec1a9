// The list of agents, beside the states, events and variables of the followed one.
import { checked, said } from "../../state";
import { follow } from "../actions";
import { StateLabel } from "../parts";
import { agentBeforeStop, chosenAgent, followedId, isGame, isRunning, readableStatus } from "../signals";
import { AgentList } from "./AgentList";
import { Events } from "./Events";
import { Variables } from "./Variables";
import "./agents.css";

function whyNobody(agentCount: number): string {
  if (chosenAgent.value) return `${chosenAgent.value.name} is not in the world now. Choose another agent.`;
  return agentCount > 0 ? "Choose an agent to follow it." : "This world has no agents. Add a row to its agents table.";
}

function Said() {
  if (said.value.length === 0) return null;
  return (
    <section class="play-said">
      <h4>Said lately</h4>
      {said.value.map(({ time, speaker, text }, index) => (
        <p key={index}><span class="play-quiet">{time}</span> <span><b>{speaker}</b> <q>{text}</q></span></p>
      ))}
    </section>
  );
}

function BackLink() {
  const before = agentBeforeStop.value;
  if (!before || before.id === followedId.value) return null;
  return (
    <button type="button" class="play-link play-back" onClick={() => follow(before.id)}>Back to {before.name}</button>
  );
}

function Details() {
  const { agent, shared = [], agentCount = 0 } = readableStatus.value ?? {};
  const isAlone = agent?.states.length === 1;
  return (
    <div class="play-details">
      {agent ? (
        <div class="play-followed">
          <h3 title={`Chart ${agent.chart}`}>{agent.name}</h3>
          {agent.states.map((path) => <StateLabel key={path} chart={agent.chart} path={path} isWhole={isAlone} />)}
          {agent.status !== "running" && <span class="play-quiet">({agent.status})</span>}
          <BackLink />
        </div>
      ) : <p class="play-quiet">{whyNobody(agentCount)}</p>}
      <h4>Send an event</h4>
      <Events agent={agent} />
      {agent && agent.variables.length > 0 && (
        <section key={agent.id} class="play-own">
          <h4>Variables</h4>
          <Variables agent={agent.id} variables={agent.variables} />
        </section>
      )}
      {shared.length > 0 && (
        <section key="shared" class="play-shared">
          <h4>Shared variables</h4>
          <Variables variables={shared} />
        </section>
      )}
      <Said />
    </div>
  );
}

function whyNoWorld(): string {
  if (isGame.value) return "Waiting for the game.";
  return checked.value?.ok ? "Press Play to start the world." : "The agents appear when the sheets have no errors.";
}

export function AgentsPanel() {
  if (!isRunning.value) return <div class="play-panel"><p class="play-empty">{whyNoWorld()}</p></div>;
  return <div class="play-agents"><AgentList /><Details /></div>;
}
