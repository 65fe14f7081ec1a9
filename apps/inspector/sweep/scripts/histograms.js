// Draws a histogram of each measure, for the setting that is picked. All settings have the same bins.
import { button, byId, counted, make, setHeading } from "../../scripts/dom.js";
import { extent, figure, settingText } from "./data.js";

/** @typedef {import("./data.js").View} View */
/** @typedef {{first: number, width: number, count: number, whole: boolean}} Bins */

/** @param {import("./data.js").Sweep} sweep @param {number} series @returns {Bins} */
export function binsOf(sweep, series) {
  if (sweep.settings[0].series[series].bools) return { first: 0, width: 1, count: 2, whole: true };
  const values = sweep.settings.flatMap((setting) => setting.series[series].values);
  const [least, most] = extent(values);
  const whole = values.every((value) => value === null || Number.isInteger(value));
  const narrowest = Math.max((most - least) / 24, whole || least === most ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(narrowest));
  const width = power * ([1, 2, 5].find((factor) => power * factor >= narrowest) ?? 10);
  const first = Math.floor(least / width) * width;
  return { first, width, count: Math.floor((most - first) / width) + 1, whole };
}

/** @param {Bins} bins @param {number} bin @param {boolean} bools */
function binLabel({ first, width, whole }, bin, bools) {
  if (bools) return bin === 0 ? "false" : "true";
  const start = first + bin * width;
  return whole && width === 1 ? figure(start) : `${figure(start)} to ${figure(start + width - (whole ? 1 : 0))}`;
}

/** @param {View} view @param {number} series @param {Bins} bins */
function histogram(view, series, bins) {
  const { values, bools, mean, deviation, low, high } = view.setting.series[series];
  const name = view.sweep.series[series];
  /** @type {number[][]} */
  const runsByBin = Array.from({ length: bins.count }, () => []);
  values.forEach((value, run) => {
    if (value !== null) runsByBin[Math.max(0, Math.floor((value - bins.first) / bins.width))].push(run);
  });
  const tallest = Math.max(...runsByBin.map((runs) => runs.length));
  const bars = runsByBin.map((runs, bin) => {
    const isPicked = view.bar?.series === series && view.bar.bin === bin;
    const label = `${name} is ${binLabel(bins, bin, bools)}`;
    const fill = make("span", "");
    fill.style.height = runs.length === 0 ? "0" : `max(2px, ${(100 * runs.length) / tallest}%)`;
    const bar = button("", () => view.update({ bar: isPicked ? null : { series, bin, runs, label } }), fill);
    bar.id = `bar-${series}-${bin}`;
    bar.title = bar.ariaLabel = `${label} in ${counted(runs.length, "run")}`;
    bar.disabled = runs.length === 0;
    bar.setAttribute("aria-pressed", String(isPicked));
    return bar;
  });
  const last = bins.first + bins.count * bins.width - (bins.whole ? 1 : 0);
  const ends = bools ? ["false", "true"] : [figure(bins.first), figure(last)];
  const spread = bools ? "" : `, std dev ${figure(deviation)}`;
  return make(
    "div", "",
    make("h3", "", name),
    make("p", "quiet", `Mean ${figure(mean, bools)} (95%: ${figure(low, bools)} to ${figure(high, bools)})${spread}`),
    make("div", "bars", ...bars),
    make("div", "ends quiet", ...ends.map((end) => make("span", "", end))),
  );
}

/** @param {View} view @param {Bins[]} bins By series. */
export function drawHistograms(view, bins) {
  const setting = settingText(view.sweep, view.setting);
  setHeading("histograms-heading", setting ? `Histograms for ${setting}` : "Histograms", "Pick a bar to list its runs.");
  byId("histograms").replaceChildren(...bins.map((own, series) => histogram(view, series, own)));
}
