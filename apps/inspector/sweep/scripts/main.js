// Starts the page of a sweep.
import { byId, control } from "../../scripts/dom.js";
import { drawHeatMap } from "./heat_map.js";
import { binsOf, drawHistograms } from "./histograms.js";
import { drawRuns } from "./runs.js";

/** @param {import("./data.js").Sweep} sweep */
function showSweep(sweep) {
  const bins = sweep.series.map((_, series) => binsOf(sweep, series));
  const swept = sweep.constants.flatMap(({ values }, index) => (values.length > 1 ? [index] : []));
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
  byId("copy").addEventListener("click", () => navigator.clipboard.writeText(byId("command").textContent ?? ""));
  view.update({});
}

const loaded = JSON.parse(byId("sweep").textContent ?? "");
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
document.title = byId("title").textContent = `Sweep of ${loaded.world}`;
byId("plan").textContent = loaded.plan;
byId("panels").hidden = loaded.settings.length === 0;
if (loaded.settings.length > 0) showSweep(loaded);
