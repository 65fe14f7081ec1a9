// The inspector's panels and the chart are in shadow roots, so their ids and styles do not meet those of the studio.
import { type Signal, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shadowStyles } from "./report-sources.js";

export interface Shadow {
  root: ShadowRoot;
  /** It is 0 while the shadow is not on the page. */
  width: Signal<number>;
  /** An element forgets its scroll position when it leaves the page, as it does when another tab opens. */
  scrollPositions: [Element, number, number][];
}

let styles: CSSStyleSheet | undefined;

/** Outside the root, a key seems to come from a plain element. So the keys that are used inside must stay there. */
function keepUsedKey(event: Event): void {
  const isForControl = event.target instanceof Element && event.target.matches("button, input, select");
  const isPlain = event instanceof KeyboardEvent && (event.key === " " || event.key === "Enter");
  if (event.defaultPrevented || (isForControl && isPlain)) event.stopPropagation();
}

export function createShadow(name: string, ...contents: Element[]): Shadow {
  const host = Object.assign(document.createElement("div"), { className: name });
  const root = host.attachShadow({ mode: "open" });
  if (!styles) (styles = new CSSStyleSheet()).replaceSync(shadowStyles);
  root.adoptedStyleSheets = [styles];
  root.append(...contents);
  root.addEventListener("keydown", keepUsedKey);
  const width = signal(0);
  new ResizeObserver(() => (width.value = host.clientWidth)).observe(host);
  return { root, width, scrollPositions: [] };
}

export function ShadowBox({ shadow }: { shadow: Shadow }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { root } = shadow;
    box.current?.append(root.host);
    for (const [element, left, top] of shadow.scrollPositions) element.scrollTo(left, top);
    return () => {
      shadow.scrollPositions = [...root.children].map((element) => [element, element.scrollLeft, element.scrollTop]);
      root.host.remove();
    };
  }, [shadow]);
  return <div ref={box} style={{ display: "contents" }} />;
}
