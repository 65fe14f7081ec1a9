// Typing into the cursor's cell, in the grid or in the bar above it, with the list of names that complete a word.
import { batch, signal } from "@preact/signals";
import { committed, isTyping, recheck } from "./checking";
import { type Completion, complete } from "./completion";
import { cellText, headerAbove, isBlank, roleOf } from "./content";
import { setCell } from "./edits";
import { edit, editableSheet } from "./history";
import { draft, openSheet, scrollTarget, selection, type Sheet } from "./store";

export interface OpenList extends Completion {
  input: HTMLTextAreaElement;
  /** The highlighted suggestion, which Tab takes. It is -1 if there is none. */
  index: number;
  /** Enter takes a suggestion only after the user has picked it, so that a new name can be typed. */
  isPicked: boolean;
}

export const openList = signal<OpenList | undefined>(undefined);

function completionRole({ content }: Sheet): string {
  const { anchor } = selection.value;
  const header = headerAbove(content.rows, anchor.row);
  const isFirstRow = header < 0 && !content.isMarkdown && isBlank(content.rows[anchor.row - 1]);
  return header === anchor.row || isFirstRow ? "header" : roleOf(content, anchor);
}

export function suggest(input: HTMLTextAreaElement, isAsked: boolean): void {
  const [sheet, checked] = [openSheet.value, committed.value];
  if (!sheet || !checked) return;
  const role = completionRole(sheet);
  const found = complete(input.value, input.selectionEnd, { role, file: sheet.file.name, checked }, isAsked);
  // New names are typed into these columns, so Tab must not replace them unasked.
  const index = isAsked || !["state", "header", "agent", "event"].includes(role) ? 0 : -1;
  openList.value = found && { ...found, input, index, isPicked: isAsked };
}

/** Opens the cursor's cell with the text that it has, or with other text. Returns false if it is read-only. */
export function startDraft(text?: string, arrowsLeave = false): boolean {
  const sheet = editableSheet();
  const { anchor } = selection.value;
  if (!sheet || sheet.content.rows[anchor.row]?.kind === "dashes") return false;
  draft.value = { text: text ?? cellText(sheet.content, anchor), arrowsLeave };
  scrollTarget.value = { ...anchor };
  if (text !== undefined) void recheck();
  return true;
}

/** Takes the input's text as the draft. Returns false if the cell cannot be edited. */
export function takeInput(input: HTMLTextAreaElement): boolean {
  openList.value = undefined;
  return startDraft(input.value, draft.value?.arrowsLeave ?? true);
}

export function replaceInInput(input: HTMLTextAreaElement, text: string, start: number, end: number): void {
  input.setRangeText(text, start, end, "end");
  takeInput(input);
}

export function acceptSuggestion({ input, suggestions, start, end }: OpenList, index: number): void {
  replaceInInput(input, suggestions[index].text, start, end);
}

export function cancelDraft(): void {
  batch(() => {
    draft.value = undefined;
    openList.value = undefined;
  });
  if (isTyping.value) void recheck();
}

export function commitDraft(): void {
  const [sheet, typed] = [openSheet.value, draft.value];
  if (!sheet || !typed) return;
  cancelDraft();
  edit(sheet, setCell(sheet.content, selection.value.anchor, typed.text));
}
