// The bar above the grid: buttons for the commonest commands, and the whole text of the cursor's cell.
import { useLayoutEffect, useRef } from "preact/hooks";
import { draftAttributes, fitHeight } from "./CellInput";
import { cellMenu, type Command, commands } from "./commands";
import { addressOf, cellText } from "./content";
import { keysText, openMenu } from "./Menu";
import { draft, focusGrid, openSheet, selection } from "./store";
import { commitDraft, startDraft } from "./typing";

/** Each command with the path of its icon, on a square of 16. */
const BUTTONS: [Command, string][] = [
  [commands.undo, "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7"],
  [commands.redo, "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9"],
  [commands.rowBelow, "M2 2.5h12v4H2zM8 9v6m-3-3h6"],
  [commands.deleteRows, "M2 2.5h12v4H2zM5.5 9.5l5 5m0-5-5 5"],
  [commands.rowsUp, "M8 13V3M4 7l4-4 4 4"],
  [commands.rowsDown, "M8 3v10M4 9l4 4 4-4"],
];

export function Icon({ path }: { path: string }) {
  return <svg class="sheets-icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>;
}

function Button({ command, path }: { command: Command; path: string }) {
  const onClick = ({ detail }: MouseEvent): void => {
    commitDraft();
    command.run();
    if (detail > 0) focusGrid(); // A keyboard stays on the button, so that it can press it again.
  };
  return (
    <button class="sheets-button" aria-label={command.label} title={`${command.label} (${keysText(command)})`}
            disabled={command.isEnabled?.() === false} onClick={onClick}>
      <Icon path={path} />
    </button>
  );
}

function CellText() {
  const [sheet, { anchor }] = [openSheet.value, selection.value];
  const input = useRef<HTMLTextAreaElement>(null);
  const fit = (): void => fitHeight(input.current, document.activeElement === input.current);
  useLayoutEffect(fit);
  if (!sheet) return null;
  const isFixed = sheet.file.readOnly === true || sheet.content.rows[anchor.row]?.kind === "dashes";
  const onFocus = (): void => {
    if (!isFixed) startDraft(draft.value?.text);
    fit();
  };
  return (
    <label class="sheets-bar">
      <span class="sheets-address">{addressOf(anchor)}</span>
      <textarea {...(isFixed ? { rows: 1 } : draftAttributes())} class="sheets-bar-text" readOnly={isFixed}
                aria-label={`Text of ${addressOf(anchor)}`} tabIndex={isFixed ? 0 : -1} onFocus={onFocus}
                ref={input} onFocusOut={fit} value={draft.value?.text ?? cellText(sheet.content, anchor)} />
    </label>
  );
}

function showMore({ currentTarget }: MouseEvent): void {
  const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
  const thenGrid = (command: Command): Command => ({
    ...command,
    run: () => {
      command.run();
      focusGrid();
    },
  });
  openMenu(cellMenu.map((group) => group.map(thenGrid)), left, bottom + 2);
}

export function Toolbar() {
  return (
    <div class="sheets-toolbar">
      <CellText />
      <div role="group" aria-label="Edit">
        {BUTTONS.map(([command, path]) => <Button command={command} path={path} />)}
        <button class="sheets-button" aria-label="More commands" title="More commands" aria-haspopup="menu"
                onClick={showMore}>
          <Icon path="M2.5 8h1m4 0h1m4 0h1" />
        </button>
      </div>
    </div>
  );
}
