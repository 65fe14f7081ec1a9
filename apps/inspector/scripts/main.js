// Starts the page: reads the trace, and connects every panel to one View.
import { followAddress } from "./address.js";
import { assignColours } from "./colours.js";
import { controlsPanel, themePanel } from "./controls.js";
import { diagramPanel } from "./diagram.js";
import { byId, make } from "./dom.js";
import { mailPanel } from "./mail.js";
import { populationPanel } from "./population.js";
import { sheetPanel } from "./sheet.js";
import { scrubberPanel, timelinePanel } from "./timeline.js";
import { readTrace } from "./trace.js";
import { sharedPanel, variablesPanel } from "./variables.js";
import { View } from "./view.js";
import { whyPanel } from "./why.js";

/** @param {string[]} sentences */
function showLeftOut(sentences) {
  byId("left-out").hidden = sentences.length === 0;
  byId("left-out").replaceChildren(...sentences.slice(0, 20).map((sentence) => make("span", "", `${sentence} `)));
}

function start() {
  const trace = readTrace();
  document.title = `${trace.title} · Stance inspector`;
  byId("title").textContent = trace.title;
  showLeftOut(trace.left_out);
  if (trace.charts.length === 0) throw new Error("it has no chart, since no agent ran while it was recorded");

  assignColours(trace.charts);
  const view = new View(trace);
  const sheet = sheetPanel(view);
  const scrubber = () => scrubberPanel(view, byId("scrubber"));
  const others = [mailPanel, diagramPanel, scrubber, timelinePanel, populationPanel, sharedPanel, variablesPanel];
  view.panels = [controlsPanel(view), whyPanel(view, sheet.showRow), sheet.update, ...others.map((add) => add(view))];
  view.panels.unshift(themePanel(view)); // The canvases read the theme's colours, so it is applied first.
  followAddress(view);
  addEventListener("resize", () => view.restyle());
}

addEventListener("error", ({ error }) => {
  byId("failure").hidden = false;
  byId("failure").textContent = `This trace cannot be shown in full: ${error?.message}.`;
});
start();
