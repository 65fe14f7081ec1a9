// Finds the elements of a workbook's XML by local name, because some programs give them a prefix.

export function children(parent: Element | undefined, name: string): Element[] {
  const found = [];
  for (let next = parent?.firstElementChild; next; next = next.nextElementSibling) {
    if (next.localName === name) found.push(next);
  }
  return found;
}

export const child = (parent: Element | undefined, name: string): Element | undefined => children(parent, name).at(0);

export const attribute = (element: Element | undefined, name: string): string => element?.getAttribute(name) ?? "";

export const isOn = (element: Element | undefined, name: string): boolean =>
  ["1", "true"].includes(attribute(element, name));

/** A workbook writes the characters that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  const unit = (_: string, digits: string): string => String.fromCharCode(parseInt(digits, 16));
  return text.replace(/_x([\da-fA-F]{4})_/g, unit).replace(/\r\n?/g, "\n");
}

/** Joins the runs of a text with mixed formatting, and leaves out its phonetic guides. */
export function richText(string: Element): string {
  const runs = [...children(string, "t"), ...children(string, "r").flatMap((run) => children(run, "t"))];
  return unescaped(runs.map((run) => run.textContent).join(""));
}
