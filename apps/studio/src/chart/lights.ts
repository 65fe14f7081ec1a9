// Marks the figure's states and arrows: those that are active, those of the cursor's row, and breakpoints.
import { scrollToShow } from "../../../inspector/scripts/diagram.js";
import { selection } from "../inspector/selection";
import { presentPlace } from "../play/rows";
import { cursor, shown } from "../state";
import { currentState, isSamePlace, link, pickedState, statesWithBreakpoints } from "./actions";
import { box, centreOf, chosenScale } from "./camera";
import { type Shape, svgElement } from "./figure";
import { isWithin } from "./paths";
import { picture } from "./picture";
import { statesOfRow } from "./state-rows";

/** A zoomed chart follows the agent, until the user moves its state out of view or points at the chart. */
function followActive(before: Element | null): void {
  if (!before || chosenScale.peek() === undefined || box.matches(":hover")) return;
  const [after, { x, y }, view] = [box.querySelector(".innermost"), centreOf(before), box.getBoundingClientRect()];
  const wasInView = view.left <= x && x <= view.right && view.top <= y && y <= view.bottom;
  if (wasInView && after && after !== before) scrollToShow(box, after);
}

export function lightActive(): void {
  if (!picture.value) return;
  const { chart, figure, edges } = picture.value;
  const { states = [], rows = [] } = shown.value?.chart === chart ? shown.value : {};
  const isActive = (path: string): boolean => states.some((leaf) => isWithin(leaf, path));
  const before = box.querySelector(".innermost");
  for (const [path, element] of figure.states) {
    element.classList.toggle("active", isActive(path));
    element.classList.toggle("innermost", isActive(path) && !element.matches(".parent, :has(.state)"));
  }
  followActive(before);
  const causes = (selection.peek()?.rows ?? [])
    .filter((cause) => rows.some((row) => isSamePlace(row, cause)))
    .map((cause) => ({ state: cause.state, place: presentPlace(cause) }));
  for (const { element, id, from } of figure.arrows) {
    const { rows: own = [], to } = id in edges ? edges[id] : {};
    // One row has several arrows if it lists several states, or has several choices. Only one of them was taken.
    const isTaken = causes.some(({ state, place }) => {
      const isFromThere = from === undefined || isWithin(from, state) || isWithin(state, from);
      return isFromThere && own.some((row) => isSamePlace(row, place));
    });
    element.classList.toggle("taken", isTaken && (to === undefined || isActive(to)));
  }
}

let lastScrolledTo = "";

export function lightPicked(): void {
  if (!picture.value) return;
  const { figure, edges } = picture.value;
  const [place, state] = [cursor.value, pickedState.value];
  const arrows = figure.arrows.filter(({ id }) => id in edges && edges[id].rows.some((row) => isSamePlace(row, place)));
  const paths = state !== undefined ? [state] : place && arrows.length === 0 ? statesOfRow(place) : [];
  const tabStop = currentState.value ?? [...figure.states.keys()].at(0);
  for (const arrow of figure.arrows) {
    arrow.element.classList.toggle("picked", state === undefined && arrows.includes(arrow));
    arrow.element.toggleAttribute("data-picks", arrow.id in edges && edges[arrow.id].rows.length > 0);
  }
  for (const [path, element] of figure.states) {
    element.classList.toggle("picked", paths.includes(path));
    element.tabIndex = path === tabStop ? 0 : -1;
  }
  // What was picked in the chart itself is in view already, and must not move away under the pointer.
  const key = JSON.stringify([place, paths]);
  const picked = box.querySelector(".picked");
  if (picked && key !== lastScrolledTo && state === undefined && !box.matches(":hover")) scrollToShow(box, picked);
  lastScrolledTo = key;
}

export function lightTarget(): void {
  const target = link.value?.to;
  for (const [path, element] of picture.value?.figure.states ?? []) element.classList.toggle("target", path === target);
}

function addDot(state: Shape): void {
  if (!(state instanceof SVGGraphicsElement) || state.querySelector(".breakpoint")) return;
  const { x, y } = state.getBBox();
  state.append(svgElement("circle", { class: "breakpoint", cx: x + 3, cy: y + 3, r: 5.5 }));
}

export function markBreakpoints(): void {
  for (const [path, element] of picture.value?.figure.states ?? []) {
    const breaks = statesWithBreakpoints.value.includes(path);
    if (breaks) addDot(element);
    element.classList.toggle("breaks", breaks);
    element.ariaLabel = breaks ? `${path}, with a breakpoint` : path;
  }
}
