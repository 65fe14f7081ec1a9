// The tabs of the sheets and of the tests.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { notify, notifyOfError } from "../state";
import { openMenu } from "./Menu";
import { showNextTab, tabOrder } from "./navigation";
import { countText, problems } from "./problems";
import { focusGrid, isTest, openName, openSheet, showTab } from "./store";
import {
  addSheet, canAdd, canRename, deleteSheet, renameSheet, type Template, titleError, titleOf,
} from "./tab-commands";
import { Icon } from "./Toolbar";

/** What the text box among the tabs is naming: a new sheet, or the open one. */
export const naming = signal<Template | "open" | undefined>(undefined);

function NameInput({ what }: { what: Template | "open" }) {
  const input = useRef<HTMLInputElement>(null);
  const sheet = what === "open" ? openSheet.value : undefined;
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const finish = (title: string): boolean => {
    const error = titleError(title, sheet ? isTest(sheet.file.name) : what === "test", sheet);
    if (error !== "" && title !== "") notify(error, "error");
    if (error !== "") return false;
    naming.value = undefined;
    if (sheet) renameSheet(sheet, title);
    else if (what !== "open") addSheet(what, title).catch(notifyOfError);
    return true;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || !input.current) return;
    if (event.key === "Escape") naming.value = undefined;
    else if (event.key !== "Enter" || !finish(input.current.value.trim())) return;
    event.preventDefault();
    focusGrid();
  };
  const onBlur = (): void => {
    if (naming.value === what && !finish(input.current?.value.trim() ?? "")) naming.value = undefined;
  };
  const label = sheet ? "New name" : `Name of the new ${what}`;
  return (
    <input ref={input} class="sheets-name" aria-label={label} placeholder={label} spellcheck={false}
           defaultValue={sheet ? titleOf(sheet.file.name) : ""} onKeyDown={onKeyDown} onBlur={onBlur} />
  );
}

function startRenaming(): void {
  if (canRename()) naming.value = "open";
}

function deleteOpenSheet(): void {
  if (canRename() && openSheet.value) deleteSheet(openSheet.value);
}

function Tab({ name }: { name: string }) {
  const button = useRef<HTMLButtonElement>(null);
  const isOpen = name === openName.value;
  useLayoutEffect(() => {
    if (!isOpen) return;
    button.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (document.activeElement?.matches(".sheets-tab")) button.current?.focus();
  }, [isOpen]);
  if (isOpen && naming.value === "open") return <NameInput what="open" />;
  const own = problems.value.filter(({ file }) => file === name);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") showNextTab(event.key === "ArrowLeft" ? -1 : 1);
    else if (event.key === "Enter") focusGrid();
    else if (event.key === "F2") startRenaming();
    else if (event.key === "Delete") deleteOpenSheet();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onContextMenu = (event: MouseEvent): void => {
    if (!canRename()) return;
    event.preventDefault();
    showTab(name);
    const { left, bottom } = (event.currentTarget as Element).getBoundingClientRect();
    const rename = { label: "Rename", keys: ["F2"], run: startRenaming };
    openMenu([[rename, { label: "Delete", keys: ["Delete"], run: deleteOpenSheet }]], left, bottom);
  };
  const onClick = ({ detail }: MouseEvent): void => {
    showTab(name);
    if (detail === 1) focusGrid();
  };
  return (
    <button ref={button} role="tab" class="sheets-tab" aria-selected={isOpen} tabIndex={isOpen ? 0 : -1}
            data-name={name} title={own.length > 0 ? `${name}: ${countText(own)}` : name}
            onClick={onClick} onDblClick={startRenaming} onKeyDown={onKeyDown} onContextMenu={onContextMenu}>
      {titleOf(name)}
      {own.length > 0 && <span class="sheets-count" data-problem={own[0].severity}>{own.length}</span>}
    </button>
  );
}

function showAddMenu({ currentTarget }: MouseEvent): void {
  const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
  const item = (label: string, template: Template) => ({ label, run: () => (naming.value = template) });
  const items = [item("New chart", "chart"), item("New sheet of constants", "sheet"), item("New test", "test")];
  openMenu([items], left, bottom + 2);
}

export function Tabs() {
  const names = tabOrder();
  const tests = names.filter(isTest);
  const what = naming.value;
  return (
    <div class="sheets-tabs">
      <div role="tablist" aria-label="Sheets"
           onWheel={({ currentTarget, deltaY }) => (currentTarget.scrollLeft += deltaY)}>
        {names.filter((name) => !isTest(name)).map((name) => <Tab key={name} name={name} />)}
        {tests.length > 0 && <span class="sheets-tests-label" aria-hidden="true">Tests</span>}
        {tests.map((name) => <Tab key={name} name={name} />)}
      </div>
      {what !== undefined && what !== "open" && <NameInput key={what} what={what} />}
      {canAdd() && (
        <button class="sheets-button" aria-label="Add a sheet" title="Add a sheet" aria-haspopup="menu"
                onClick={showAddMenu}>
          <Icon path="M8 3v10M3 8h10" />
        </button>
      )}
    </div>
  );
}
