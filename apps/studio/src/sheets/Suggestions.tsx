// The list of names under the text that is being typed.
import { useLayoutEffect, useRef } from "preact/hooks";
import { draft } from "./store";
import { acceptSuggestion, openList } from "./typing";
import { viewport } from "./viewport";

export function Suggestions() {
  const list = draft.value && openList.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!list || !box.current) return;
    const { style, offsetWidth, offsetHeight } = box.current;
    const { left, top, bottom } = list.input.getBoundingClientRect();
    style.left = `${String(Math.min(left, innerWidth - offsetWidth - 4))}px`;
    style.top = `${String(bottom + offsetHeight + 2 > innerHeight ? top - offsetHeight - 2 : bottom + 2)}px`;
    box.current.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [list, viewport.value]);
  if (!list) return null;
  return (
    <div class="sheets-suggestions" ref={box} onMouseDown={(event) => event.preventDefault()}>
      <div role="listbox" id="sheets-suggestions" aria-label="Names">
        {list.suggestions.map(({ text, kind }, index) => (
          <div role="option" id={`sheets-suggestion-${String(index)}`} aria-selected={index === list.index}
               onClick={() => acceptSuggestion(list, index)}>
            <b>{text}</b><span>{kind}</span>
          </div>
        ))}
      </div>
      <p>{list.index < 0 ? "↓ picks a name" : "Tab completes"}</p>
    </div>
  );
}
