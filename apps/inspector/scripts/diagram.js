// Shows the chart's diagram, and highlights the active states and the transitions that led to them.
import { arrivalIn } from "./arrival.js";
import { byId, make, setHeading, whenChanged } from "./dom.js";
import { leavesAt, stateName, statePath, withAncestors } from "./trace.js";
import { nextEntry } from "./visits.js";

/** @import {Chart, StateTree} from "./trace.js" */
/** @import {View} from "./view.js" */

const SVG_ELEMENTS = /^(svg|g|title|path|polygon|polyline|ellipse|circle|rect|line|text|tspan)$/;
const SVG_GEOMETRY = /^(viewBox|transform|d|points|[cr]?[xy][12]?|r|width|height)$/;
const SVG_PRESENTATION = /^(class|data-(state|rows|to)|text-anchor|(fill|stroke|font)(-[a-z]+)?)$/;
const MAX_BOXES = 500;
const ENLARGED_SCALE = 1.1;
const SMALLEST_BOX_SCALE = 0.2;

/**
 * Copies only the shapes and text of an SVG element, and never a script, a link or a style.
 * @param {Element} source
 */
export function sanitizedSvg(source) {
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

/** Returns the states as nested boxes, for a chart that has no diagram. @param {StateTree} chart */
export function boxesOf(chart) {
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
  /** @param {number} after */
  const visitAfter = (after) => Math.min(ticks.find((tick) => tick > after) ?? Infinity, nextEntry(view, state, after));
  const next = visitAfter(view.tick);
  view.goTo(Number.isFinite(next) ? next : visitAfter(-1));
}

/** @param {Element} box @param {Element} element */
export function scrollToShow(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom) {
    const left = inner.x - outer.x + (inner.width - outer.width) / 2;
    box.scrollBy(left, inner.y - outer.y + (inner.height - outer.height) / 2);
  }
}

/** Makes each state a tab stop that a screen reader can name. @param {Element} box @param {Chart} chart */
function makeStatesButtons(box, chart) {
  for (const element of box.querySelectorAll("[data-state]")) {
    element.setAttribute("tabindex", "0");
    element.setAttribute("role", "button");
    element.ariaLabel = statePath(chart, Number(element.getAttribute("data-state")));
  }
}

/**
 * Gives a diagram its size. Returns true if it must be made smaller than normal to fit in its box.
 * @param {HTMLElement} box @param {boolean} isWhole
 */
function sizeDiagram(box, isWhole) {
  const diagram = box.firstElementChild;
  if (diagram instanceof SVGSVGElement) {
    const { width, height } = diagram.viewBox.baseVal;
    const fit = Math.min((box.offsetWidth - 2) / width, (box.offsetHeight - 2) / height, 1.5);
    const scale = isWhole ? fit : Math.max(fit, ENLARGED_SCALE);
    diagram.style.width = `${width * scale}px`;
    diagram.style.height = `${height * scale}px`;
    return fit < 1;
  }
  // Nested boxes wrap differently at each size, so their size is found by trying.
  const { style } = /** @type {HTMLElement} */ (diagram);
  const overflows = () => box.scrollHeight > box.clientHeight;
  style.zoom = "1";
  const isLarge = overflows();
  for (let scale = 0.9; isWhole && scale > SMALLEST_BOX_SCALE && overflows(); scale *= 0.9) style.zoom = String(scale);
  return isLarge;
}

/** @param {View} view */
export function diagramPanel(view) {
  const box = byId("chart");
  const sizeButton = byId("chart-size");
  let isWhole = true;
  sizeButton.addEventListener("click", () => {
    isWhole = !isWhole;
    view.refresh();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") byId("why-panel").focus();
    if (event.target === box || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    event.target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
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
      makeStatesButtons(box, view.chart);
    },
  );
  const resize = whenChanged(
    () => [view.chart, view.styleVersion, isWhole],
    () => {
      sizeButton.textContent = isWhole ? "Enlarge" : "Fit to view";
      sizeButton.hidden = false; // The button takes room from the diagram, so it is shown while that is measured.
      sizeButton.hidden = !sizeDiagram(box, isWhole);
    },
  );
  const follow = whenChanged(
    () => [view.agent, leavesAt(view.agent, view.tick).join(), isWhole],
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
