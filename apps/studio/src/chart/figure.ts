// Turns Graphviz's SVG, or a bare list of states, into elements that the inspector's styles apply to.
import { boxesOf, sanitizedSvg } from "../../../inspector/scripts/diagram.js";
import type { Drawing } from "../protocol";
import { parentOf } from "./paths";

export type Shape = HTMLElement | SVGElement;

export interface Figure {
  element: Shape;
  /** By path, in chart order. */
  states: Map<string, Shape>;
  /** `id` is a key of the drawing's edges. `from` is a state at the arrow's tail, if it starts at one. */
  arrows: { element: Shape; id: string; from?: string }[];
}

export function svgElement(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

function makeButtons(states: Figure["states"]): void {
  for (const [path, element] of states) {
    Object.assign(element, { role: "button", ariaLabel: path, tabIndex: -1 });
    element.dataset.state = path;
  }
}

/** A line is too thin to click on, so a wide and invisible copy lies under it. */
function addReach(arrow: Element): void {
  const d = arrow.querySelector("path")?.getAttribute("d") ?? "";
  arrow.prepend(svgElement("path", { class: "reach none", d, fill: "none", stroke: "transparent" }));
}

export function figureOfSvg(text: string, drawing: Drawing): Figure {
  const source = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  source.querySelector(":scope > g > polygon")?.remove(); // This is the white background.
  const element = sanitizedSvg(source);
  // The copy has no ids, but it has the same groups in the same order.
  const ids = [...source.querySelectorAll(":scope > g > g")].map(({ id }) => id);
  const figure: Figure = { element, states: new Map(), arrows: [] };
  for (const [index, group] of element.querySelectorAll<SVGElement>(":scope > g > g").entries()) {
    const id = ids[index];
    if (group.classList.contains("edge")) {
      const tail = group.querySelector("title")?.textContent.split("->")[0] ?? "";
      figure.arrows.push({ element: group, id, from: drawing.states[tail] });
      addReach(group);
    } else if (id in drawing.states && !["", "*"].includes(drawing.states[id])) {
      group.setAttribute("class", group.classList.contains("cluster") ? "state parent" : "state");
      figure.states.set(drawing.states[id], group);
    }
  }
  for (const title of element.querySelectorAll("title")) title.remove();
  makeButtons(figure.states);
  return figure;
}

/** For a chart that is too large to lay out. */
export function figureOfStates(paths: readonly string[]): Figure {
  const all = ["", ...paths];
  const indices = new Map(all.map((path, index) => [path, index]));
  const element = boxesOf({ states: all.map((path) => ({ path, parent: indices.get(parentOf(path)) ?? 0 })) });
  const boxes = [...element.querySelectorAll<HTMLElement>("[data-state]")];
  const states = new Map(boxes.map((box) => [all[Number(box.dataset.state)], box]));
  makeButtons(states);
  return { element, states, arrows: [] };
}
