// Shows two tables: a chart's rows with how often each fired, and the time spent in each of its states.
import { swatch } from "./colours.js";
import { andMore, button, byId, control, counted, make, setHeading, whenChanged } from "./dom.js";
import { renderLocation, renderPhrase } from "./sentences.js";
import { statePath } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Chart, Row, Step} from "./trace.js" */
/** @import {View} from "./view.js" */

const ROWS_ON_A_PAGE = 200;

/** @param {Step} step */
const didFire = ([, verdict]) => verdict === "f" || verdict === "c" || verdict === "h" || verdict === "k";

/**
 * @param {string[]} headings
 * @param {number} numbers How many columns, counted from the right, hold numbers.
 * @param {Content[][]} rows
 */
function tableOf(headings, numbers, rows) {
  /** @param {"th" | "td"} tag @param {Content[]} cells */
  const line = (tag, cells) =>
    make("tr", "", ...cells.map((cell, column) => make(tag, column < cells.length - numbers ? "" : "number", cell)));
  const lines = rows.map((cells) => line("td", cells));
  return { lines, table: make("table", "", make("thead", "", line("th", headings)), make("tbody", "", ...lines)) };
}

/**
 * Puts the chart's own rows first. The rows that one `use` has brought in stay together.
 * @param {Row} a @param {Row} b
 */
function inSheetOrder(a, b) {
  const [first, second] = [a.used_at ?? { file: "", row: 0 }, b.used_at ?? { file: "", row: 0 }];
  const byUse = String(first.file).localeCompare(second.file) || first.row - second.row;
  return byUse || String(a.file).localeCompare(b.file) || a.row - b.row;
}

/** @param {Row} row @param {(row: Row) => void} [openRow] */
function whereCell(row, openRow) {
  const use = row.info.usedAt ? [make("span", "used-at", ` used at ${row.info.usedAt}`)] : [];
  const location = renderLocation(row);
  return make("span", "quiet", openRow ? button("link", () => openRow(row), location) : location, ...use);
}

/** @param {number} count */
function countCell(count) {
  return count > 0 ? count.toLocaleString("en") : make("b", "never", "never");
}

/** @param {Chart} chart */
function showTimes(chart) {
  const rows = chart.states.slice(1, 1 + ROWS_ON_A_PAGE).map(({ ticks, entries }, position) => [
    make("span", "", swatch(chart, position + 1), statePath(chart, position + 1)),
    `${((100 * ticks) / (chart.states[0].ticks || 1)).toFixed(1)}%`,
    ticks > 0 && entries === 0 ? "0" : countCell(entries),
  ]);
  const more = andMore(rows.length, chart.states.length - 1, "state");
  setHeading("times-name", `States of ${chart.name}`, counted(chart.agents, "agent"));
  byId("times").replaceChildren(tableOf(["state", "share of time", "entered"], 2, rows).table, ...more);
}

/**
 * Goes to the next tick on which a row fires for the agent. If there is none, goes to the first such tick.
 * @param {View} view @param {number} row
 */
function goToFiring(view, row) {
  const { why } = view.detail;
  /** @param {Step[]} steps */
  const fires = (steps) => steps.some((step) => step[0] === row && didFire(step));
  const ticks = why.filter(([, ...steps]) => fires(steps)).map(([tick]) => tick);
  const next = view.tick + 1;
  view.goTo(fires(view.stepsAt(next)) ? next : (ticks.find((tick) => tick > view.tick) ?? ticks[0]));
  scrollTo(0, 0);
}

/**
 * Returns the line that says why a row never fired, with a link to the tick on which it came nearest to firing.
 * @param {View} view @param {Row} row
 */
function causeLine(view, { info: { cause = [], tried } }) {
  const cell = make("td", "", ...renderPhrase(view, cause));
  cell.colSpan = 6;
  if (tried) {
    const index = view.indexOf(tried.id, tried.tick);
    const label = `${tried.name} on tick ${tried.tick}`;
    const goThere = () => (view.goTo(tried.tick, index), scrollTo(0, 0));
    cell.append(" See ", index >= 0 ? button("link", goThere, label) : `${label}, who has no timeline here`, ".");
  }
  return make("tr", "cause", make("td", ""), cell);
}

/** @param {Chart[]} charts */
function chartOptions(charts) {
  /** @type {Map<string, number>} Counts the charts with each name, because a live reload adds a chart. */
  const versions = new Map();
  return charts.map(({ name }, index) => {
    const version = (versions.get(name) ?? 0) + 1;
    versions.set(name, version);
    return new Option(version > 1 ? `${name} (version ${version})` : name, String(index));
  });
}

/** @param {View} view @param {(row: Row) => void} [openRow] If it is given, each row's location is a link to it. */
export function sheetPanel(view, openRow) {
  const [chartSelect, onlyNever] = [control("sheet-chart"), control("never-fired")];
  const chart = () => view.trace.charts[Number(chartSelect.value)];
  let page = 0;
  /** @type {Map<number, HTMLElement>} */
  let lineOfRow = new Map();
  /** @param {number} to */
  const goToPage = (to) => {
    page = to;
    view.refresh();
  };
  for (const input of [chartSelect, onlyNever]) input.addEventListener("change", () => goToPage(0));

  const listed = () =>
    [...chart().rows.entries()]
      .filter(([, row]) => !onlyNever.checked || row.fired === 0)
      .sort(([, a], [, b]) => inSheetOrder(a, b));

  function list() {
    const all = listed();
    const shown = all.slice(page * ROWS_ON_A_PAGE, (page + 1) * ROWS_ON_A_PAGE);
    const fired = new Set();
    for (const [, ...steps] of chart() === view.chart ? view.detail.why : []) {
      for (const step of steps) if (didFire(step)) fired.add(step[0]);
    }
    const cells = shown.map(([index, row]) => [
      whereCell(row, openRow),
      statePath(chart(), row.state),
      ...[row.on, row.if, row.do, row.to].map((text) => make("code", "", String(text))),
      fired.has(index) ? button("link", () => goToFiring(view, index), countCell(row.fired)) : countCell(row.fired),
    ]);
    const { table, lines } = tableOf(["where", "state", "on", "if", "do", "to", "fired"], 1, cells);
    lineOfRow = new Map(shown.map(([index], position) => [index, lines[position]]));
    shown.forEach(([, row], position) => {
      if (row.info.cause?.length) lines[position].after(causeLine(view, row));
    });
    const pager = make("div", "bar");
    if (page > 0) pager.append(button("", () => goToPage(page - 1), "Earlier rows"));
    if ((page + 1) * ROWS_ON_A_PAGE < all.length) pager.append(button("", () => goToPage(page + 1), "Later rows"));
    byId("sheet").replaceChildren(table, pager);
    const never = chart().rows.filter((row) => row.fired === 0).length;
    byId("sheet-note").textContent =
      (never > 0 ? `${never} of ${counted(chart().rows.length, "row")} never fired. ` : "Every row fired. ") +
      (chart().agents > 1 ? `Counts are for all ${counted(chart().agents, "agent")}. ` : "") +
      "Rows that fired on this tick are lit. Click a count to go to the next time.";
  }

  const choose = () => (chartSelect.value = String(view.agent.chart));
  const parts = [
    whenChanged(
      () => [JSON.stringify(view.trace.charts.map(({ name }) => name)), view.agent.chart],
      () => {
        chartSelect.replaceChildren(...chartOptions(view.trace.charts));
        choose();
        page = 0;
      },
    ),
    whenChanged(() => [chart()], () => showTimes(chart())),
    whenChanged(() => [chart(), view.agent, page, onlyNever.checked], list),
  ];
  return {
    update() {
      for (const part of parts) part();
      const steps = chart() === view.chart ? view.stepsAt(view.tick) : [];
      const fired = new Set(steps.filter(didFire).map(([row]) => row));
      for (const [row, line] of lineOfRow) line.classList.toggle("fired", fired.has(row));
    },
    /** @param {number} row The index of a row in the agent's chart. */
    showRow(row) {
      choose();
      onlyNever.checked = false;
      goToPage(Math.floor(listed().findIndex(([index]) => index === row) / ROWS_ON_A_PAGE));
      const line = lineOfRow.get(row);
      line?.setAttribute("tabindex", "-1");
      line?.scrollIntoView({ block: "center" });
      line?.focus();
    },
  };
}
