// Fits, zooms and pans the figure. Its box scrolls, so the scroll bars and the focus move it too.
import { signal } from "@preact/signals";
import { clamp } from "../../../inspector/scripts/view.js";

const LARGEST_FIT = 1.25;
const SMALLEST_SCALE = 0.1;
const LARGEST_SCALE = 4;
const PADDING = 8;

export const box = Object.assign(document.createElement("div"), { id: "chart", role: "group", ariaLabel: "States" });

/** It is undefined while the figure is fitted to its box. */
export const chosenScale = signal<number | undefined>(undefined);

function svgOfBox(): SVGSVGElement | undefined {
  return box.firstElementChild instanceof SVGSVGElement ? box.firstElementChild : undefined;
}

function scaleOf(svg: SVGSVGElement): number {
  const { width, height } = svg.viewBox.baseVal;
  const margin = 2 * PADDING + 2;
  const fit = Math.min((box.offsetWidth - margin) / width, (box.offsetHeight - margin) / height);
  return chosenScale.peek() ?? clamp(fit, 0, LARGEST_FIT);
}

export function resize(): void {
  const svg = svgOfBox();
  if (!svg) return;
  const scale = scaleOf(svg);
  svg.style.width = `${String(svg.viewBox.baseVal.width * scale)}px`;
  svg.style.height = `${String(svg.viewBox.baseVal.height * scale)}px`;
}

export function fit(): void {
  chosenScale.value = undefined;
  resize();
}

export function centreOf(element: Element): DOMPoint {
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMPoint(x + width / 2, y + height / 2);
}

/** What is at `point` in the window stays there. */
export function zoom(factor: number, point: { x: number; y: number } = centreOf(box)): void {
  const svg = svgOfBox();
  if (!svg) return;
  const before = svg.getBoundingClientRect();
  const scale = scaleOf(svg);
  chosenScale.value = clamp(scale * factor, Math.min(scale, SMALLEST_SCALE), LARGEST_SCALE);
  resize();
  const after = svg.getBoundingClientRect();
  const growth = after.width / before.width;
  box.scrollBy(after.x + (point.x - before.x) * growth - point.x, after.y + (point.y - before.y) * growth - point.y);
}
