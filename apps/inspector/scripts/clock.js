// Shows how an agent's own clock runs: the ticks that it misses, and its time scale.
import { entryAt, formatValue, isPresent } from "./trace.js";

/** @import {Agent, Value} from "./trace.js" */
/** @import {Surface} from "./track.js" */

const STRIPE_GAP = 6;

/**
 * Draws stripes over the ticks that the agent missed.
 * @param {Surface} surface @param {Agent} agent @param {number} top @param {number} height
 */
export function drawMissedTicks({ context, width, from, to, x, colour }, { clock = [], last }, top, height) {
  const area = new Path2D();
  let covered = 0;
  for (let index = Math.max(0, entryAt(clock, from)); index < clock.length && clock[index][0] <= to; ++index) {
    const left = Math.max(covered, Math.round(x(clock[index][0])));
    const right = Math.min(width, Math.round(x(clock[index + 1]?.[0] ?? last + 1)));
    if (!clock[index][2] || right <= left) continue;
    area.rect(left, top, right - left, height);
    covered = right;
  }
  if (covered === 0) return;
  const stripes = new Path2D();
  for (let start = -height; start < covered; start += STRIPE_GAP) {
    stripes.moveTo(start, top + height);
    stripes.lineTo(start + height, top);
  }
  context.save();
  context.clip(area);
  Object.assign(context, { lineWidth: 2, strokeStyle: colour("panel"), globalAlpha: 0.75 });
  context.stroke(stripes);
  context.restore();
}

/**
 * Returns words for the end of a tooltip, or none if the clock runs as usual.
 * @param {Agent} agent @param {number} tick
 */
export function clockNote(agent, tick) {
  const { clock = [] } = agent;
  const [, timescale = 1, missesTicks = 0] = (isPresent(agent, tick) && clock[entryAt(clock, tick)]) || [];
  const scale = timescale === 1 ? "" : `; timescale ${formatValue(timescale)}`;
  return (missesTicks ? "; it missed this tick" : "") + scale;
}

/**
 * Returns pairs of a tick and a time scale, in one flat list. It is empty if the time scale was always 1.
 * @param {Agent} agent @returns {Value[]}
 */
export function timescaleSeries({ clock = [], first }) {
  const series = clock[0]?.[0] === first ? [] : [first, 1];
  for (const [tick, timescale] of clock) if (timescale !== series.at(-1)) series.push(tick, timescale);
  return series.length === 2 && series[1] === 1 ? [] : series;
}
