// What each key does in the grid, and in a cell that is being typed.
import { type Command, commands } from "./commands";
import { by, endOfRow, enter, go, jump, lastCell, selectRows, showNextTab, tab } from "./navigation";
import { type Draft, draft, focusGrid, select, selection, setSelection } from "./store";
import { acceptSuggestion, cancelDraft, commitDraft, openList, replaceInInput, startDraft, suggest } from "./typing";
import { ROW_HEIGHT, viewport } from "./viewport";

const ARROWS: Partial<Record<string, [number, number]>> = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1] };

/** Returns a name such as "Ctrl+Shift+Z". A Mac's Command key counts as Ctrl. */
function keyName({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Shortcuts must also work on a keyboard whose letters are not Latin.
  const letter = /^[a-z]$/i.test(key) || !/^\p{L}$/u.test(key) ? key.toUpperCase() : code.replace("Key", "");
  const name = key === " " ? "Space" : key.length === 1 ? letter : key.replace("Arrow", "");
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

function moveByKey(name: string): boolean {
  const isExtending = name.includes("Shift+");
  const key = name.replace("Shift+", "");
  const arrow = ARROWS[key.replace("Ctrl+", "")];
  const page = Math.max(1, Math.floor(viewport.value.height / ROW_HEIGHT) - 2);
  if (arrow) go((key.startsWith("Ctrl+") ? jump : by)(...arrow), isExtending);
  else if (key === "PageUp" || key === "PageDown") go(by(key === "PageUp" ? -page : page, 0), isExtending);
  else if (key === "Home") go(({ row }) => ({ row, column: 0 }), isExtending);
  else if (key === "End") go(endOfRow, isExtending);
  else if (key === "Ctrl+Home") go(() => ({ row: 0, column: 0 }), isExtending);
  else if (key === "Ctrl+End") go(lastCell, isExtending);
  else if (key === "Enter") enter(isExtending ? -1 : 1);
  else return key === "Tab" && tab(isExtending ? -1 : 1);
  return true;
}

/** After Escape, Tab leaves the grid instead of moving in it. */
let followsEscape = false;

function onGridKey(name: string, input: HTMLTextAreaElement): boolean {
  if (name.endsWith("Tab") && followsEscape) return false;
  const { anchor, end } = selection.value;
  const command = Object.values<Command>(commands).find(({ keys }) => keys?.includes(name));
  if (command) command.run();
  else if (name === "F2") startDraft();
  else if (name === "Backspace") startDraft("", true);
  else if (name === "Escape") select(anchor);
  else if (name === "Ctrl+A") setSelection({ row: 0, column: 0 }, lastCell());
  else if (name === "Shift+Space") selectRows(anchor.row, end.row);
  else if (name === "Alt+PageUp" || name === "Alt+PageDown") showNextTab(name === "Alt+PageUp" ? -1 : 1);
  else if (name !== "Ctrl+Space") return moveByKey(name);
  else if (startDraft()) suggest(Object.assign(input, { value: draft.value?.text }), true);
  return true;
}

function onListKey(name: string): boolean {
  const list = openList.value;
  if (!list) return false;
  const count = list.suggestions.length;
  if (name === "Down" || name === "Up") {
    const index = name === "Down" ? (list.index + 1) % count : (Math.max(0, list.index) + count - 1) % count;
    openList.value = { ...list, index, isPicked: true };
  } else if ((name === "Tab" && list.index >= 0) || (name === "Enter" && list.isPicked)) {
    acceptSuggestion(list, list.index);
  } else {
    if (/(Escape|Left|Right|Home|End)$/.test(name)) openList.value = undefined;
    return name === "Escape";
  }
  return true;
}

function onDraftKey(name: string, input: HTMLTextAreaElement, { text, arrowsLeave }: Draft): boolean {
  if (onListKey(name)) return true;
  if (name === "Ctrl+S") commitDraft(); // The page then saves the sheets, with this cell.
  if (name === "Alt+Enter") replaceInInput(input, "\n", input.selectionStart, input.selectionEnd);
  else if (name === "Ctrl+Space") suggest(input, true);
  else if (name === "F2") draft.value = { text, arrowsLeave: !arrowsLeave };
  else if (name === "Escape") cancelDraft();
  else if (/^(Shift\+)?Tab$|Enter$/.test(name) || (arrowsLeave && name in ARROWS)) {
    commitDraft();
    onGridKey(name, input);
  } else return false;
  if (!draft.value) focusGrid();
  return true;
}

export function onKeyDown(event: KeyboardEvent, input: HTMLTextAreaElement): void {
  // An input method uses Enter and the arrows to choose its characters. Its last key may have only the code 229.
  if (event.isComposing || event.keyCode === 229 || event.key === "Shift") return;
  const [name, typed] = [keyName(event), draft.value];
  const isHandled = typed ? onDraftKey(name, input, typed) : onGridKey(name, input);
  followsEscape = name === "Escape" && !typed;
  if (!isHandled) return;
  event.preventDefault();
  event.stopPropagation();
}
