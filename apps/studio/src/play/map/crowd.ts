// Draws a crowd by writing its pixels. For thousands of dots, that is many times as fast as a canvas's own shapes.
import type { Camera } from "./camera";
import type { Points } from "./points";
import { SHAPE_REACH } from "./shapes";

/** A dot that is narrower than this many pixels has no room for a shape, and is a square. */
const LEAST_SHAPE_PIXELS = 5;

const packedColours = new Map<string, number>();
let image: ImageData | undefined;

/** Returns a CSS colour as the four bytes of a pixel. */
function pack(colour: string): number {
  let packed = packedColours.get(colour);
  if (packed === undefined) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!context) return 0;
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    packed = new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer)[0];
    packedColours.set(colour, packed);
  }
  return packed;
}

/** Returns the pixels of a square that a shape covers, as offsets in an image of this width. */
function pixelsOf(shape: string | undefined, side: number, width: number, context: CanvasRenderingContext2D): number[] {
  const path = shape === undefined ? undefined : new Path2D(shape);
  const at = (pixel: number): number => ((2 * pixel + 1) / side - 1) * SHAPE_REACH;
  const offsets = [];
  context.save();
  context.resetTransform();
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      if (!path || context.isPointInPath(path, at(column), at(row))) offsets.push(row * width + column);
    }
  }
  context.restore();
  return offsets;
}

/** It replaces all that the canvas shows. */
export function drawCrowd(
  context: CanvasRenderingContext2D, camera: Camera, { xs, ys, states }: Points, radius: number,
  palette: { panel: string; states: string[]; shapes: string[] },
): void {
  const { width, height } = context.canvas;
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer).fill(pack(palette.panel));
  const colours = palette.states.map(pack);
  const { x: cornerX, y: cornerY } = camera.toWorld(0, 0);
  const scale = camera.view.scale * devicePixelRatio;
  const diameter = 2 * radius * devicePixelRatio;
  const hasShapes = diameter >= LEAST_SHAPE_PIXELS;
  const side = Math.max(Math.round(hasShapes ? diameter * SHAPE_REACH : diameter), 1);
  const masks = new Map([...new Set(palette.shapes)].map((shape) => {
    return [shape, pixelsOf(hasShapes ? shape : undefined, side, width, context)];
  }));
  const offsets = palette.shapes.map((shape) => masks.get(shape) ?? []);
  for (let index = 0; index < xs.length; index++) {
    const x = (xs[index] - cornerX) * scale - side / 2;
    const y = (ys[index] - cornerY) * scale - side / 2;
    if (x < 0 || y < 0 || x > width - side || y > height - side) continue;
    const colour = colours[states[index]];
    const start = (y | 0) * width + (x | 0);
    for (const offset of offsets[states[index]]) pixels[start + offset] = colour;
  }
  context.putImageData(image, 0, 0);
}
