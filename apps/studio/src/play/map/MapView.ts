// Keeps a canvas showing the map, and answers the pointer and the keys on it.
import { computed } from "@preact/signals";
import { stateColour } from "../../chart/colours";
import { status, theme } from "../../state";
import { follow } from "../actions";
import { attempt, refresh } from "../requests";
import { isMapShown, isRunning, mapFrame, runNumber } from "../signals";
import { Camera } from "./camera";
import { drawMap, type Marker, type Palette } from "./draw";
import { cheapest, readPoints } from "./points";
import { shapeOf } from "./shapes";

const PICK_PIXELS = 16;
const DRAG_PIXELS = 4;
const PAN_PIXELS = 40;
export const ZOOM_STEP = 1.5;
const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
};

export const points = computed(() => readPoints(mapFrame.value ?? { total: 0, legend: [], points: "" }));

/** The position is read from the variables if the followed agent is not in the map's sample. */
function followedMarker(): Marker | undefined {
  const agent = status.peek()?.agent;
  if (!agent) return undefined;
  const { ids, xs, ys } = points.peek();
  const index = ids.indexOf(agent.id);
  if (index >= 0) return { name: agent.name, x: xs[index], y: ys[index] };
  const read = (axis: string): number => Number(agent.variables.find(({ name }) => name.toLowerCase() === axis)?.value);
  const [x, y] = [read("x"), read("y")];
  return Number.isFinite(x + y) ? { name: agent.name, x, y } : undefined;
}

/** The dark theme's colours are made to lie behind text. A small dot needs a lighter shade of the same hue. */
export function dotColour(chart: string, state: string): string {
  const colour = stateColour(chart, state);
  return theme.value === "dark" ? `oklch(from ${colour} calc(l + 0.22) calc(c + 0.02) h)` : colour;
}

function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string => style.getPropertyValue(`--${name}`);
  const { legend, counts } = points.peek();
  const states = legend.map(({ chart, state }, index) => (counts[index] > 0 ? dotColour(chart, state) : ""));
  const shapes = legend.map(({ chart }) => shapeOf(chart));
  return { panel: read("panel"), line: read("line"), quiet: read("quiet"), text: read("text"), states, shapes };
}

export class MapView {
  private readonly camera = new Camera();
  private readonly cleanups: (() => void)[];
  private frame: number | undefined;
  private drag: { x: number; y: number; hasMoved: boolean } | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(canvas);
    this.cleanups = [
      () => observer.disconnect(),
      runNumber.subscribe(() => this.fit()),
      points.subscribe(({ bounds }) => this.camera.see(bounds)),
      ...[points, status, theme].map((source) => source.subscribe(() => this.redraw())),
    ];
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.onKeyDown(event));
    canvas.addEventListener("pointerdown", (event) => this.onPointerDown(event));
    canvas.addEventListener("pointermove", (event) => this.onPointerMove(event));
    canvas.addEventListener("pointerup", (event) => this.onPointerUp(event));
    canvas.addEventListener("pointercancel", () => (this.drag = undefined));
  }

  dispose(): void {
    for (const cleanup of this.cleanups) cleanup();
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    isMapShown.value = false;
  }

  fit(): void {
    this.camera.fit(points.peek().bounds);
    this.redraw();
  }

  zoom(factor: number, left?: number, top?: number): void {
    this.camera.zoom(factor, left, top);
    this.redraw();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const wasShown = isMapShown.peek();
    isMapShown.value = width > 0 && height > 0;
    if (!isMapShown.peek()) return;
    Object.assign(this.camera, { width, height });
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.draw();
    // No frames were fetched while the map was hidden.
    if (!wasShown && isRunning.peek()) attempt(refresh());
  }

  private draw(): void {
    const context = this.canvas.getContext("2d", { alpha: false });
    if (context && isMapShown.peek()) drawMap(context, this.camera, points.peek(), readPalette(), followedMarker());
  }

  private redraw(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.draw();
    });
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoom(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
  }

  private onPointerDown({ button, offsetX, offsetY, pointerId }: PointerEvent): void {
    if (button !== 0) return;
    this.drag = { x: offsetX, y: offsetY, hasMoved: false };
    this.canvas.setPointerCapture(pointerId);
  }

  private onPointerMove({ offsetX, offsetY }: PointerEvent): void {
    if (!this.drag) return;
    const [right, down] = [offsetX - this.drag.x, offsetY - this.drag.y];
    if (!this.drag.hasMoved && Math.hypot(right, down) < DRAG_PIXELS) return;
    this.drag = { x: offsetX, y: offsetY, hasMoved: true };
    this.camera.pan(right, down);
    this.redraw();
  }

  private onPointerUp({ offsetX, offsetY }: PointerEvent): void {
    const isClick = this.drag?.hasMoved === false;
    this.drag = undefined;
    if (!isClick) return;
    const clicked = this.camera.toWorld(offsetX, offsetY);
    const reach = PICK_PIXELS / this.camera.view.scale;
    this.followCheapest((x, y) => {
      const distance = Math.hypot(x - clicked.x, y - clicked.y);
      return distance <= reach ? distance : Infinity;
    });
  }

  private followCheapest(cost: (x: number, y: number) => number): void {
    const id = cheapest(points.peek(), cost);
    if (id !== undefined) follow(id);
  }

  /** Follows the nearest agent in that direction, and prefers one that is straight ahead. */
  private followNeighbour([right, down]: [number, number]): void {
    const from = followedMarker();
    const middle = this.camera.view;
    this.followCheapest((x, y) => {
      if (!from) return Math.hypot(x - middle.x, y - middle.y);
      const ahead = (x - from.x) * right + (y - from.y) * down;
      return ahead > 0 ? ahead + 2 * Math.abs((x - from.x) * down + (y - from.y) * right) : Infinity;
    });
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = DIRECTIONS[event.key];
    if (direction && event.shiftKey) this.camera.pan(-direction[0] * PAN_PIXELS, -direction[1] * PAN_PIXELS);
    else if (direction) this.followNeighbour(direction);
    else if (event.key === "+" || event.key === "=") this.zoom(ZOOM_STEP);
    else if (event.key === "-") this.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
    this.redraw();
  }
}
