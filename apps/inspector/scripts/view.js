// What is being looked at: an agent, a tick, and the stretch of time that the timeline and the plots show.
import { entryAt, isPresent, readDetail } from "./trace.js";

/** @import {Agent, Detail, Step, Trace} from "./trace.js" */

const FEWEST_TICKS_SHOWN = 12;

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

export class View {
  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.index = 0;
    /** @type {Agent} A trace with no agents still has its rows to show. */
    this.agent = trace.agents[0] ?? { id: -1, name: "nobody", chart: 0, first: 0, last: -1, detail: -1, states: [] };
    /** @type {Detail} */
    this.detail = readDetail(0);
    this.tick = trace.first;
    this.from = trace.first;
    this.span = this.length;
    /** Rises when the theme or the window's size changes, after which canvases are drawn again. */
    this.look = 0;
    /** @type {(() => void)[]} */
    this.panels = [];
  }

  get length() {
    return this.trace.last - this.trace.first + 1;
  }

  get chart() {
    return this.trace.charts[this.agent.chart];
  }

  /** The agent's entries in order: one, and another for each live reload. */
  get entries() {
    return this.trace.agents.filter(({ id }) => id === this.agent.id);
  }

  refresh() {
    for (const update of this.panels) update();
  }

  restyle() {
    ++this.look;
    this.refresh();
  }

  /** @param {number} tick @param {number} [index] Another agent to pick. */
  goTo(tick, index) {
    const { agents, first, last } = this.trace;
    if (Number.isFinite(tick)) this.tick = clamp(Math.floor(tick), first, last);
    // After a live reload, the same agent goes on in another entry.
    if (index === undefined && !isPresent(this.agent, this.tick)) index = this.indexOf(this.agent.id, this.tick);
    if (index !== undefined && index !== this.index && agents[index]) {
      this.index = index;
      this.agent = agents[index];
      this.detail = readDetail(index);
    }
    if (this.tick < this.from || this.tick >= this.from + this.span) this.#centre();
    this.refresh();
  }

  /** @param {number} index */
  pick(index) {
    this.goTo(this.tick, index);
  }

  /** The entry of an agent on a tick, or -1. @param {number} id @param {number} tick */
  indexOf(id, tick) {
    return this.trace.agents.findLastIndex((agent) => agent.id === id && isPresent(agent, tick));
  }

  /** @param {number} factor Above 1 shows fewer ticks. */
  zoom(factor) {
    this.span = Math.min(Math.max(Math.round(this.span / factor), FEWEST_TICKS_SHOWN), this.length);
    this.#centre();
    this.refresh();
  }

  #centre() {
    this.from = clamp(this.tick - Math.floor(this.span / 2), this.trace.first, this.trace.last + 1 - this.span);
  }

  /** The tick of the next or the previous change of state. @param {1 | -1} way @returns {number | undefined} */
  change(way) {
    const ticks = this.entries.flatMap(({ states }) => {
      return states[way > 0 ? entryAt(states, this.tick) + 1 : entryAt(states, this.tick - 1)]?.[0] ?? [];
    });
    return way > 0 ? ticks[0] : ticks.at(-1);
  }

  /** @param {number} tick */
  hasDetail(tick) {
    return isPresent(this.agent, tick) && tick <= this.agent.detail;
  }

  /** What happened to the agent on a tick, in order. @param {number} tick */
  stepsAt(tick) {
    const { why } = this.detail;
    return /** @type {Step[]} */ ((this.hasDetail(tick) && why[entryAt(why, tick)]?.slice(1)) || []);
  }

  /** @param {number} ticks */
  seconds(ticks) {
    return `${(ticks / this.trace.rate).toFixed(2)}s`;
  }
}
