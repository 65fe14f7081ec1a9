// The grid's text box. It always lies on the cursor's cell and has the focus, though it is unseen until one types.
// So an input method works from the first key, and the browser sends its clipboard events here.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { JSX } from "preact";
import { notifyOfError } from "../state";
import { clearSelection, paste, selectionAsText } from "./clipboard";
import { addressOf, cellText, roleOf } from "./content";
import { onKeyDown } from "./keys";
import { draft, focusRequests, openSheet, selection } from "./store";
import { commitDraft, openList, suggest, takeInput } from "./typing";
import { ROW_HEIGHT, viewport } from "./viewport";
import { edges, textWidth } from "./widths";

/** What the grid's text box and the bar above the grid have in common. */
export function draftAttributes(): JSX.TextareaHTMLAttributes {
  const list = openList.value;
  return {
    rows: 1,
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    "aria-autocomplete": "list",
    "aria-controls": list && "sheets-suggestions",
    "aria-activedescendant": list && list.index >= 0 ? `sheets-suggestion-${String(list.index)}` : undefined,
    onKeyDown: (event) => onKeyDown(event, event.currentTarget),
    onInput: ({ currentTarget: input, isComposing }) => {
      if (!takeInput(input)) input.value = "";
      else if (!isComposing) suggest(input, false);
    },
    onMouseDown: () => (openList.value = undefined),
    onBlur: ({ relatedTarget, currentTarget }) => {
      openList.value = undefined;
      // The cell stays open while the user looks at another window, or goes on in the other text box.
      const staysOpen = relatedTarget instanceof Element && relatedTarget.matches(".sheets-input, .sheets-bar-text");
      if (!staysOpen && document.activeElement !== currentTarget) commitDraft();
    },
  };
}

/** Makes a text box as high as its text while it is open, and one line high otherwise. */
export function fitHeight(input: HTMLTextAreaElement | null, isOpen: boolean): void {
  if (!input) return;
  input.style.height = "";
  if (isOpen) input.style.height = `${String(input.scrollHeight + input.offsetHeight - input.clientHeight)}px`;
}

function onClipboard(event: ClipboardEvent): void {
  if (draft.value || !event.clipboardData) return;
  event.preventDefault();
  if (event.type === "paste") return void paste(event.clipboardData.getData("text/plain")).catch(notifyOfError);
  event.clipboardData.setData("text/plain", selectionAsText());
  if (event.type === "cut") clearSelection();
}

let servedRequests = 0;

export function CellInput() {
  const input = useRef<HTMLTextAreaElement>(null);
  const [typed, { anchor }, requests] = [draft.value, selection.value, focusRequests.value];
  const content = openSheet.value?.content;
  useLayoutEffect(() => {
    if (requests !== servedRequests) input.current?.focus({ preventScroll: true });
    servedRequests = requests;
  }, [requests]);

  const left = edges.value[anchor.column];
  let width = edges.value[anchor.column + 1] - left;
  if (typed) {
    const room = viewport.value.left + viewport.value.width - left - 2;
    const longest = typed.text.split("\n", 50).reduce((most, line) => Math.max(most, textWidth(line) + 8), 0);
    width = Math.max(width, Math.min(longest, room));
  }
  useLayoutEffect(() => fitHeight(input.current, typed !== undefined), [typed, width]);

  const label = content && [addressOf(anchor), roleOf(content, anchor), cellText(content, anchor) || "empty"];
  return (
    <textarea {...draftAttributes()} ref={input} class="sheets-input" data-part={typed && "input"}
              value={typed?.text ?? ""} aria-label={label?.filter(Boolean).join(", ")}
              aria-describedby="sheets-message" onCopy={onClipboard} onCut={onClipboard} onPaste={onClipboard}
              style={{ left: left - 1, top: (anchor.row + 1) * ROW_HEIGHT - 1, width: width + 1 }} />
  );
}
