// A button for each event of the followed agent, and a form for any other event or receiver.
import { useSignal } from "@preact/signals";
import type { AgentDetails, EventInfo, Methods } from "../../protocol";
import { checked, isPlaying, notify } from "../../state";
import { changeWorld } from "../actions";
import { messageOf, submitting } from "../parts";

type Send = (message: Methods["send"][0], receiver: string) => void;

interface Field {
  /** It is empty for an event that has a single value. */
  name: string;
  type: string;
}

function fieldsOf({ type }: EventInfo): Field[] {
  if (!type.includes(":")) return type ? [{ name: "", type }] : [];
  return type.split(",").map((field) => {
    const [name, fieldType] = field.split(":");
    return { name: name.trim(), type: fieldType.trim() };
  });
}

/** Writes what the form holds as the `value` cell of an inputs table. Blank fields are left out. */
function valueOf(form: HTMLFormElement, fields: Field[]): string | undefined {
  const inputs = form.querySelectorAll("input");
  const parts = fields.flatMap(({ name, type }, index) => {
    const text = type === "bool" ? String(inputs[index].checked) : inputs[index].value.trim();
    if (!text) return [];
    return [name ? `${name} = ${text}` : text];
  });
  return parts.join(", ") || undefined;
}

function FieldInput({ event, name, type }: Field & { event: string }) {
  const label = `${name || "Value"} of ${event} (${type})`;
  if (type === "bool") return <label><input type="checkbox" aria-label={label} /> {name || "true"}</label>;
  return (
    <input aria-label={label} title={label} placeholder={name || "value"}
           style={{ width: `${String(Math.max(name.length, 5) + 3)}ch` }}
           autocomplete="off" list={type === "agent" ? "play-names" : undefined} />
  );
}

function EventButton({ agent, event, send }: { agent: AgentDetails; event: EventInfo; send: Send }) {
  const fields = fieldsOf(event);
  const onSubmit = (submitted: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    submitted.preventDefault();
    send({ to: agent.id, event: event.name, value: valueOf(submitted.currentTarget, fields) }, agent.name);
  };
  return (
    <form class="play-event" onSubmit={onSubmit}>
      <button title={`Send ${event.name} to ${agent.name}`}>{event.name}</button>
      {fields.map((field) => <FieldInput key={field.name} event={event.name} {...field} />)}
    </form>
  );
}

function OtherEvent({ agent, send }: { agent?: AgentDetails; send: Send }) {
  const [event, value, to] = [useSignal(""), useSignal(""), useSignal("")];
  const receiver = to.value.trim() || (agent?.name ?? "all");
  const submit = (): void => {
    const message = { event: event.value.trim(), value: value.value.trim() || undefined };
    send({ ...message, to: receiver === agent?.name ? agent.id : receiver }, receiver);
  };
  return (
    <form class="play-other-event" onSubmit={submitting(submit)}>
      <input name="event" aria-label="Event" placeholder="Event" required list="play-events" autocomplete="off"
             onInput={({ currentTarget }) => (event.value = currentTarget.value)} />
      <input name="value" aria-label="Value" placeholder="value" autocomplete="off" title="5, or amount = 5, by = bob"
             onInput={({ currentTarget }) => (value.value = currentTarget.value)} />
      to
      <input name="to" aria-label="Receiver" placeholder={agent?.name ?? "all"} list="play-receivers" autocomplete="off"
             title="An agent, a group or all" onInput={({ currentTarget }) => (to.value = currentTarget.value)} />
      <button>Send</button>
    </form>
  );
}

function Suggestions() {
  const { events = [], agents = [] } = checked.value ?? {};
  const options = (names: string[]) => names.slice(0, 200).map((name) => <option key={name} value={name} />);
  return (
    <>
      <datalist id="play-events">{options(events)}</datalist>
      <datalist id="play-receivers">{options(["all", ...agents])}</datalist>
      <datalist id="play-names">{options(["none", ...agents])}</datalist>
    </>
  );
}

export function Events({ agent }: { agent?: AgentDetails }) {
  const error = useSignal("");
  const isOtherShown = useSignal(false);
  const send: Send = (message, receiver) => {
    const sent = (): void => {
      error.value = "";
      notify(`Sent ${message.event} to ${receiver}.${isPlaying.peek() ? "" : " The world is paused."}`);
    };
    changeWorld("send", message).then(sent, (failure: unknown) => (error.value = messageOf(failure)));
  };
  return (
    <>
      <div class="play-events">
        {agent?.events.map((event) => <EventButton key={event.name} agent={agent} event={event} send={send} />)}
        <button type="button" class="play-link" aria-expanded={isOtherShown.value}
                onClick={() => (isOtherShown.value = !isOtherShown.value)}>
          Any event, to anyone…
        </button>
      </div>
      {isOtherShown.value && <OtherEvent agent={agent} send={send} />}
      {error.value && <p class="play-error" role="alert">{error.value}</p>}
      <Suggestions />
    </>
  );
}
