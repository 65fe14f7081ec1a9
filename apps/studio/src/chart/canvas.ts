// Puts the figure into a shadow root with the inspector's styles, and keeps it there as the signals change.
import { effect } from "@preact/signals";
import { createShadow } from "../inspector/shadow";
import { band, drawBand } from "./band";
import { box, chosenScale, resize } from "./camera";
import { listenToKeys } from "./keys";
import { lightActive, lightPicked, lightTarget, markBreakpoints } from "./lights";
import { isStale, keepDrawing, picture } from "./picture";
import { listenToPointer, stateOf } from "./pointer";
import { keepReadingRows } from "./state-rows";

export const chartShadow = createShadow("chart-canvas", box, band);
listenToPointer();
listenToKeys();
box.addEventListener("scroll", drawBand);
// The size is set a frame later, because a change inside a ResizeObserver's call is reported as an error.
new ResizeObserver(() => requestAnimationFrame(resize)).observe(box, { box: "border-box" });

let chartInBox: string | undefined;

function showFigure(): void {
  const { chart, figure } = picture.value ?? {};
  if (figure?.element === box.firstElementChild) return;
  if (chart !== chartInBox) chosenScale.value = undefined;
  chartInBox = chart;
  const focused = stateOf(chartShadow.root.activeElement);
  const { scrollLeft, scrollTop } = box;
  box.replaceChildren(...(figure ? [figure.element] : []));
  resize();
  box.scrollTo(scrollLeft, scrollTop);
  if (focused !== undefined) figure?.states.get(focused)?.focus({ preventScroll: true });
}

/** Keeps the chart up to date, until the function that it returns is called. */
export function startCanvas(): () => void {
  const showStaleness = (): void => void box.classList.toggle("stale", isStale.value);
  // The marks are measured and scrolled to, so the figure must be on the page before each of them.
  const marks = [lightActive, lightPicked, lightTarget, markBreakpoints, drawBand, showStaleness];
  const stops = marks.map((mark) =>
    effect(() => {
      showFigure();
      mark();
    }),
  );
  stops.push(keepDrawing(), keepReadingRows());
  return () => stops.forEach((stop) => stop());
}
