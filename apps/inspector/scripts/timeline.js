// Draws each agent's states over time in a horizontal lane, and draws mail as arrows between the lanes.
import { clockNote, drawMissedTicks } from "./clock.js";
import { button, byId, clipped, counted, make, whenChanged } from "./dom.js";
import { legendsOf } from "./legend.js";
import { comesOrGoes, distinctName, entryAt, isInWorld, leavesAt, stateName, statePath } from "./trace.js";
import { track } from "./track.js";
import { clamp } from "./view.js";

/** @import {Agent, Chart, Letter} from "./trace.js" */
/** @import {Surface} from "./track.js" */
/** @import {View} from "./view.js" */

const MAX_LANES = 200;
const MAX_ARROWS = 150;

/**
 * Draws one agent's states. It draws at most once for each pixel column, however many changes of state there are.
 * @param {Surface} surface @param {Chart} chart @param {Agent} agent @param {number} top @param {number} height
 */
function drawLane(surface, chart, agent, top, height) {
  const { context, width, x, tickAt, colour, stateColour } = surface;
  const textColour = colour("text");
  const end = Math.min(width, x(agent.last + 1));
  if (agent.removed) drawRemoval(surface, agent, top + height / 2);
  for (let left = Math.max(0, Math.round(x(agent.first))); left < end - 0.5; ) {
    const index = entryAt(agent.states, Math.max(agent.first, tickAt(left + 0.5)));
    const until = Math.min(end, x(agent.states[index + 1]?.[0] ?? Infinity));
    const right = Math.round(until) > left ? Math.round(until) : left + 1;
    const leaves = agent.states[index]?.slice(1, 1 + height / 2) ?? [];
    const band = height / leaves.length;
    leaves.forEach((leaf, position) => {
      context.fillStyle = stateColour(chart, leaf);
      context.fillRect(left, top + position * band, right - left, band - (band > 8 ? 1 : 0));
    });
    left = right;
  }
  drawMissedTicks(surface, agent, top, height);
  // Names are drawn in a second pass, because a state of one region can last through many changes in other regions.
  context.fillStyle = textColour;
  const first = Math.max(0, entryAt(agent.states, tickAt(0)));
  const last = entryAt(agent.states, tickAt(width));
  for (let index = first; index <= last; ++index) {
    const entry = agent.states[index];
    const band = height / (entry.length - 1);
    /** @param {number} other @param {number} position */
    const holds = (other, position) =>
      agent.states[other]?.length === entry.length && agent.states[other][position] === entry[position];
    for (let position = 1; position < entry.length && band >= 11; ++position) {
      if (index > first && holds(index - 1, position)) continue;
      let next = index + 1;
      while (next <= last && holds(next, position)) ++next;
      const left = Math.max(0, x(entry[0]));
      const room = Math.min(end, x(agent.states[next]?.[0] ?? Infinity)) - left - 4;
      if (room < 14) continue;
      const names = [distinctName(chart, entry[position]), stateName(chart, entry[position])];
      const name = names.find((text) => context.measureText(text).width <= room);
      if (name) context.fillText(name, left + 3, top + (position - 0.5) * band);
    }
  }
}

/** @param {Surface} surface @param {View} view */
function drawAxis({ context, width, height, from, to, x, colour }, view) {
  const least = Math.max(1, ((to - from + 1) / width) * 130);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  context.fillStyle = colour("quiet");
  for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) {
    context.fillRect(x(tick), 3, 1, height);
    const label = `${tick} (${Number((tick / view.trace.rate).toFixed(2))}s)`;
    if (x(tick) + 4 + context.measureText(label).width <= width) context.fillText(label, x(tick) + 4, height / 2);
  }
}

/** @param {Surface} surface @param {number} x @param {number} start @param {number} end */
function drawArrow({ context, colour }, x, start, end) {
  const back = end > start ? -7 : 7;
  const arrow = new Path2D(`M${x} ${start}V${end + back}h-3L${x} ${end}l3 ${back}h-3`);
  arrow.moveTo(x + 1.5, start);
  arrow.arc(x, start, 1.5, 0, 2 * Math.PI);
  context.lineWidth = 1.2;
  context.strokeStyle = context.fillStyle = colour("text");
  context.stroke(arrow);
  context.fill(arrow);
}

/**
 * Draws the way of a delayed letter, as a dashed line from a dot.
 * @param {Surface} surface @param {[x: number, y: number]} start @param {[x: number, y: number]} end
 */
function drawDelay({ context, colour }, start, end) {
  context.lineWidth = 1.2;
  context.strokeStyle = context.fillStyle = colour("text");
  context.setLineDash([4, 3]);
  context.stroke(new Path2D(`M${start.join(" ")}L${end.join(" ")}`));
  context.setLineDash([]);
  const dot = new Path2D();
  dot.arc(...start, 2.5, 0, 2 * Math.PI);
  context.fill(dot);
}

/** @param {Surface} surface @param {number} x @param {number} y */
function drawRing({ context, colour }, x, y) {
  const ring = new Path2D();
  ring.arc(x, y, 3, 0, 2 * Math.PI);
  Object.assign(context, { lineWidth: 1.2, strokeStyle: colour("text"), fillStyle: colour("panel") });
  context.fill(ring);
  context.stroke(ring);
}

/**
 * Marks the tick of an agent's removal with a cross, since it ends that tick in no state.
 * @param {Surface} surface @param {Agent} agent @param {number} middle The y coordinate of the lane's middle.
 */
function drawRemoval({ context, x, colour }, agent, middle) {
  const left = Math.max(x(agent.last) + 2, x(agent.last + 0.5) - 4);
  Object.assign(context, { lineWidth: 1.8, strokeStyle: colour("no") });
  context.stroke(new Path2D(`M${left} ${middle - 4}l8 8m0 -8l-8 8`));
}

/** @param {View} view @param {Agent} agent @param {number} tick */
function laneTooltip({ trace }, agent, tick) {
  const states = leavesAt(agent, tick).map((leaf) => statePath(trace.charts[agent.chart], leaf));
  const absence = agent.removed && tick >= agent.last ? `removed on tick ${agent.last}` : "not here";
  return `${agent.name} on tick ${tick}: ${states.join(", ") || absence}${clockNote(agent, tick)}`;
}

/**
 * Returns the letters to draw, and a note that describes them.
 * @param {View} view @returns {[Letter[], string]}
 */
function lettersShown({ trace: { mail }, agent, from, span }) {
  const all = mail.slice(entryAt(mail, from - 1) + 1).filter((letter) => (letter[4] ?? letter[0]) < from + span);
  if (all.length <= MAX_ARROWS) return [all, all.length > 0 ? "Arrows are mail. Rings are mail to oneself." : ""];
  const own = all.filter(([, sender, recipient]) => sender === agent.id || recipient === agent.id);
  if (own.length <= MAX_ARROWS) return [own, `Arrows are the mail of ${agent.name}. Zoom in to see everyone's.`];
  return [[], `Zoom in to see ${counted(all.length, "letter")} as arrows.`];
}

/**
 * Returns the greatest number of states that are active at once, but no more than the four that fit in a lane.
 * @param {Agent[]} agents
 */
function bandCount(agents) {
  let most = 1;
  for (const { states } of agents) for (const entry of states) most = Math.max(most, entry.length - 1);
  return Math.min(most, 4);
}

/**
 * Returns an agent's name. If a live reload gave the agent several entries, adds this entry's ticks.
 * @param {View} view @param {Agent} agent
 */
export function entryName({ trace, isLive }, agent) {
  const isSplit = !isLive && trace.agents.some((other) => other.id === agent.id && other !== agent);
  return isSplit ? `${agent.name} (ticks ${agent.first} to ${agent.last})` : String(agent.name);
}

/**
 * Shows the selected agent's whole run as a slider.
 * @param {View} view @param {HTMLElement} slider
 */
export function scrubberPanel(view, slider, height = Math.max(26, 13 * bandCount(view.trace.agents))) {
  const { element, update } = track(view, {
    height,
    whole: true,
    subject: () => view.agent,
    tooltip: (tick) => laneTooltip(view, view.trace.agents[view.indexOf(view.agent.id, tick)] ?? view.agent, tick),
    draw(surface) {
      for (const entry of view.entries) drawLane(surface, view.trace.charts[entry.chart], entry, 0, surface.height);
    },
  });
  slider.append(element);
  return () => {
    slider.ariaValueMin = String(view.trace.first);
    slider.ariaValueMax = String(view.trace.last);
    slider.ariaValueNow = String(view.tick);
    update();
  };
}

/** @param {View} view @param {number} offset The first lane to show. */
function lanesFrom(view, offset) {
  const entries = view.lanes.slice(offset, offset + MAX_LANES);
  const agents = entries.map((lane) => lane[lane.length - 1]);
  const gap = agents.length > 6 ? 4 : 18;
  const thickness = agents.length > 6 ? 16 : Math.max(24, 14 * bandCount(agents));
  const laneHeight = gap + thickness;
  /** @param {number} y */
  const laneAt = (y) => clamp(Math.floor(y / laneHeight), 0, agents.length - 1);
  const names = agents.map((agent, lane) => {
    const name = button("lane-name clip", () => view.selectLane(offset + lane), clipped(entryName(view, agent)));
    name.style.height = `${laneHeight}px`;
    return name;
  });
  /** @param {number} id @param {number} tick */
  const laneCentre = (id, tick) => {
    const lane = view.laneOf(view.indexOf(id, tick)) - offset;
    return agents[lane] && (lane + 0.5) * laneHeight;
  };
  // The lanes are slow to draw, so their image is reused while only the arrows change.
  const cachedLanes = make("canvas", "");
  let cachedKey = "";
  const lanes = track(view, {
    height: Math.max(1, agents.length * laneHeight),
    subject: () => view.agent,
    pressed: (y) => view.selectLane(offset + laneAt(y)),
    tooltip: (tick, y) => laneTooltip(view, view.laneEntry(offset + laneAt(y), tick) ?? view.agent, tick),
    draw(surface) {
      const { context, width, height, x } = surface;
      const picture = [view.from, view.span, view.styleVersion].join();
      if (cachedKey === picture) {
        context.drawImage(cachedLanes, 0, 0, width, height);
      } else {
        entries.forEach((own, lane) => {
          const top = lane * laneHeight + gap / 2;
          for (const agent of own) drawLane(surface, view.trace.charts[agent.chart], agent, top, thickness);
        });
        Object.assign(cachedLanes, { width: context.canvas.width, height: context.canvas.height });
        cachedLanes.getContext("2d")?.drawImage(context.canvas, 0, 0);
        cachedKey = picture;
      }
      const [letters, note] = lettersShown(view);
      const hasStripes = entries.flat().some(({ clock }) => clock?.some(([, , missesTicks]) => missesTicks));
      byId("timeline-note").textContent = `${hasStripes ? "Stripes are missed ticks. " : ""}${note}`.trim();
      for (const [tick, sender, recipient, , sentTick] of letters) {
        const sent = sentTick ?? tick;
        const [start, end] = [laneCentre(sender, sent), laneCentre(Number(recipient), tick)];
        const at = x(tick + 0.5);
        const edge = thickness / 2;
        const direction = Math.sign(Number(end) - Number(start));
        const tail = Number(end) + (direction ? -direction * (edge + 5) : edge - 2);
        if (start && sent < tick) {
          const top = start + (direction || 1) * (edge - 2);
          drawDelay(surface, [x(sent + 0.5), top], [at, end ? tail : top]);
        }
        if (start && start === end) drawRing(surface, at, start + edge - 2);
        else if (start && end && sent < tick) drawArrow(surface, at, tail, end - direction * (edge - 4));
        else if (start && end) drawArrow(surface, at, start + direction * (edge - 3), end - direction * (edge - 4));
        // If only the sender or only the recipient has a lane, the letter is a short arrow at the edge of that lane.
        else if (end) drawArrow(surface, at, end - laneHeight / 2 + 2, end - laneHeight / 2 + 14);
        else if (start) drawArrow(surface, at, start + laneHeight / 2 - 12, start + laneHeight / 2);
      }
    },
  });
  return { trace: view.trace, entries, agents, names, lanes, offset };
}

/** @param {View} view */
export function timelinePanel(view) {
  const box = byId("timeline");
  const axis = track(view, { height: 20, draw: (surface) => drawAxis(surface, view) });
  const heading = make("div", "lanes axis", make("span", "quiet", "Tick"), axis.element);
  /** @type {ReturnType<typeof lanesFrom> | undefined} */
  let shown;
  const build = whenChanged(
    () => [view.agent, view.trace],
    () => {
      const selected = view.laneOf(view.index);
      const offset = selected - (selected % MAX_LANES);
      if (shown?.offset !== offset || shown.trace !== view.trace) {
        shown = lanesFrom(view, offset);
        box.replaceChildren(heading, make("div", "lanes", make("div", "", ...shown.names), shown.lanes.element));
      }
      byId("key").replaceChildren(...legendsOf(view, shown.agents));
      shown.names.forEach((name, lane) => (name.ariaPressed = String(offset + lane === selected)));
    },
  );
  const follow = whenChanged(
    () => [view.laneOf(view.index)],
    () => {
      const { offsetTop = 0, offsetHeight = 0 } = shown?.names[view.laneOf(view.index) % MAX_LANES] ?? {};
      const least = offsetTop + offsetHeight - box.clientHeight;
      box.scrollTop = clamp(box.scrollTop, least, offsetTop - heading.offsetHeight);
    },
  );
  return () => {
    build();
    follow();
    shown?.entries.forEach((own, lane) => {
      const isAbsent = own.some(comesOrGoes) && !own.some((agent) => isInWorld(agent, view.tick));
      shown?.names[lane].classList.toggle("absent", isAbsent);
    });
    axis.update();
    shown?.lanes.update();
  };
}
