// The two panels that the page shows, and what they say while there is nothing to inspect.
import "./inspector.css";
import { computed } from "@preact/signals";
import { status } from "../state";
import { failure } from "./live";
import { historyShadow, whyShadow } from "./panels";
import { selection } from "./selection";
import { type Shadow, ShadowBox } from "./shadow";

const emptyNote = computed(() => {
  const now = status.value;
  if (selection.value) return "";
  if (!now?.running) return "Once the world runs, this shows what an agent did on each tick, and why.";
  if (failure.value) return `The history cannot be shown: ${failure.value}`;
  if (!now.agent) return "Pick an agent in the list to see what it does on each tick, and why.";
  return `Nothing has been recorded of ${now.agent.name} yet. Press Play or Step.`;
});

function InspectorPanel({ shadow }: { shadow: Shadow }) {
  return (
    <div class="inspector-panel">
      {emptyNote.value ? <p class="inspector-empty">{emptyNote.value}</p> : <ShadowBox shadow={shadow} />}
    </div>
  );
}

export const WhyPanel = () => <InspectorPanel shadow={whyShadow} />;
export const HistoryPanel = () => <InspectorPanel shadow={historyShadow} />;
