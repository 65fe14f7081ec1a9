// Shows the chart's diagram, and highlights the active states and the transitions that led to them.
import { arrivalIn } from "./arrival.js";
import { byId, make, setHeading, whenChanged } from "./dom.js";
import { leavesAt, stateName, withAncestors } from "./trace.js";

/** @import {Chart} from "./trace.js" */
/** @import {View} from "./view.js" */

const SVG_ELEMENTS = /^(svg|g|title|path|polygon|polyline|ellipse|circle|rect|line|text|tspan)$/;
const SVG_GEOMETRY = /^(viewBox|transform|d|points|[cr]?[xy][12]?|r|width|height)$/;
const SVG_PRESENTATION = /^(class|data-(state|rows|to)|text-anchor|(fill|stroke|font)(-[a-z]+)?)$/;
const MAX_BOXES = 500;
const SMALLEST_READABLE_SCALE = 0.55;

/**
 * Copies only the shapes and text of an SVG element, and never a script, a link or a style.
 * @param {Element} source
 */
function sanitizedSvg(source) {
  const copy = document.createElementNS("http://www.w3.org/2000/svg", source.localName);
  for (const { name, value } of source.attributes) {
    const isAllowed = SVG_GEOMETRY.test(name) || SVG_PRESENTATION.test(name);
    if (isAllowed && !/url|\\/i.test(value)) copy.setAttribute(name, value);
  }
  for (const child of source.childNodes) {
    if (child instanceof Text) copy.append(child.data);
    else if (child instanceof Element && SVG_ELEMENTS.test(child.localName)) copy.append(sanitizedSvg(child));
  }
  return copy;
}

/** Returns the states as nested boxes, for a chart that has no diagram. @param {Chart} chart */
function boxesOf(chart) {
  const more = chart.states.length - 1 > MAX_BOXES ? ` These are its first ${MAX_BOXES} states.` : "";
  const boxes = [make("div", "", make("p", "quiet", `This chart has no diagram of its rows.${more}`))];
  for (let state = 1; state < chart.states.length && state <= MAX_BOXES; ++state) {
    const box = make("div", "state", make("div", "", stateName(chart, state)));
    box.dataset.state = String(state);
    (boxes[chart.states[state].parent] ?? boxes[0]).append(box);
    boxes.push(box);
  }
  return boxes[0];
}

/** @param {View} view */
function diagramOf({ trace, agent, chart }) {
  const text = trace.diagrams[agent.chart];
  const root = text ? new DOMParser().parseFromString(text, "image/svg+xml").documentElement : undefined;
  return root?.localName === "svg" && root.hasAttribute("viewBox") ? sanitizedSvg(root) : boxesOf(chart);
}

/**
 * Goes to the next tick on which the agent enters a state. If there is none, goes to the first such tick.
 * @param {View} view @param {number} state
 */
function goToNextVisit(view, state) {
  const { states } = view.agent;
  const isIn = states.map((entry) => withAncestors(view.chart, entry.slice(1)).has(state));
  const ticks = states.filter((_, index) => isIn[index] && !isIn[index - 1]).map(([tick]) => tick);
  view.goTo(ticks.find((tick) => tick > view.tick) ?? ticks[0]);
}

/** @param {Element} box @param {Element} element */
function scrollToShow(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom) {
    const left = inner.x - outer.x + (inner.width - outer.width) / 2;
    box.scrollBy(left, inner.y - outer.y + (inner.height - outer.height) / 2);
  }
}

/** @param {View} view */
export function diagramPanel(view) {
  const box = byId("chart");
  const sizeButton = byId("chart-size");
  /** @type {boolean | undefined} This is undefined until the user presses the size button. */
  let wantsWhole;
  let isWhole = true;
  sizeButton.addEventListener("click", () => {
    wantsWhole = !isWhole;
    view.refresh();
  });
  box.addEventListener("click", ({ target }) => {
    const state = target instanceof Element && target.closest("[data-state]")?.getAttribute("data-state");
    if (state) goToNextVisit(view, Number(state));
  });

  const build = whenChanged(
    () => [view.chart],
    () => {
      const hooks = view.chart.rows.some((row) => row.info.isHook) ? " Changes made in C++ have no arrows." : "";
      setHeading("chart-name", `Chart ${view.chart.name}`, `Click a state to go to its next visit.${hooks}`);
      box.replaceChildren(diagramOf(view));
    },
  );
  const resize = whenChanged(
    () => [view.chart, view.styleVersion, wantsWhole],
    () => {
      const svg = box.querySelector("svg");
      sizeButton.hidden = !svg;
      if (!svg) return;
      const { width, height } = svg.viewBox.baseVal;
      const fit = Math.min((box.offsetWidth - 2) / width, (box.offsetHeight - 2) / height, 1.5);
      isWhole = wantsWhole ?? fit >= SMALLEST_READABLE_SCALE;
      const scale = isWhole ? fit : Math.max(fit, wantsWhole === undefined ? 0.85 : 1.1);
      svg.style.width = `${width * scale}px`;
      svg.style.height = `${height * scale}px`;
      sizeButton.hidden = fit >= 1;
      sizeButton.textContent = isWhole ? "Enlarge" : "Show it whole";
    },
  );
  const follow = whenChanged(
    () => [view.agent, leavesAt(view.agent, view.tick).join(), wantsWhole],
    () => box.querySelectorAll(".innermost").forEach((state) => scrollToShow(box, state)),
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
      // A weighted row has an edge for each of its choices. Only the edge that was picked is highlighted.
      const isOtherChoice = edge.hasAttribute("data-to") && !active.has(Number(edge.getAttribute("data-to")));
      const rows = String(edge.getAttribute("data-rows")).split(" ");
      edge.classList.toggle("taken", !isOtherChoice && rows.some((row) => taken.has(row)));
    }
    follow();
  };
}
