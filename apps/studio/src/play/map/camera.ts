// Decides which part of the world the map shows. As in most 2D games, y grows downwards.
import type { Bounds } from "./points";

/** The world's point at the middle of the canvas, and the CSS pixels in one of the world's units. */
export interface View {
  x: number;
  y: number;
  scale: number;
}

const MARGIN_PIXELS = 14;
/** The automatic view remembers where agents have been for between one and two times this many frames. */
const MEMORY_FRAMES = 600;
const MIN_EXTENT = 10;

function union(one: Bounds | undefined, other: Bounds): Bounds {
  if (!one) return other;
  const [left, top] = [Math.min(one.left, other.left), Math.min(one.top, other.top)];
  return { left, top, right: Math.max(one.right, other.right), bottom: Math.max(one.bottom, other.bottom) };
}

function extent({ left, top, right, bottom }: Bounds): number {
  // Far from the origin, a small extent would be lost in rounding.
  return Math.max(right - left, bottom - top, MIN_EXTENT, Math.abs(left) * 1e-6, Math.abs(top) * 1e-6);
}

function padded(bounds: Bounds, share: number): Bounds {
  const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
  const pad = extent(bounds) * share + (extent(bounds) - Math.max(width, height)) / 2;
  return { left: bounds.left - pad, top: bounds.top - pad, right: bounds.right + pad, bottom: bounds.bottom + pad };
}

function contains(outer: Bounds, { left, top, right, bottom }: Bounds): boolean {
  return left >= outer.left && top >= outer.top && right <= outer.right && bottom <= outer.bottom;
}

export class Camera {
  width = 0;
  height = 0;
  private chosen: View | undefined;
  private fitted: Bounds | undefined;
  private recent: Bounds | undefined;
  private earlier: Bounds | undefined;
  private frames = 0;

  get view(): View {
    if (this.chosen) return this.chosen;
    const { left, top, right, bottom } = this.fitted ?? { left: -5, top: -5, right: 5, bottom: 5 };
    const room = (pixels: number): number => Math.max(pixels - 2 * MARGIN_PIXELS, 1);
    const scale = Math.min(room(this.width) / (right - left), room(this.height) / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  /** The automatic view changes only when an agent leaves it, or when most of it has long been empty. */
  see(bounds: Bounds | undefined): void {
    if (!bounds) return;
    if (++this.frames % MEMORY_FRAMES === 0) [this.earlier, this.recent] = [this.recent, undefined];
    this.recent = union(this.recent, bounds);
    const visited = union(this.earlier, this.recent);
    if (!this.fitted || extent(visited) < extent(this.fitted) / 3) this.fitted = padded(visited, 0.03);
    else if (!contains(this.fitted, bounds)) this.fitted = padded(visited, 0.12);
  }

  /** Goes back to the automatic view. */
  fit(bounds: Bounds | undefined): void {
    this.chosen = this.fitted = this.recent = this.earlier = undefined;
    this.see(bounds);
  }

  toWorld(left: number, top: number): { x: number; y: number } {
    const { x, y, scale } = this.view;
    return { x: x + (left - this.width / 2) / scale, y: y + (top - this.height / 2) / scale };
  }

  pan(right: number, down: number): void {
    const { x, y, scale } = this.view;
    this.chosen = { x: x - right / scale, y: y - down / scale, scale };
  }

  /** The point of the canvas that is given stays where it is. */
  zoom(factor: number, left = this.width / 2, top = this.height / 2): void {
    const { x, y } = this.toWorld(left, top);
    const scale = Math.min(Math.max(this.view.scale * factor, 1e-38), 1e6);
    this.chosen = { x: x - (left - this.width / 2) / scale, y: y - (top - this.height / 2) / scale, scale };
  }
}
