// The inspector of `stance run --report`, showing the running world.
export { HistoryPanel, WhyPanel } from "./InspectorPanel";
export { startInspector } from "./live";
