// Shows the why panel: the agent's states, how it came to them, and every step that it took on this tick.
import { arrivalIn } from "./arrival.js";
import { swatch } from "./colours.js";
import { andMore, button, byId, clipped, joined, make, whenChanged } from "./dom.js";
import { lifeParagraph } from "./life.js";
import { renderLocation, renderPhrase, renderTerms, renderWeights, sentenceOf } from "./sentences.js";
import {
  agentName, distinctName, entryAt, formatValue, isPresent, leavesAt, stateName, statePath, withAncestors,
} from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Step, Value} from "./trace.js" */
/** @import {View} from "./view.js" */

const MAX_ARRIVALS = 8;
const MAX_STEPS = 200;

/** @param {View} view @param {(row: number) => void} showRow */
export function whyPanel(view, showRow) {
  const { notices } = view.trace;
  /** @param {number} row */
  const rowLink = (row) => button("link", () => showRow(row), renderLocation(view.chart.rows[row]));
  /** @param {number} tick */
  const tickLink = (tick) => button("link", () => view.goTo(tick), `tick ${tick}`);
  let firstStep = 0;
  const isStopped = () => view.hasDetail(view.tick) && view.stepsAt(view.tick).at(-1)?.[0] === "x";
  const stopNotice = () => (view.stepsAt(view.tick).at(-1)?.[1] ? notices.full : notices.stopped);

  /** Returns the paragraph that says how the agent came to an innermost state. @param {number} leaf */
  function arrivalParagraph(leaf) {
    const { tick, isStart, isSeen, cause, left, letter } = arrivalIn(view, leaf);
    const ago = tick < view.tick ? ` (${view.seconds(view.tick - tick)} ago)` : "";
    const name = make("b", "", distinctName(view.chart, leaf));
    const row = cause && view.chart.rows[Number(cause[0])];
    const opening = isSeen ? "Started in " : "Was already in ";
    /** @type {Content[]} */
    const words = [isStart && !cause ? opening : row?.info.goesBack ? "Came back to " : "Came to ", name];
    if (cause && left !== undefined) words.push(` from ${distinctName(view.chart, left)}`);
    words.push(" on ", tickLink(tick), ago);
    if (!cause || !row) return make("p", "arrival", ...words, ".");
    const sentence = sentenceOf(view, cause);
    const reason = renderPhrase(view, sentence.reason ?? []);
    words.push(row.info.isHook ? " by the C++ hook from " : " by ", rowLink(Number(cause[0])), ...reason, ".");
    if (row.info.isWeighted) words.push(" Chance picked from ", make("code", "", row.to), ".");
    if (row.info.isBest) words.push(" The greatest weight won.");
    if (letter && row.info.isEvent) words.push(` The sender was ${agentName(view.trace, letter[2], "the game")}.`);
    // On the tick itself, the list of steps has the weights.
    const weights = tick < view.tick ? renderWeights(sentence, cause) : [];
    return make("p", "arrival", ...words, ...renderTerms(sentence, cause), ...weights);
  }

  /** Returns the heading that names the active states, and the paragraphs below it. @param {number[]} leaves */
  function stateSummary(leaves) {
    const { agent, chart, tick } = view;
    const name = make("b", "", String(agent.name));
    if (view.trace.agents.length === 0) return [make("h2", "", "No agent was recorded.")];
    if (tick < agent.first) return [make("h2", "", name, " is not here until ", tickLink(agent.first))];
    if (agent.removed && tick >= agent.last) return [make("h2", "", name, " was removed on ", tickLink(agent.last))];
    if (tick > agent.last) return [make("h2", "", name, " was last here on ", tickLink(agent.last))];
    if (leaves.length === 0) return [make("h2", "", name, " is in no state")];
    const shown = leaves.slice(0, MAX_ARRIVALS);
    const states = shown.map((leaf) => {
      const own = stateName(chart, leaf);
      const parents = make("span", "quiet", statePath(chart, leaf).slice(0, -own.length));
      return [make("span", "place", swatch(chart, leaf), parents, make("b", "", own))];
    });
    return [
      make("h2", "", name, " is in ", ...joined(states, " and ")),
      ...(isStopped() ? [make("p", "arrival", stopNotice())] : []),
      ...shown.map(arrivalParagraph),
      ...andMore(shown.length, leaves.length, "state"),
    ];
  }

  /**
   * @param {string} kind @param {string} symbol @param {Content[]} words
   * @param {number | string} index If this is a number, the item is about the row with this index.
   */
  function listItem(kind, symbol, words, index) {
    const item = make("li", kind, make("span", "mark", symbol), make("span", "words", ...words));
    if (typeof index === "number") {
      const { state, on } = view.chart.rows[index];
      const owner = state === 0 ? "any state" : distinctName(view.chart, state);
      item.append(make("span", "source", clipped(`${owner} · ${on || "always"}`), " ", rowLink(index)));
    }
    return item;
  }

  /** @param {Step} step */
  function stepItem(step) {
    const sentence = sentenceOf(view, step);
    const words = [...renderPhrase(view, sentence.words, step), ...renderTerms(sentence, step)];
    const item = listItem(sentence.kind, sentence.symbol, words, step[0]);
    item.append(...renderWeights(sentence, step));
    return item;
  }

  /** Lists how the agent's clock runs at the end of the tick, and the messages that it keeps. */
  function statusList() {
    const { status } = view.detail;
    const entry = view.hasDetail(view.tick) ? status[entryAt(status, view.tick)] : undefined;
    const items = /** @type {Step[]} */ (entry?.slice(1) ?? []).map(stepItem);
    if (items.length === 0) return [];
    return [make("h3", "", `At the end of tick ${view.tick}`), make("ul", "steps status", ...items)];
  }

  function stepList() {
    const { agent, tick } = view;
    const heading = make("h3", "", `On tick ${tick}, in order`);
    if (!view.hasDetail(tick)) {
      const known =
        agent.detail < agent.first ? ["was not recorded"] : ["was recorded only up to ", tickLink(agent.detail)];
      return [heading, make("p", "quiet", "To keep this report small, what this agent tried ", ...known, ".")];
    }
    const steps = view.stepsAt(tick).filter(([kind]) => kind !== "x");
    if (steps.length === 0 && isStopped()) return [];
    if (steps.length === 0) return [heading, make("p", "quiet", notices.idle)];
    const items = steps.slice(firstStep, firstStep + MAX_STEPS).map(stepItem);
    const list = make("ol", "steps", ...items);
    return steps.length > MAX_STEPS ? [heading, stepPager(steps.length), list] : [heading, list];
  }

  /** @param {number} count */
  function stepPager(count) {
    /** @param {number} first @param {string} label */
    const turn = (first, label) => {
      const element = button("", () => ((firstStep = first), view.refresh()), label);
      element.disabled = first < 0 || first >= count;
      return element;
    };
    const range = make("span", "quiet", `${firstStep + 1} to ${Math.min(firstStep + MAX_STEPS, count)} of ${count}`);
    const buttons = [turn(firstStep - MAX_STEPS, "Earlier steps"), turn(firstStep + MAX_STEPS, "Later steps")];
    return make("div", "bar", range, ...buttons);
  }

  /** @param {string} heading @param {[string, Value][]} constants */
  function constantList(heading, constants) {
    const labels = constants
      .slice(0, MAX_STEPS)
      .flatMap(([name, value]) => [make("span", "term", `${name} = `, make("b", "", formatValue(value))), " "]);
    const more = andMore(labels.length / 2, constants.length, "constant");
    return labels.length > 0 ? [make("h3", "", heading), make("div", "constants", ...labels, ...more)] : [];
  }

  /** Lists the chart's constants, and those of the parts that were active when the tick began or ended. */
  function constantLists() {
    const { agent, chart, tick } = view;
    const active = withAncestors(chart, [...leavesAt(agent, tick - 1), ...leavesAt(agent, tick)]);
    const parts = (chart.parts ?? []).filter(({ state }) => active.has(state)).slice(0, MAX_STEPS);
    return [
      ...constantList("Constants", chart.constants ?? []),
      ...parts.flatMap(({ name, state, constants }) => {
        return constantList(`Constants of ${name} in ${statePath(chart, state)}`, constants);
      }),
    ];
  }

  /** Lists the transitions of the active states that wait for an event. @param {number[]} leaves */
  function listeningList(leaves) {
    if (isStopped() || leaves.length === 0) return [];
    const { kind, parent } = view.chart.states[leaves[0]] ?? {};
    if (kind === "final" && parent === 0) return [make("p", "quiet", notices.finished)];
    const active = withAncestors(view.chart, leaves);
    const rows = [...view.chart.rows.entries()].filter(([, row]) => active.has(row.state) && row.info.listening);
    if (rows.length === 0) return [];
    const items = rows
      .slice(0, MAX_STEPS)
      .map(([index, { info }]) => listItem("awaited", "○", renderPhrase(view, info.listening ?? []), index));
    const list = make("ul", "steps", ...items);
    return [make("h3", "", "Listening for"), list, ...andMore(items.length, rows.length, "row")];
  }

  const resetPage = whenChanged(() => [view.index, view.tick], () => (firstStep = 0));
  const show = whenChanged(
    () => [view.agent, view.tick, firstStep],
    () => {
      const leaves = leavesAt(view.agent, view.tick);
      const isHere = isPresent(view.agent, view.tick);
      const lists = isHere ? [...stepList(), ...statusList(), ...listeningList(leaves)] : [];
      const [heading, ...paragraphs] = stateSummary(leaves);
      byId("now").replaceChildren(heading, ...lifeParagraph(view), ...paragraphs);
      byId("why").replaceChildren(...lists, ...constantLists());
    },
  );
  return () => {
    resetPage();
    show();
  };
}
