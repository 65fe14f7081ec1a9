// Puts the report's own panels into two shadow roots, and connects them to a View.
import { effect } from "@preact/signals";
import { render } from "preact";
import { runKey, viewCommands } from "../../../inspector/scripts/commands.js";
import { byId, control, findIdsIn, make } from "../../../inspector/scripts/dom.js";
import { mailPanel } from "../../../inspector/scripts/mail.js";
import { populationPanel } from "../../../inspector/scripts/population.js";
import { sheetPanel } from "../../../inspector/scripts/sheet.js";
import { scrubberPanel, timelinePanel } from "../../../inspector/scripts/timeline.js";
import { sharedPanel, variablesPanel } from "../../../inspector/scripts/variables.js";
import type { View } from "../../../inspector/scripts/view.js";
import { whyPanel } from "../../../inspector/scripts/why.js";
import { presentPlace } from "../play/rows";
import type { Place } from "../protocol";
import { reveal } from "../sheets";
import { theme } from "../state";
import { causesPanel } from "./causes";
import { reportMarkup } from "./report-sources.js";
import { createShadow, type Shadow } from "./shadow";
import { TimeBar } from "./TimeBar";

const SLIDER_HEIGHT = 26;

const report = new DOMParser().parseFromString(reportMarkup, "text/html");
const history = Object.assign(make("div", "", ...report.querySelectorAll("#why-panel ~ section")), { id: "history" });

export const whyShadow = createShadow("inspector-why", ...report.querySelectorAll("#why-panel"));
export const historyShadow = createShadow("inspector-history", history);
findIdsIn([whyShadow.root, historyShadow.root]);

/** Adds the time bar and the keys. The panels are drawn only while they are on the page. */
function connect(view: View, { root, width }: Shadow, panels: (() => void)[]): void {
  const slider = Object.assign(make("div", ""), { role: "slider", tabIndex: 0, ariaLabel: "Tick to look at" });
  const bar = make("div", "bars");
  root.prepend(bar);
  render(<TimeBar view={view} slider={slider} />, bar);
  const updates = [scrubberPanel(view, slider, SLIDER_HEIGHT), ...panels];
  view.panels.push(() => {
    if (root.host.isConnected && width.peek() > 0) for (const update of updates) update();
  });
  const commands = viewCommands(view);
  for (const part of root.querySelectorAll<HTMLElement>(":host > *")) {
    part.addEventListener("keydown", (event) => runKey(commands, event));
  }
}

export function connectPanels(view: View): void {
  const openRow = (row: Place): void => reveal(presentPlace(row));
  const sheet = sheetPanel(view, openRow);
  const plots = [timelinePanel, populationPanel, sharedPanel, variablesPanel, mailPanel].map((add) => add(view));
  byId("zoom-in").addEventListener("click", () => view.zoom(2));
  byId("zoom-out").addEventListener("click", () => view.zoom(0.5));
  const updateZoom = (): void => void (control("zoom-out").disabled = view.span === view.length);
  const showRow = (row: number): void => openRow(view.chart.rows[row]);
  connect(view, whyShadow, [whyPanel(view, showRow), causesPanel(view, showRow)]);
  connect(view, historyShadow, [...plots, () => sheet.update(), updateZoom]);
  effect(() => {
    void [theme.value, whyShadow.width.value, historyShadow.width.value];
    // A frame later, because a panel that changes size inside a ResizeObserver's call is reported as an error.
    const frame = requestAnimationFrame(() => view.restyle());
    return () => cancelAnimationFrame(frame);
  });
}
