// A canvas with time along it, a cursor on the current tick, and scrubbing.
import { make, whenChanged } from "./dom.js";
import { colourOf, shadesOf } from "./shades.js";
import { clamp } from "./view.js";

/** @import {Chart} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Surface
 * @property {CanvasRenderingContext2D} pen
 * @property {number} width
 * @property {number} height
 * @property {number} from The first tick shown.
 * @property {number} to The last.
 * @property {(tick: number) => number} x Where a tick starts.
 * @property {(x: number) => number} tickAt
 * @property {(name: string) => string} colour One of the style sheet's.
 * @property {(shade: number) => string} shadeColour
 * @property {(chart: Chart, state: number) => string} stateColour
 */

/**
 * @param {View} view
 * @param {object} options
 * @param {number} options.height
 * @param {(surface: Surface) => void} options.draw Runs only when the picture changes, and so not for each tick.
 * @param {() => unknown} [options.subject] What else the picture depends on.
 * @param {boolean} [options.whole] Shows the whole run whatever the zoom.
 * @param {(y: number) => void} [options.pressed]
 * @param {(tick: number, y: number) => string} [options.tooltip]
 */
export function track(view, { height, draw, subject, whole, pressed, tooltip }) {
  const canvas = make("canvas", "");
  const cursor = make("div", "cursor");
  const element = make("div", "track", canvas, cursor);
  element.style.height = `${height}px`;
  const from = () => (whole ? view.trace.first : view.from);
  const span = () => (whole ? view.length : view.span);

  /** @param {PointerEvent} event */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    return { tick: from() + Math.floor(clamp(((clientX - left) / width) * span(), 0, span() - 1)), y: clientY - top };
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    const { tick, y } = pointOf(event);
    pressed?.(y);
    view.goTo(tick);
  });
  element.addEventListener("pointermove", (event) => {
    const { tick, y } = pointOf(event);
    if (element.hasPointerCapture(event.pointerId)) view.goTo(tick);
    else if (tooltip) element.title = tooltip(tick, y);
  });

  const paint = whenChanged(
    () => [from(), span(), view.look, subject?.()],
    () => {
      const width = element.clientWidth;
      const scale = Math.min(devicePixelRatio, 16000 / height); // Browsers refuse a larger canvas.
      canvas.width = width * scale;
      canvas.height = height * scale;
      const pen = canvas.getContext("2d");
      if (!pen || width === 0) return;
      pen.scale(scale, scale);
      pen.font = "12px system-ui, sans-serif";
      pen.textBaseline = "middle";
      const style = getComputedStyle(element);
      /** @param {string} name */
      const colour = (name) => style.getPropertyValue(`--${name}`);
      /** @type {string[]} */
      const known = [];
      /** @param {number} shade */
      const shadeColour = (shade) => (known[shade] ??= colourOf(shade, colour));
      const start = from();
      const tickWidth = width / span();
      draw({
        pen,
        width,
        height,
        from: start,
        to: start + span() - 1,
        x: (tick) => (tick - start) * tickWidth,
        tickAt: (x) => start + Math.floor(x / tickWidth),
        colour,
        shadeColour,
        stateColour: (chart, state) => shadeColour(shadesOf(chart).get(state) ?? 0),
      });
    },
  );
  const update = () => {
    paint();
    cursor.style.left = `${((view.tick + 0.5 - from()) / span()) * 100}%`;
  };
  return { element, update };
}
