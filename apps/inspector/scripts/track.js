// Makes a track: a canvas whose x axis is time. It marks the current tick, and dragging on it changes the tick.
import { colourAt, colourIndicesOf } from "./colours.js";
import { make, whenChanged } from "./dom.js";
import { clamp } from "./view.js";

/** @import {Chart} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Surface
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {number} from The first tick shown.
 * @property {number} to The last tick shown.
 * @property {(tick: number) => number} x Returns the x coordinate at which a tick starts.
 * @property {(x: number) => number} tickAt
 * @property {(name: string) => string} colour Returns a colour from the style sheet.
 * @property {(index: number) => string} paletteColour
 * @property {(chart: Chart, state: number) => string} stateColour
 */

/**
 * @param {View} view
 * @param {object} options
 * @param {number} options.height
 * @param {(surface: Surface) => void} options.draw This runs only when the picture changes, not on every tick.
 * @param {() => unknown} [options.subject] Returns anything else that the picture depends on.
 * @param {boolean} [options.whole] If true, the track shows the whole run and ignores the zoom.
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
    () => [view.trace, from(), span(), view.styleVersion, subject?.()],
    () => {
      const width = element.clientWidth;
      const scale = Math.min(devicePixelRatio, 16000 / height); // Browsers refuse a larger canvas.
      canvas.width = width * scale;
      canvas.height = height * scale;
      const context = canvas.getContext("2d");
      if (!context || width === 0) return;
      context.scale(scale, scale);
      context.font = "12px system-ui, sans-serif";
      context.textBaseline = "middle";
      const style = getComputedStyle(element);
      /** @param {string} name */
      const colour = (name) => style.getPropertyValue(`--${name}`);
      /** @type {string[]} */
      const known = [];
      /** @param {number} index */
      const paletteColour = (index) => (known[index] ??= colourAt(index, colour));
      const start = from();
      const tickWidth = width / span();
      draw({
        context,
        width,
        height,
        from: start,
        to: start + span() - 1,
        x: (tick) => (tick - start) * tickWidth,
        tickAt: (x) => start + Math.floor(x / tickWidth),
        colour,
        paletteColour,
        stateColour: (chart, state) => paletteColour(colourIndicesOf(chart).get(state) ?? 0),
      });
    },
  );
  const update = () => {
    paint();
    cursor.style.left = `${((view.tick + 0.5 - from()) / span()) * 100}%`;
  };
  return { element, update };
}
