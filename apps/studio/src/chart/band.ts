// Draws the rubber band of an arrow that is being added. It lies over the figure, in the window's coordinates.
import { link } from "./actions";
import { box, centreOf } from "./camera";
import { svgElement } from "./figure";
import { picture } from "./picture";

const line = svgElement("path", { "stroke-dasharray": "6 4" });
const head = svgElement("path", { d: "M-9-5 0 0-9 5" });
export const band = svgElement("svg", { id: "band", "aria-hidden": "true" });
band.append(line, head);

/** Returns where the line from a shape's middle towards a point leaves the shape. */
function borderOf(shape: Element, towards: DOMPoint): DOMPoint {
  const { width, height } = shape.getBoundingClientRect();
  const { x, y } = centreOf(shape);
  const share = Math.min(1, width / 2 / Math.abs(towards.x - x), height / 2 / Math.abs(towards.y - y));
  return new DOMPoint(x + (towards.x - x) * share, y + (towards.y - y) * share);
}

export function drawBand(): void {
  const { from, to, point } = link.value ?? {};
  const shapeOf = (path = ""): Element | undefined => {
    const shape = picture.value?.figure.states.get(path);
    return shape?.matches(".parent") ? (shape.querySelector("text") ?? shape) : shape;
  };
  const [source, target] = [shapeOf(from), to === from ? undefined : shapeOf(to)];
  const end = source && (point ?? (target && borderOf(target, centreOf(source))));
  box.classList.toggle("linking", from !== undefined);
  band.toggleAttribute("hidden", !end);
  if (!source || !end) return;
  const start = borderOf(source, end);
  const origin = band.getBoundingClientRect();
  const place = ({ x, y }: DOMPoint): string => `${String(x - origin.x)} ${String(y - origin.y)}`;
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  line.setAttribute("d", `M${place(start)}L${place(end)}`);
  head.setAttribute("transform", `translate(${place(end)}) rotate(${String(angle)})`);
}
