// Draws the map: a grid, the agents, and a ring around the followed one.
import type { Camera } from "./camera";
import { drawCrowd } from "./crowd";
import type { Points } from "./points";

export interface Palette {
  panel: string;
  line: string;
  quiet: string;
  text: string;
  /** One colour for each item of the legend that has agents. */
  states: string[];
  /** One shape for each item of the legend. */
  shapes: string[];
}

export interface Marker {
  name: string;
  x: number;
  y: number;
}

type Context = CanvasRenderingContext2D;

/** More agents than this are drawn pixel by pixel and with no outline, which takes a fraction of the time. */
const MAX_OUTLINED = 400;
const GRID_PIXELS = 60;

function drawGrid(context: Context, camera: Camera, palette: Palette): void {
  const { width, height, view: { scale } } = camera;
  const power = 10 ** Math.floor(Math.log10(GRID_PIXELS / scale));
  const step = power * ([1, 2, 5].find((factor) => factor * power * scale >= GRID_PIXELS) ?? 10);
  const corner = camera.toWorld(0, 0);
  context.font = "10px system-ui, sans-serif";
  for (const [start, length, isAcross] of [[corner.x, width, true], [corner.y, height, false]] as const) {
    for (let index = 0; index <= length / GRID_PIXELS; index++) {
      const value = (Math.ceil(start / step) + index) * step;
      const pixel = Math.round((value - start) * scale);
      context.globalAlpha = 0.45;
      context.fillStyle = palette.line;
      if (isAcross) context.fillRect(pixel, 0, 1, height);
      else context.fillRect(0, pixel, width, 1);
      context.globalAlpha = 1;
      context.fillStyle = palette.quiet;
      const label = Math.abs(value) < 1e7 ? String(Number(value.toPrecision(7))) : value.toExponential(1);
      if (pixel > 24) context.fillText(label, isAcross ? pixel + 3 : 3, isAcross ? 11 : pixel - 3);
    }
  }
}

/** Returns the indices of the points that are in view. */
function pointsInView(camera: Camera, { xs, ys }: Points): number[] {
  const { x: left, y: top } = camera.toWorld(0, 0);
  const { x: right, y: bottom } = camera.toWorld(camera.width, camera.height);
  const seen = [];
  for (let index = 0; index < xs.length; index++) {
    if (xs[index] >= left && xs[index] <= right && ys[index] >= top && ys[index] <= bottom) seen.push(index);
  }
  return seen;
}

function drawShapes(
  context: Context, camera: Camera, { xs, ys, states }: Points, seen: number[], radius: number, palette: Palette,
): void {
  const corner = camera.toWorld(0, 0);
  const { scale } = camera.view;
  context.strokeStyle = palette.quiet;
  context.lineWidth = 0.75 / radius;
  const paths = new Map([...new Set(palette.shapes)].map((shape) => [shape, new Path2D(shape)]));
  // The engine may reorder its agents, which would make dots that overlap flicker.
  for (const index of seen.sort((one, other) => states[one] - states[other])) {
    const path = paths.get(palette.shapes[states[index]]);
    if (!path) continue;
    context.save();
    context.transform(radius, 0, 0, radius, (xs[index] - corner.x) * scale, (ys[index] - corner.y) * scale);
    context.fillStyle = palette.states[states[index]];
    context.fill(path);
    context.stroke(path);
    context.restore();
  }
}

function drawMarker(context: Context, camera: Camera, marker: Marker, radius: number, palette: Palette): void {
  const corner = camera.toWorld(0, 0);
  const [x, y] = [(marker.x - corner.x) * camera.view.scale, (marker.y - corner.y) * camera.view.scale];
  if (!(x >= 0 && x <= camera.width && y >= 0 && y <= camera.height)) return;
  context.beginPath();
  context.arc(x, y, radius + 4, 0, 2 * Math.PI);
  for (const [colour, width] of [[palette.panel, 5], [palette.text, 2]] as const) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }
  context.font = "600 12px system-ui, sans-serif";
  const width = context.measureText(marker.name).width + 10;
  const left = Math.max(Math.min(x - width / 2, camera.width - width), 0);
  const top = y < 34 ? y + radius + 8 : y - radius - 26;
  context.fillStyle = palette.text;
  context.beginPath();
  context.roundRect(left, top, width, 18, 4);
  context.fill();
  context.fillStyle = palette.panel;
  context.fillText(marker.name, left + 5, top + 13);
}

export function drawMap(context: Context, camera: Camera, points: Points, palette: Palette, marker?: Marker): void {
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  const seen = pointsInView(camera, points);
  // The dots shrink as a crowd grows, and grow again as the user zooms into it.
  const radius = Math.min(Math.max(0.3 * Math.min(camera.width, camera.height) / Math.sqrt(seen.length), 1), 6);
  if (seen.length > MAX_OUTLINED) {
    drawCrowd(context, camera, points, radius, palette);
    drawGrid(context, camera, palette);
  } else {
    context.fillStyle = palette.panel;
    context.fillRect(0, 0, camera.width + 1, camera.height + 1);
    drawGrid(context, camera, palette);
    drawShapes(context, camera, points, seen, radius, palette);
  }
  if (marker) drawMarker(context, camera, marker, radius, palette);
}
