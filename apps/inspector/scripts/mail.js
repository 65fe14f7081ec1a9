// Lists the agent's letters, as arrows to and from other agents: those near the current tick, those that are under way,
// or those that never arrived.
import { button, byId, clipped, counted, make, setHeading, whenChanged } from "./dom.js";
import { tickButton } from "./sentences.js";
import { agentName, formatValue, searchTicks } from "./trace.js";
import { clamp } from "./view.js";

/** @import {Content} from "./dom.js" */
/** @import {Letter} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} MailLine A letter with a delay has two lines: one for its sending, and one for its end.
 * @property {number} tick
 * @property {Letter} letter
 * @property {boolean} isSending
 */

const LETTERS_LISTED = 8;

/** Says what became of a letter, by the fate in its entry. @type {Record<string, string>} */
const FATES = { u: "undeliverable on ", c: "cancelled on ", w: "still under way when the run ended, and due on " };

/** @param {Letter} letter */
const sentTick = (letter) => letter[4] ?? letter[0];

/** Returns the line that links a letter's sending and its end. @param {View} view @param {MailLine} line */
function letterNote(view, { letter, isSending }) {
  const [end, sender, recipient, , , , fate] = letter;
  if (!fate && sentTick(letter) === end) return [];
  const ending = tickButton(view, end, fate ? sender : recipient);
  /** @type {Content[]} */
  const words = ["Sent on ", tickButton(view, sentTick(letter), sender), ", "];
  const outcome = view.isLive && fate === "w" ? "due on " : String(FATES[String(fate)]);
  words.push(fate ? outcome : isSending ? "arrives on " : "arrived on ", ending, ".");
  return [make("p", fate === "u" ? "letter-note never" : "letter-note quiet", ...words)];
}

/** @param {View} view @param {MailLine} line */
function letterElements(view, line) {
  const { tick, letter, isSending } = line;
  const [, sender, recipient, events, , value = null, fate] = letter;
  const isOut = sender === view.agent.id;
  const recipientName = typeof recipient === "string" ? recipient : agentName(view.trace, recipient, "none");
  const other = sender === recipient ? "itself" : isOut ? recipientName : agentName(view.trace, sender, "the game");
  const showsSender = isSending || Boolean(fate);
  const label = value === null ? String(events) : `${events} with ${formatValue(value)}`;
  const element = button(
    `letter ${tick > view.tick ? "later" : tick === view.tick ? "current" : ""}`,
    () => view.goTo(tick, view.indexOf(Number(showsSender ? sender : recipient), tick)),
    make("span", "quiet", `tick ${tick}`),
    clipped(String(view.agent.name)),
    make("span", isOut ? "arrow out" : "arrow in", clipped(label)),
    clipped(other),
  );
  element.title = showsSender ? "See its sender on this tick" : "See what its recipient did with it";
  return [element, ...letterNote(view, line)];
}

/** Returns the lines of all letters to and from the agent, in order of time. @param {View} view */
function mailLinesOf({ trace, agent }) {
  const letters = [...trace.mail, ...trace.undelivered].filter(([, from, to]) => from === agent.id || to === agent.id);
  /** @type {MailLine[]} */
  const ends = letters
    .filter((letter) => letter[6] !== "w")
    .map((letter) => ({ tick: letter[0], letter, isSending: false }));
  const sendings = letters
    .filter((letter) => letter[6] === "w" || sentTick(letter) < letter[0])
    .map((letter) => ({ tick: sentTick(letter), letter, isSending: true }));
  return { count: letters.length, lines: [...ends, ...sendings].sort((a, b) => a.tick - b.tick) };
}

/** @type {Record<string, (line: MailLine, tick: number) => boolean>} */
const MAIL_FILTERS = {
  All: () => true,
  "Under way": ({ letter, isSending }, tick) =>
    isSending && sentTick(letter) <= tick && (tick < letter[0] || letter[6] === "w"),
  "Not delivered": ({ letter, isSending }) => !isSending && Boolean(letter[6]),
};

/**
 * Returns the index of the first line to show, so that a tick's first letter is seen.
 * @param {MailLine[]} lines @param {number} tick
 */
function firstLineNear(lines, tick) {
  /** @param {number} limit */
  const countUpTo = (limit) => searchTicks(lines.length, (index) => lines[index].tick, limit) + 1;
  return clamp(Math.min(countUpTo(tick) + 2 - LETTERS_LISTED, countUpTo(tick - 1)), 0, lines.length - LETTERS_LISTED);
}

/** @param {View} view */
export function mailPanel(view) {
  /** @type {MailLine[]} */
  let all = [];
  let filter = "All";
  /** @type {number | undefined} This is undefined until the user turns a page. */
  let chosenStart;
  /** @param {string} name @param {number} [start] */
  const show = (name, start) => {
    [filter, chosenStart] = [name, start];
    view.refresh();
  };

  function list() {
    const bar = make("div", "bar");
    let lines = all;
    for (const [name, passes] of Object.entries(MAIL_FILTERS)) {
      const passing = name === "All" ? all : all.filter((line) => passes(line, view.tick));
      if (name === filter) lines = passing;
      const choice = button("filter", () => show(name), name === "All" ? name : `${name} (${passing.length})`);
      choice.ariaPressed = String(name === filter);
      bar.append(choice);
    }
    const start = chosenStart ?? (filter === "Under way" ? 0 : firstLineNear(lines, view.tick));
    const end = Math.min(start + LETTERS_LISTED, lines.length);
    if (lines.length > LETTERS_LISTED) {
      const earlier = button("", () => show(filter, Math.max(0, start - LETTERS_LISTED)), "Earlier letters");
      const later = button("", () => show(filter, end), "Later letters");
      [earlier.disabled, later.disabled] = [start === 0, end === lines.length];
      bar.append(make("span", "quiet end", `${start + 1} to ${end} of ${lines.length}`), earlier, later);
    }
    const shown = lines.slice(start, end).flatMap((line) => letterElements(view, line));
    if (shown.length === 0) shown.push(make("p", "quiet", "None was recorded."));
    byId("mail").replaceChildren(...(all.length > 0 ? [bar] : []), ...shown);
  }

  const parts = [
    whenChanged(
      () => [view.agent],
      () => {
        const { count, lines } = mailLinesOf(view);
        all = lines;
        setHeading("mail-name", `Mail of ${view.agent.name}`, counted(count, "letter"));
      },
    ),
    whenChanged(() => [view.agent.id], () => (filter = "All")),
    whenChanged(() => [view.agent.id, view.tick], () => (chosenStart = undefined)),
    whenChanged(() => [view.agent, view.tick, filter, chosenStart], list),
  ];
  return () => parts.forEach((part) => part());
}
