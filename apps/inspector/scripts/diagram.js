// The chart, with the active states and the rows that led to them lit.
import { arrivalIn } from "./arrival.js";
import { byId, make, setHeading, whenChanged } from "./dom.js";
import { isHook } from "./sentences.js";
import { leavesAt, stateName, withAncestors } from "./trace.js";

/** @import {Chart} from "./trace.js" */
/** @import {View} from "./view.js" */

const SVG_ELEMENTS = /^(svg|g|title|path|polygon|polyline|ellipse|circle|rect|line|text|tspan)$/;
const SVG_GEOMETRY = /^(viewBox|transform|d|points|[cr]?[xy][12]?|r|width|height)$/;
const SVG_LOOKS = /^(class|data-(state|rows|to)|text-anchor|(fill|stroke|font)(-[a-z]+)?)$/;
const MOST_BOXES = 500;
const SMALLEST_READABLE_SCALE = 0.55;

/** Copies only shapes and text, so that a diagram can bring no script, link or style. @param {Element} source */
function shapesOf(source) {
  const copy = document.createElementNS("http://www.w3.org/2000/svg", source.localName);
  for (const { name, value } of source.attributes) {
    if ((SVG_GEOMETRY.test(name) || SVG_LOOKS.test(name)) && !/url|\\/i.test(value)) copy.setAttribute(name, value);
  }
  for (const child of source.childNodes) {
    if (child instanceof Text) copy.append(child.data);
    else if (child instanceof Element && SVG_ELEMENTS.test(child.localName)) copy.append(shapesOf(child));
  }
  return copy;
}

/** The states as nested boxes, for a chart that has no diagram. @param {Chart} chart */
function boxesOf(chart) {
  const more = chart.states.length - 1 > MOST_BOXES ? ` These are its first ${MOST_BOXES} states.` : "";
  const boxes = [make("div", "", make("p", "quiet", `This chart has no diagram of its rows.${more}`))];
  for (let state = 1; state < chart.states.length && state <= MOST_BOXES; ++state) {
    const box = make("div", "state", make("div", "", stateName(chart, state)));
    box.dataset.state = String(state);
    (boxes[chart.states[state].parent] ?? boxes[0]).append(box);
    boxes.push(box);
  }
  return boxes[0];
}

/** @param {View} view */
function pictureOf({ trace, agent, chart }) {
  const text = trace.diagrams[agent.chart];
  const root = text ? new DOMParser().parseFromString(text, "image/svg+xml").documentElement : undefined;
  return root?.localName === "svg" && root.hasAttribute("viewBox") ? shapesOf(root) : boxesOf(chart);
}

/**
 * Goes to the next time that the agent enters a state, or else to the first.
 * @param {View} view @param {number} state
 */
function visit(view, state) {
  const { states } = view.agent;
  const isIn = states.map((entry) => withAncestors(view.chart, entry.slice(1)).has(state));
  const ticks = states.filter((_, index) => isIn[index] && !isIn[index - 1]).map(([tick]) => tick);
  view.goTo(ticks.find((tick) => tick > view.tick) ?? ticks[0]);
}

/** @param {Element} box @param {Element} element */
function reveal(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom) {
    const left = inner.x - outer.x + (inner.width - outer.width) / 2;
    box.scrollBy(left, inner.y - outer.y + (inner.height - outer.height) / 2);
  }
}

/** @param {View} view */
export function diagramPanel(view) {
  const box = byId("chart");
  const sizer = byId("chart-size");
  /** @type {boolean | undefined} Unset until the reader chooses. */
  let wantsWhole;
  let isWhole = true;
  sizer.addEventListener("click", () => {
    wantsWhole = !isWhole;
    view.refresh();
  });
  box.addEventListener("click", ({ target }) => {
    const state = target instanceof Element && target.closest("[data-state]")?.getAttribute("data-state");
    if (state) visit(view, Number(state));
  });

  const build = whenChanged(
    () => [view.chart],
    () => {
      const hooks = view.chart.rows.some(isHook) ? " Changes made in C++ have no arrows." : "";
      setHeading("chart-name", `Chart ${view.chart.name}`, `Click a state to go to its next visit.${hooks}`);
      box.replaceChildren(pictureOf(view));
    },
  );
  const resize = whenChanged(
    () => [view.chart, view.look, wantsWhole],
    () => {
      const svg = box.querySelector("svg");
      sizer.hidden = !svg;
      if (!svg) return;
      const { width, height } = svg.viewBox.baseVal;
      const fit = Math.min((box.offsetWidth - 2) / width, (box.offsetHeight - 2) / height, 1.5);
      isWhole = wantsWhole ?? fit >= SMALLEST_READABLE_SCALE;
      const scale = isWhole ? fit : Math.max(fit, wantsWhole === undefined ? 0.85 : 1.1);
      svg.style.width = `${width * scale}px`;
      svg.style.height = `${height * scale}px`;
      sizer.hidden = fit >= 1;
      sizer.textContent = isWhole ? "Enlarge" : "Show it whole";
    },
  );
  const follow = whenChanged(
    () => [view.agent, leavesAt(view.agent, view.tick).join(), wantsWhole],
    () => box.querySelectorAll(".innermost").forEach((state) => reveal(box, state)),
  );
  return () => {
    build();
    resize();
    const leaves = leavesAt(view.agent, view.tick);
    const active = withAncestors(view.chart, leaves);
    const taken = new Set(leaves.map((leaf) => String(arrivalIn(view, leaf).cause?.[0])));
    for (const element of box.querySelectorAll("[data-state]")) {
      const state = Number(element.getAttribute("data-state"));
      element.classList.toggle("active", state > 0 && active.has(state));
      element.classList.toggle("innermost", leaves.includes(state));
    }
    for (const edge of box.querySelectorAll("[data-rows]")) {
      // A weighted row has an edge for each of its choices, of which one was picked.
      const isPassedOver = edge.hasAttribute("data-to") && !active.has(Number(edge.getAttribute("data-to")));
      const rows = String(edge.getAttribute("data-rows")).split(" ");
      edge.classList.toggle("taken", !isPassedOver && rows.some((row) => taken.has(row)));
    }
    follow();
  };
}
