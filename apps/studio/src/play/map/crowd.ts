// Draws a crowd by writing its pixels. For thousands of dots, that is many times as fast as a canvas's own shapes.
import type { Camera } from "./camera";
import type { Points } from "./points";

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

/** It replaces all that the canvas shows. */
export function drawCrowd(
  context: CanvasRenderingContext2D, camera: Camera, { xs, ys, states }: Points, radius: number,
  palette: { panel: string; states: string[] },
): void {
  const { width, height } = context.canvas;
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer).fill(pack(palette.panel));
  const colours = palette.states.map(pack);
  const { x: cornerX, y: cornerY } = camera.toWorld(0, 0);
  const scale = camera.view.scale * devicePixelRatio;
  const side = Math.max(Math.round(2 * radius * devicePixelRatio), 1);
  for (let index = 0; index < xs.length; index++) {
    const x = (xs[index] - cornerX) * scale - side / 2;
    const y = (ys[index] - cornerY) * scale - side / 2;
    if (x < 0 || y < 0 || x > width - side || y > height - side) continue;
    const colour = colours[states[index]];
    for (let row = 0, start = (y | 0) * width + (x | 0); row < side; row++, start += width) {
      for (let column = 0; column < side; column++) pixels[start + column] = colour;
    }
  }
  context.putImageData(image, 0, 0);
}
