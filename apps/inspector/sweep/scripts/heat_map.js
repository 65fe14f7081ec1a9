// Draws the heat map: the mean of one measure for each pair of values of two constants.
import { button, byId, make } from "../../scripts/dom.js";
import { extent, figure, settingText, sweptConstants } from "./data.js";

/** @typedef {import("./data.js").View} View */

/** @param {string} label @param {string[]} options @param {number} picked @param {(index: number) => void} pick */
function choice(label, options, picked, pick) {
  const select = make("select", "", ...options.map((option) => make("option", "", option)));
  select.id = `choice-${label}`;
  select.selectedIndex = picked;
  select.addEventListener("change", () => pick(select.selectedIndex));
  return make("label", "", `${label} `, select);
}

/** @param {View} view */
function drawChoices(view) {
  const { sweep, setting, across, down, update } = view;
  const choices = [choice("Measure", sweep.series, view.series, (series) => update({ series }))];
  const swept = sweptConstants(sweep);
  if (swept.length > 2) {
    const names = swept.map((index) => sweep.constants[index].name);
    choices.push(
      choice("Columns", names, swept.indexOf(across), (at) =>
        update({ across: swept[at], down: swept[at] === down ? across : down })),
      choice("Rows", names, swept.indexOf(down), (at) =>
        update({ down: swept[at], across: swept[at] === across ? down : across })),
    );
  }
  for (const index of swept.filter((one) => one !== across && one !== down)) {
    const { name, values } = sweep.constants[index];
    choices.push(choice(`${name} =`, values, values.indexOf(setting.values[index]), (at) => {
      const having = sweep.settings.filter((other) => other.values[index] === values[at]);
      const wanted = String(setting.values.with(index, values[at]));
      update({ setting: having.find((other) => String(other.values) === wanted) ?? having[0] ?? setting, bar: null });
    }));
  }
  byId("choices").replaceChildren(...choices);
}

/** @param {number} heat From 0 to 1. */
function heatColour(heat) {
  return `oklch(${96 - 58 * heat}% ${0.05 + 0.09 * heat} ${110 + 155 * heat})`;
}

/** @param {number[]} range Of all means. @param {boolean} bools */
function drawScale([least, most], bools) {
  const colours = make("span", "colours");
  colours.style.background = `linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map(heatColour)})`;
  byId("scale").replaceChildren(figure(least, bools), colours, figure(most, bools));
  byId("scale").hidden = least === most;
}

/** @param {View} view @param {import("./data.js").Setting} setting @param {number[]} range Of all means. */
function heatCell(view, setting, [least, most]) {
  const { mean, low, high, bools } = setting.series[view.series];
  const cell = button("", () => view.update({ setting, bar: null }), figure(mean, bools));
  cell.id = `setting-${setting.values}`;
  cell.title = `${settingText(view.sweep, setting)}\n95% interval: ${figure(low, bools)} to ${figure(high, bools)}`;
  cell.setAttribute("aria-pressed", String(setting === view.setting));
  const heat = mean === null || least === most ? 0 : (mean - least) / (most - least);
  cell.style.background = heatColour(heat);
  cell.style.color = heat > 0.62 ? "#fff" : "#111";
  return cell;
}

/** @param {View} view */
export function drawHeatMap(view) {
  drawChoices(view);
  const { sweep, across, down } = view;
  const byValues = new Map(sweep.settings.map((setting) => [String(setting.values), setting]));
  const range = extent(sweep.settings.map((setting) => setting.series[view.series].mean));
  const none = { name: "", values: [""] };
  const [columns, rows] = [sweep.constants[across] ?? none, sweep.constants[down] ?? none];
  /** @param {string} text @param {string} scope */
  const heading = (text, scope) => Object.assign(make("th", scope ? "" : "name", text), { scope });
  const columnsName = Object.assign(heading(columns.name, ""), { colSpan: columns.values.length });
  const top = make("tr", "", make("td", ""), columnsName);
  const header = make("tr", "", heading(rows.name, ""), ...columns.values.map((value) => heading(value, "col")));
  const body = rows.values.map((row) => {
    const line = make("tr", "", heading(row, "row"));
    for (const column of columns.values) {
      const values = view.setting.values.map((value, index) =>
        index === across ? column : index === down ? row : value);
      const setting = byValues.get(String(values));
      line.append(make("td", "", setting ? heatCell(view, setting, range) : "no runs"));
    }
    return line;
  });
  byId("heat-map").replaceChildren(top, header, ...body);
  drawScale(range, view.setting.series[view.series].bools);
}
