// Shows variables, each with an editor that suits its type.
import { useSignal } from "@preact/signals";
import type { Variable } from "../../protocol";
import { changeWorld } from "../actions";
import { messageOf } from "../parts";

interface EditorProps {
  variable: Variable;
  /** Resolves to whether the engine has taken the value. */
  set: (value: string) => Promise<boolean>;
  cancel: () => void;
}

/** It stops following the world from the first key or click in it until Enter or Esc, so nothing typed is lost. */
function TextEditor({ variable, set, cancel }: EditorProps) {
  const draft = useSignal<{ text: string; isEdited: boolean } | undefined>(undefined);
  const hold = (input: HTMLInputElement): void => {
    if (draft.value) return;
    draft.value = { text: input.value, isEdited: false };
    input.select();
  };
  const commit = async (): Promise<void> => {
    const sent = draft.value;
    if (sent?.isEdited) {
      // If the focus leaves before the answer comes, `gold + 1` must not be sent twice.
      const waiting = (draft.value = { ...sent, isEdited: false });
      const isTaken = await set(sent.text);
      if (draft.value === waiting) draft.value = isTaken ? undefined : sent;
    } else {
      draft.value = undefined;
    }
  };
  const onKeyDown = ({ key, ctrlKey, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (key === "Enter") {
      void commit();
    } else if (key === "Escape") {
      draft.value = undefined;
      cancel();
    } else if (key.length === 1 || ctrlKey || key === "Backspace") {
      hold(currentTarget);
    }
  };
  const onBlur = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    // The field stays active when the user only looks at another window, and its text may be half typed.
    if (document.activeElement !== currentTarget) void commit();
  };
  return (
    <input
      name={variable.name} autocomplete="off" spellcheck={false} value={draft.value?.text ?? variable.value}
      class={draft.value?.isEdited ? "play-edited" : ""} list={variable.type === "agent" ? "play-names" : undefined}
      onFocus={({ currentTarget }) => hold(currentTarget)} onClick={({ currentTarget }) => hold(currentTarget)}
      onInput={({ currentTarget }) => (draft.value = { text: currentTarget.value, isEdited: true })}
      onKeyDown={onKeyDown} onBlur={onBlur}
    />
  );
}

/** It keeps its value while its list may be open, because a browser would move the highlight on each change. */
function OptionEditor({ variable, set }: EditorProps) {
  const held = useSignal<string | undefined>(undefined);
  const choose = async (value: string): Promise<void> => {
    held.value = value;
    await set(value);
    held.value = undefined;
  };
  return (
    <select name={variable.name} value={held.value ?? variable.value} onBlur={() => (held.value = undefined)}
            onMouseDown={() => (held.value = variable.value)}
            onChange={({ currentTarget }) => void choose(currentTarget.value)}>
      {variable.options?.map((option) => <option key={option} value={option}>{option}</option>)}
    </select>
  );
}

function BoolEditor({ variable, set }: EditorProps) {
  return (
    <input type="checkbox" name={variable.name} checked={variable.value === "true"}
           onClick={({ currentTarget }) => void set(String(currentTarget.checked))} />
  );
}

const EDITORS = { int: TextEditor, float: TextEditor, agent: TextEditor, option: OptionEditor, bool: BoolEditor };

function VariableRow({ agent, variable }: { agent?: number; variable: Variable }) {
  const error = useSignal("");
  const set = async (value: string): Promise<boolean> => {
    error.value = await changeWorld("set", { agent, name: variable.name, value }).then(() => "", messageOf);
    return error.value === "";
  };
  const Editor = EDITORS[variable.type];
  return (
    <>
      <label title={`${variable.name}: ${variable.type}`}>
        <span>{variable.name}</span>
        <Editor variable={variable} set={set} cancel={() => (error.value = "")} />
      </label>
      {error.value && <p class="play-error" role="alert">{error.value}</p>}
    </>
  );
}

/** Without `agent`, these are the shared variables. */
export function Variables({ agent, variables }: { agent?: number; variables: Variable[] }) {
  return (
    <div class="play-variables">
      {variables.map((variable) => <VariableRow key={variable.name} agent={agent} variable={variable} />)}
    </div>
  );
}
