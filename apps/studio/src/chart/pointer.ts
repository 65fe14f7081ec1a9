// Clicks pick, a drag from a state draws an arrow, any other drag pans, and the wheel with Ctrl zooms.
import { finishLink, link, pickArrow, pickState, startLink } from "./actions";
import { box, zoom } from "./camera";
import { picture } from "./picture";

/** A press that moves less than this many pixels is a click. */
const DRAG_DISTANCE = 5;
const WHEEL_ZOOM_RATE = 0.004;
const LARGEST_WHEEL_STEP = 60;

interface Press {
  target: Element;
  x: number;
  y: number;
  isDrag: boolean;
  pans: boolean;
}

let press: Press | undefined;

export function stateOf(element: unknown): string | undefined {
  return element instanceof Element ? element.closest<HTMLElement>("[data-state]")?.dataset.state : undefined;
}

function stateAt({ x, y }: PointerEvent): string | undefined {
  return (box.getRootNode() as ShadowRoot).elementsFromPoint(x, y).map(stateOf).find(Boolean);
}

function onPress(event: PointerEvent): void {
  const { target, x, y, button } = event;
  const isOnScrollBar = target === box && (event.offsetX >= box.clientWidth || event.offsetY >= box.clientHeight);
  if (!(target instanceof Element) || button > 1 || isOnScrollBar) return;
  // A parent may fill the whole view, so only its name starts an arrow.
  const pans = button === 1 || stateOf(target) === undefined || target.matches(".parent > :not(text)");
  press = { target, x, y, isDrag: false, pans };
  box.setPointerCapture(event.pointerId);
}

function onMove(event: PointerEvent): void {
  const { x, y } = event;
  if (press && !press.isDrag && Math.hypot(x - press.x, y - press.y) >= DRAG_DISTANCE) {
    press.isDrag = true;
    box.classList.toggle("panning", press.pans);
    if (!press.pans && !link.peek()) startLink(stateOf(press.target) ?? "");
  }
  if (press?.isDrag && press.pans) {
    box.scrollBy(press.x - x, press.y - y);
    Object.assign(press, { x, y });
  }
  const drawn = link.peek();
  if (drawn) link.value = { from: drawn.from, to: stateAt(event), point: new DOMPoint(x, y) };
}

function click(target: Element): void {
  const state = stateOf(target);
  const arrow = picture.peek()?.figure.arrows.find(({ element }) => element.contains(target));
  if (link.peek()) finishLink(state);
  else if (state !== undefined) pickState(state);
  else if (arrow) pickArrow(arrow.id);
}

function onRelease(event: PointerEvent): void {
  const ended = press;
  press = undefined;
  box.classList.remove("panning");
  if (!ended) return;
  if (event.type === "pointercancel") return finishLink();
  if (!ended.isDrag && event.button === 0) return click(ended.target);
  // A drag that ends where it began has been given up.
  const to = stateAt(event);
  if (!ended.pans) finishLink(to === link.peek()?.from ? undefined : to);
}

function onWheel(event: WheelEvent): void {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const step = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), LARGEST_WHEEL_STEP);
  zoom(Math.exp(-step * WHEEL_ZOOM_RATE), event);
}

export function listenToPointer(): void {
  box.addEventListener("pointerdown", onPress);
  box.addEventListener("pointermove", onMove);
  box.addEventListener("pointerup", onRelease);
  box.addEventListener("pointercancel", onRelease);
  box.addEventListener("wheel", onWheel, { passive: false });
}
