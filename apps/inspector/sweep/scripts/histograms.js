// Draws a histogram of each measure, for the setting that is picked. All settings have the same bins.
import { button, byId, counted, make, setHeading } from "../../scripts/dom.js";
import { extent, figure, settingText } from "./data.js";

/** @typedef {import("./data.js").View} View */
/** @typedef {{first: number, width: number, count: number, whole: boolean}} Bins */

/** Returns how many whole widths fit. In binary, 0.3 / 0.1 is just below 3. @param {number} x @param {number} width */
function widthsIn(x, width) {
  return Math.floor(x / width + 1e-6);
}

/** Returns an edge of a bin, with enough digits to differ from the next. @param {number} value @param {Bins} bins */
function edgeText(value, { width }) {
  const decimals = Math.min(20, Math.max(0, -Math.floor(Math.log10(width))));
  return value.toLocaleString("en", { maximumFractionDigits: decimals, signDisplay: "negative" });
}

/** @param {import("./data.js").Sweep} sweep @param {number} series @returns {Bins} */
export function binsOf(sweep, series) {
  if (sweep.settings[0].series[series].bools) return { first: 0, width: 1, count: 2, whole: true };
  const values = sweep.settings.flatMap((setting) => setting.series[series].values);
  const [least, most] = extent(values);
  const whole = values.every((value) => value === null || Number.isInteger(value));
  if (least === most) return { first: least, width: 1, count: 1, whole };
  const narrowest = Math.max((most - least) / 24, whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(narrowest));
  const width = power * ([1, 2, 5].find((factor) => power * factor >= narrowest) ?? 10);
  const first = widthsIn(least, width) * width;
  return { first, width, count: widthsIn(most - first, width) + 1, whole };
}

/** @param {Bins} bins @param {number} bin @param {boolean} bools */
function binLabel(bins, bin, bools) {
  const { first, width, count, whole } = bins;
  if (bools) return bin === 0 ? "false" : "true";
  if (count === 1) return String(first);
  const start = first + bin * width;
  if (whole && width === 1) return edgeText(start, bins);
  return `${edgeText(start, bins)} to ${edgeText(start + width - (whole ? 1 : 0), bins)}`;
}

/**
 * Labels the middles of bars that each hold one value, and the left edges of other bars.
 * @param {Bins} bins @param {boolean} bools
 */
function axis(bins, bools) {
  const hasSingleValues = bins.count === 1 || (bins.whole && bins.width === 1);
  const labels = Array.from({ length: bins.count }, (_, bin) =>
    hasSingleValues ? binLabel(bins, bin, bools) : edgeText(bins.first + bin * bins.width, bins));
  const charactersAcross = 30;
  const step = Math.ceil((bins.count * (1 + Math.max(...labels.map((label) => label.length)))) / charactersAcross);
  const marks = labels.map((label, bin) => make("span", "", bin % step === 0 ? label : ""));
  return make("div", `axis quiet ${hasSingleValues ? "middles" : "edges"}`, ...marks);
}

/** @param {View} view @param {number} series @param {Bins} bins */
function histogram(view, series, bins) {
  const { values, bools, mean, deviation, low, high } = view.setting.series[series];
  const name = view.sweep.series[series];
  /** @type {number[][]} */
  const runsByBin = Array.from({ length: bins.count }, () => []);
  values.forEach((value, run) => {
    if (value !== null) runsByBin[Math.max(0, widthsIn(value - bins.first, bins.width))].push(run);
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
  const centre = bools ? `True in ${figure(mean, true)} of runs` : `Mean ${figure(mean)}, std dev ${figure(deviation)}`;
  const omitted = values.filter((value) => value === null).length;
  const note = omitted > 0 ? `Not a finite number in ${counted(omitted, "run")}` : "";
  return make(
    "div", "",
    make("h3", "", name),
    make("p", "", centre),
    make("p", "quiet", note || `95% interval: ${figure(low, bools)} to ${figure(high, bools)}`),
    make("p", "tallest quiet", counted(tallest, "run")),
    make("div", "bars", ...bars),
    axis(bins, bools),
  );
}

/** @param {View} view @param {Bins[]} bins By series. */
export function drawHistograms(view, bins) {
  const setting = settingText(view.sweep, view.setting);
  const title = setting ? `Histograms for ${setting}` : "Histograms";
  setHeading("histograms-heading", title, "Pick a bar to list its runs.");
  byId("histograms").replaceChildren(...bins.map((own, series) => histogram(view, series, own)));
}
