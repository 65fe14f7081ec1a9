// Where the agent is, how it got there, and everything that it tried on this tick.
import { arrivalIn } from "./arrival.js";
import { button, byId, counted, joined, make, whenChanged } from "./dom.js";
import { cellOf, deedOf, reasonOf, sentenceOf, termsOf, waitsForEvent } from "./sentences.js";
import { agentName, isPresent, leavesAt, stateName, statePath, withAncestors } from "./trace.js";
import { swatch } from "./track.js";

/** @import {Content} from "./dom.js" */
/** @import {Sentence} from "./sentences.js" */
/** @import {View} from "./view.js" */

const MOST_ARRIVALS = 8;
const MOST_STEPS = 200;

/** @param {number} shown @param {number} all @param {string} noun */
function andMore(shown, all, noun) {
  return all > shown ? [make("p", "quiet", `And ${counted(all - shown, `more ${noun}`)}.`)] : [];
}

/** @param {View} view @param {(row: number) => void} showRow */
export function whyPanel(view, showRow) {
  /** @param {number} row */
  const rowLink = (row) => button("link", () => showRow(row), cellOf(view.chart.rows[row]));
  /** @param {number} tick */
  const tickLink = (tick) => button("link", () => view.goTo(tick), `tick ${tick}`);

  /** @param {number} leaf */
  function arrivalOf(leaf) {
    const { tick, isStart, cause, left, letter } = arrivalIn(view, leaf);
    const ago = tick < view.tick ? ` (${view.seconds(view.tick - tick)} ago)` : "";
    const name = make("b", "", stateName(view.chart, leaf));
    /** @type {Content[]} */
    const words = [isStart && !cause ? "Started in " : "Came to ", name];
    if (cause && left !== undefined) words.push(` from ${stateName(view.chart, left)}`);
    words.push(" on ", tickLink(tick), ago);
    if (!cause) return make("p", "arrival", ...words, ".");
    const [index, , ...values] = cause;
    const row = view.chart.rows[Number(index)];
    words.push(" by ", rowLink(Number(index)), ...reasonOf(row), ".");
    if (letter && waitsForEvent(row)) words.push(` The sender was ${agentName(view.trace, letter[2], "the game")}.`);
    return make("p", "arrival", ...words, ...termsOf(row, values));
  }

  /** @param {number[]} leaves */
  function whereabouts(leaves) {
    const { agent, chart, tick } = view;
    const name = make("b", "", String(agent.name));
    if (view.trace.agents.length === 0) return [make("h2", "", "No agent was recorded.")];
    if (tick < agent.first) return [make("h2", "", name, " is not here until ", tickLink(agent.first))];
    if (tick > agent.last) return [make("h2", "", name, " was last here on ", tickLink(agent.last))];
    if (leaves.length === 0) return [make("h2", "", name, " is in no state")];
    const shown = leaves.slice(0, MOST_ARRIVALS);
    const states = shown.map((leaf) => [make("span", "place", swatch(leaf), make("b", "", statePath(chart, leaf)))]);
    return [
      make("h2", "", name, " is in ", ...joined(states, " and ")),
      ...shown.map(arrivalOf),
      ...andMore(shown.length, leaves.length, "state"),
    ];
  }

  /** @param {Sentence} sentence @param {number | string} index A row's index, if it is about one. */
  function lineOf({ kind, mark, words }, index) {
    const line = make("li", kind, make("span", "mark", mark), make("span", "words", ...words));
    if (typeof index === "number") {
      const { state, on } = view.chart.rows[index];
      const trigger = `${stateName(view.chart, state)}, ${on ? `on ${on}` : "always"}`;
      line.append(make("span", "source", make("span", "", trigger), " ", rowLink(index)));
    }
    return line;
  }

  function happenings() {
    const { agent, tick } = view;
    const heading = make("h3", "", `On tick ${tick}, in order`);
    if (!view.hasDetail(tick)) {
      const known = agent.detail < agent.first ? ["was not recorded"] : ["was recorded only up to ", tickLink(agent.detail)];
      return [heading, make("p", "quiet", "To keep this report small, what this agent tried ", ...known, ".")];
    }
    const steps = view.stepsAt(tick).filter(([kind, state]) => kind !== "+" || state !== 0);
    if (steps.length === 0) return [heading, make("p", "quiet", "No row was due, and no mail came.")];
    const lines = steps.slice(0, MOST_STEPS).map((step) => lineOf(sentenceOf(view, step), step[0]));
    return [heading, make("ol", "steps", ...lines), ...andMore(lines.length, steps.length, "step")];
  }

  /** The ways out that no tick tries, since they need an event. @param {number[]} leaves */
  function awaited(leaves) {
    const active = withAncestors(view.chart, leaves);
    const rows = [...view.chart.rows.entries()].filter(([, row]) => active.has(row.state) && row.to && waitsForEvent(row));
    if (rows.length === 0) return [];
    const lines = rows.slice(0, MOST_STEPS).map(([index, row]) => {
      const condition = row.if ? [", if ", make("code", "", row.if)] : [];
      const words = [make("code", "", row.on), " would make it ", ...deedOf(row)[0], ...condition, "."];
      return lineOf({ kind: "awaited", mark: "○", words }, index);
    });
    return [make("h3", "", "Listening for"), make("ul", "steps", ...lines), ...andMore(lines.length, rows.length, "row")];
  }

  return whenChanged(
    () => [view.agent, view.tick],
    () => {
      const leaves = leavesAt(view.agent, view.tick);
      byId("now").replaceChildren(...whereabouts(leaves));
      byId("why").replaceChildren(...(isPresent(view.agent, view.tick) ? [...happenings(), ...awaited(leaves)] : []));
    },
  );
}
