// A pop-up menu of commands.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Command } from "./commands";

const shownMenu = signal<{ groups: Command[][]; x: number; y: number; opener: Element | null } | undefined>(undefined);

export function openMenu(groups: Command[][], x: number, y: number): void {
  shownMenu.value = { groups, x, y, opener: document.activeElement };
}

function close(): void {
  const opener = shownMenu.value?.opener;
  shownMenu.value = undefined;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

/** Returns a command's keys as the user's keyboard labels them. */
export function keysText({ keys }: Command): string {
  const name = keys?.[0] ?? "";
  return navigator.userAgent.includes("Mac") ? name.replace("Ctrl", "Cmd").replace("Alt", "Option") : name;
}

function onKeyDown(event: KeyboardEvent): void {
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button:enabled")];
  const index = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (index + 1) % items.length, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
  event.stopPropagation();
  if (next !== undefined) items.at(next)?.focus();
  else if (event.key === "Escape" || event.key === "Tab") close();
  else return;
  event.preventDefault();
}

export function Menu() {
  const menu = shownMenu.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!menu || !box.current) return;
    const { style, offsetWidth, offsetHeight } = box.current;
    style.left = `${String(Math.max(0, Math.min(menu.x, innerWidth - offsetWidth - 4)))}px`;
    style.top = `${String(Math.max(0, Math.min(menu.y, innerHeight - offsetHeight - 4)))}px`;
    box.current.querySelector<HTMLElement>("button:enabled")?.focus();
  }, [menu]);
  if (!menu) return null;
  const onFocusOut = ({ relatedTarget }: FocusEvent): void => {
    if (!box.current?.contains(relatedTarget as Node | null)) shownMenu.value = undefined;
  };
  const item = (command: Command) => (
    <button role="menuitem" tabIndex={-1} disabled={command.isEnabled?.() === false}
            onMouseMove={({ currentTarget }) => currentTarget.focus()}
            onClick={() => {
              close();
              command.run();
            }}>
      {command.label}<span>{keysText(command)}</span>
    </button>
  );
  return (
    <div class="sheets-menu" role="menu" ref={box} onKeyDown={onKeyDown} onFocusOut={onFocusOut}
         onMouseDown={(event) => event.preventDefault()} onContextMenu={(event) => event.preventDefault()}>
      {menu.groups.map((group) => <div role="group">{group.map(item)}</div>)}
    </div>
  );
}
