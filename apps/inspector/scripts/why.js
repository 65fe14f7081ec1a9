// Where the agent is, how it got there, and everything that it tried on this tick.
import { arrivalIn } from "./arrival.js";
import { andMore, button, byId, clipped, joined, make, whenChanged } from "./dom.js";
import {
  cellOf, deedOf, goesBack, isHook, isWeighted, reasonOf, sentenceOf, termsOf, waitsForEvent,
} from "./sentences.js";
import { swatch } from "./shades.js";
import { agentName, isPresent, leavesAt, stateName, statePath, withAncestors } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Sentence} from "./sentences.js" */
/** @import {Step} from "./trace.js" */
/** @import {View} from "./view.js" */

const MOST_ARRIVALS = 8;
const MOST_STEPS = 200;

/**
 * An agent settles several times in a tick, and tries the same rows each time. A failure is told again only if its
 * values differ or something was taken in between.
 * @param {Step[]} steps
 */
function withoutRepeats(steps) {
  const told = new Set();
  return steps.filter((step) => {
    const [kind, verdict] = step;
    if (kind === "m" || kind === "e" || kind === "+") told.clear();
    if (typeof kind !== "number" || (verdict !== "n" && verdict !== "o")) return true;
    const key = JSON.stringify(step);
    return !told.has(key) && told.add(key);
  });
}

/** @param {View} view @param {(row: number) => void} showRow */
export function whyPanel(view, showRow) {
  /** @param {number} row */
  const rowLink = (row) => button("link", () => showRow(row), cellOf(view.chart.rows[row]));
  /** @param {number} tick */
  const tickLink = (tick) => button("link", () => view.goTo(tick), `tick ${tick}`);

  /** @param {number} leaf */
  function arrivalOf(leaf) {
    const { tick, isStart, isSeen, cause, left, letter } = arrivalIn(view, leaf);
    const ago = tick < view.tick ? ` (${view.seconds(view.tick - tick)} ago)` : "";
    const name = make("b", "", stateName(view.chart, leaf));
    const isBack = cause && goesBack(view.chart.rows[Number(cause[0])]);
    const opening = isSeen ? "Started in " : "Was already in ";
    /** @type {Content[]} */
    const words = [isStart && !cause ? opening : isBack ? "Came back to " : "Came to ", name];
    if (cause && left !== undefined) words.push(` from ${stateName(view.chart, left)}`);
    words.push(" on ", tickLink(tick), ago);
    if (!cause) return make("p", "arrival", ...words, ".");
    const [index, , ...values] = cause;
    const row = view.chart.rows[Number(index)];
    words.push(isHook(row) ? " by the C++ hook from " : " by ", rowLink(Number(index)), ...reasonOf(row), ".");
    if (isWeighted(row)) words.push(" Chance picked from ", make("code", "", row.to), ".");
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
    const states = shown.map((leaf) => {
      const own = stateName(chart, leaf);
      const parents = make("span", "quiet", statePath(chart, leaf).slice(0, -own.length));
      return [make("span", "place", swatch(chart, leaf), parents, make("b", "", own))];
    });
    return [
      make("h2", "", name, " is in ", ...joined(states, " and ")),
      ...(isStopped() ? [make("p", "arrival", "It never settled and was stopped, so nothing more runs.")] : []),
      ...shown.map(arrivalOf),
      ...andMore(shown.length, leaves.length, "state"),
    ];
  }

  /** @param {Sentence} sentence @param {number | string} index A row's index, if it is about one. */
  function lineOf({ kind, mark, words }, index) {
    const line = make("li", kind, make("span", "mark", mark), make("span", "words", ...words));
    if (typeof index === "number") {
      const { state, on } = view.chart.rows[index];
      const owner = state === 0 ? "any state" : stateName(view.chart, state);
      line.append(make("span", "source", clipped(`${owner} · ${on || "always"}`), " ", rowLink(index)));
    }
    return line;
  }

  const isStopped = () => view.hasDetail(view.tick) && view.stepsAt(view.tick).at(-1)?.[0] === "x";

  function happenings() {
    const { agent, tick } = view;
    const heading = make("h3", "", `On tick ${tick}, in order`);
    if (!view.hasDetail(tick)) {
      const known =
        agent.detail < agent.first ? ["was not recorded"] : ["was recorded only up to ", tickLink(agent.detail)];
      return [heading, make("p", "quiet", "To keep this report small, what this agent tried ", ...known, ".")];
    }
    const steps = withoutRepeats(view.stepsAt(tick))
      .filter(([kind, state]) => kind !== "x" && (kind !== "+" || state !== 0));
    if (steps.length === 0 && isStopped()) return [];
    if (steps.length === 0) return [heading, make("p", "quiet", "No row was due, and no mail came.")];
    const lines = steps.slice(0, MOST_STEPS).map((step) => lineOf(sentenceOf(view, step), step[0]));
    return [heading, make("ol", "steps", ...lines), ...andMore(lines.length, steps.length, "step")];
  }

  /** The ways out that no tick tries, since they need an event. @param {number[]} leaves */
  function awaited(leaves) {
    if (isStopped()) return [];
    const { kind, parent } = view.chart.states[leaves[0]] ?? {};
    if (kind === "final" && parent === 0) return [make("p", "quiet", "It has finished, so nothing more runs.")];
    const active = withAncestors(view.chart, leaves);
    const rows = [...view.chart.rows.entries()]
      .filter(([, row]) => active.has(row.state) && row.to && waitsForEvent(row));
    if (rows.length === 0) return [];
    const lines = rows.slice(0, MOST_STEPS).map(([index, row]) => {
      const condition = row.if ? [", if ", make("code", "", row.if)] : [];
      const words = [make("code", "", row.on), " would make it ", ...deedOf(row)[0], ...condition, "."];
      return lineOf({ kind: "awaited", mark: "○", words }, index);
    });
    const list = make("ul", "steps", ...lines);
    return [make("h3", "", "Listening for"), list, ...andMore(lines.length, rows.length, "row")];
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
