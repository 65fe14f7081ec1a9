// A button that opens a list of commands.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

export interface MenuItem {
  text: string;
  /** It is shown in a quieter colour after the text. */
  detail?: string;
  action: () => void;
}

export interface MenuGroup {
  title?: string;
  items: MenuItem[];
}

interface Props {
  id: string;
  label: ComponentChildren;
  groups: MenuGroup[];
  onOpen?: () => void;
}

export function Menu({ id, label, groups, onOpen }: Props) {
  const [isOpen, setOpen] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const items = (): HTMLElement[] => [...(box.current?.querySelectorAll<HTMLElement>("[role=menuitem]") ?? [])];

  useLayoutEffect(() => {
    if (!isOpen) return;
    onOpen?.();
    items().at(0)?.focus();
    const closeIfOutside = ({ target }: Event): void => {
      if (!(target instanceof Node && box.current?.contains(target))) setOpen(false);
    };
    const events = ["pointerdown", "focusin"];
    for (const name of events) addEventListener(name, closeIfOutside, true);
    return () => events.forEach((name) => removeEventListener(name, closeIfOutside, true));
  }, [isOpen]);

  function close(): void {
    setOpen(false);
    button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isOpen && event.key !== "ArrowDown") return;
    event.stopPropagation();
    const all = items();
    const index = all.findIndex((item) => item === document.activeElement);
    const targets: Record<string, number> = { ArrowUp: Math.max(index, 0) - 1, ArrowDown: index + 1, Home: 0, End: -1 };
    if (!isOpen) setOpen(true);
    else if (event.key === "Escape") close();
    else if (event.key in targets) all.at(targets[event.key] % all.length)?.focus();
    else return;
    event.preventDefault();
  }

  const drawItem = ({ text, detail, action }: MenuItem) => (
    <button role="menuitem" tabIndex={-1} onClick={() => { close(); action(); }}>
      <span class="clip">{text}</span>
      {detail && <small>{detail}</small>}
    </button>
  );

  return (
    <div ref={box} class="shell-menu" onKeyDown={onKeyDown}>
      <button
        ref={button} id={id} class="shell-plain" aria-haspopup="menu" aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {label}<Icon name="down" />
      </button>
      {isOpen && (
        <div class="shell-menu-list" role="menu" aria-labelledby={id}>
          {groups.filter((group) => group.items.length > 0).map(({ title, items }) => (
            <div key={title} role="group" aria-label={title}>
              {title && <p aria-hidden="true">{title}</p>}
              {items.map(drawItem)}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
