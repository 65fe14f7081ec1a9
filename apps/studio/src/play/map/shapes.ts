// Gives each chart on the map a shape of its own, so that charts differ by more than the colours of their states.
import { world } from "../../state";

/** SVG paths around the origin. Each has about the area of the first, a circle whose radius is 1. */
const SHAPES = [
  "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0z",
  "M0-1.3 1.3 1H-1.3z",
  "M-.9-.9H.9V.9H-.9z",
  "M-.42-1.2H.42V-.42H1.2V.42H.42V1.2H-.42V.42H-1.2V-.42H-.42z",
  "M0-1.3 1.1 0 0 1.3-1.1 0z",
  "M0 1.3 1.3-1H-1.3z",
  "M0-1.3 .4-.45 1.3-.33.65.33.82 1.25 0 .8-.82 1.25-.65.33-1.3-.33-.4-.45z",
  "M-1.1-1.1H1.1L.35 0 1.1 1.1H-1.1L-.35 0z",
];

/** No shape reaches further from the origin, across or down. */
export const SHAPE_REACH = 1.3;

/** A chart keeps its shape for as long as its world is open. */
const shapes = new Map<string, string>();
world.subscribe(() => shapes.clear());

export function shapeOf(chart: string): string {
  const shape = shapes.get(chart) ?? SHAPES[shapes.size % SHAPES.length];
  shapes.set(chart, shape);
  return shape;
}
