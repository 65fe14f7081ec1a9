// Starts the page of a sweep.
import { byId, control } from "../../scripts/dom.js";
import { sweptConstants } from "./data.js";
import { drawHeatMap } from "./heat_map.js";
import { binsOf, drawHistograms } from "./histograms.js";
import { drawRuns } from "./runs.js";

async function copyCommand() {
  try {
    await navigator.clipboard.writeText(byId("command").textContent ?? "");
    byId("copy").textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(byId("command")); // A page that is served over plain HTTP has no clipboard.
    byId("copy").textContent = "Press Ctrl+C";
  }
}

/** @param {import("./data.js").Sweep} sweep */
function showSweep(sweep) {
  const bins = sweep.series.map((_, series) => binsOf(sweep, series));
  const swept = sweptConstants(sweep);
  byId("map").hidden = swept.length === 0;
  /** @type {import("./data.js").View} */
  const view = {
    sweep, setting: sweep.settings[0], series: 0, across: swept[0] ?? -1, down: swept[1] ?? -1, bar: null, seed: "",
    update(change) {
      const focused = document.activeElement?.id;
      Object.assign(view, "bar" in change ? { seed: "" } : {}, change);
      drawHeatMap(view);
      drawHistograms(view, bins);
      drawRuns(view);
      if (focused) byId(focused)?.focus({ preventScroll: true }); // The element has been replaced.
    },
  };
  control("seed").addEventListener("input", () => view.update({ seed: control("seed").value.replace(/\D/g, "") }));
  byId("copy").addEventListener("click", copyCommand);
  view.update({});
}

const loaded = JSON.parse(byId("sweep").textContent ?? "");
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
document.title = byId("title").textContent = `Sweep of ${loaded.world}`;
byId("plan").textContent = loaded.plan;
byId("panels").hidden = loaded.settings.length === 0;
if (loaded.settings.length > 0) showSweep(loaded);
