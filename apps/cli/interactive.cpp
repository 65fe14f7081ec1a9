// Implements `stance run --interactive`, in which a person or a piped script sends the inputs that a game would send.
#include <fmt/format.h>

#include <algorithm>

#include "agent_names.hpp"
#include "console.hpp"
#include "debug/world_details.hpp"
#include "history_commands.hpp"
#include "import/draft.hpp"
#include "line_reader.hpp"
#include "session.hpp"
#include "stop_condition.hpp"
#include "syntax/parser.hpp"
#include "test/typed_test.hpp"
#include "text.hpp"
#include "ticks.hpp"
#include "world_actions.hpp"

namespace stance::cli {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr std::string_view prompt_help = R"(  step                 Run one tick. At a terminal, Enter alone does too.
  step 30, step 2s     Run that many ticks, or that long (s or ms).
  until gold >= 3      Run until that holds for an agent.
  until bob: in(Bank)  Run until it holds for this agent or one of this group.
  back, back 2s        Go back one tick, or that many ticks, or that long.
  back 0               Undo what you have typed since the last tick.
  why bob, why bob@2s  Explain what bob did on the latest tick, or on that one.
  show, show bob       See states and variables: of all, an agent or a group.
  expect bob: in(Bank) Check that now, and keep the check for a test.
  save ambush          Write all that you have typed as tests/ambush.csv.
  Hit, Down+Attack     Send everyone an event, or a set of them.
  Hit with 12          Send an event with a value.
  Hit with amount = 3  Send an event with fields.
  gold += 1            Have everyone run an action, as in a do cell.
                       Setting a shared variable, or spawn, runs only once.
  freeze 5 ticks       Have everyone miss ticks. timescale = 0.5 slows them.
  bob: Hit             Send an event or an action to one agent or group.
  all: step            Send an event that is named like a command.
  help, quit
)";

// Returns true if the text is event names joined by `+`. An action always has one of `=(";`, or two words in a row.
bool is_event_set(std::string_view text) {
  if (text.find_first_of("=(\";") != npos) return false;
  for (std::size_t plus = 0; plus != npos; text.remove_prefix(plus + 1)) {
    plus = text.find('+');
    if (trim(text.substr(0, plus)).find_first_of(" \t") != npos) return false;
  }
  return true;
}

// Parses `[who:] events [with value]` or `[who:] action`.
Input parse_input(std::string_view line) {
  Input input;
  if (const std::size_t colon = line.find(':'); colon < line.find('"')) {
    input.agent = trim(line.substr(0, colon));
    line = trim(line.substr(colon + 1));
  }
  constexpr std::string_view with = " with ";
  const std::size_t with_at = detail::fold(line).find(with);
  if (is_event_set(line.substr(0, with_at))) {
    input.event = trim(line.substr(0, with_at));
    if (with_at != npos) input.value = trim(line.substr(with_at + with.size()));
  } else {
    input.action = line;
  }
  return input;
}

// Returns true if a row waits for an event of this name, or if the events or conditions table lists it.
bool names_event(const Draft& draft, std::string_view name) {
  const auto is_it = [&](std::string_view event) { return detail::same_name(event, name); };
  const auto is_in = [&](const detail::Cell& cell) {
    return std::ranges::any_of(detail::syntax::parse_trigger(cell.text).patterns,
                               [&](const auto& pattern) { return std::ranges::any_of(pattern.events, is_it); });
  };
  const detail::WorldDraft& tables = detail::tables_of(draft);
  const auto waits = [&](const auto& chart) { return std::ranges::any_of(chart.rules, is_in, &detail::RuleDraft::on); };
  const auto lists = [&](const auto& condition) { return std::ranges::any_of(condition.slots, is_in); };
  return std::ranges::any_of(tables.charts, waits) || std::ranges::any_of(tables.conditions, lists) ||
         std::ranges::any_of(tables.events, is_in, &detail::EventDraft::name);
}

// Returns true if the text after a line's first word makes that word an agent, a variable or an event.
bool continues_input(std::string_view rest) {
  return rest.find_first_of(":=+") == 0 || (rest.find_first_of("-*/") == 0 && rest.find('=') == 1) ||
         detail::fold(rest).starts_with("with ");
}

// Splits `[who:] condition`.
std::pair<std::string_view, std::string_view> split_at_colon(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == npos) return {{}, text};
  return {trim(text.substr(0, colon)), trim(text.substr(colon + 1))};
}

class Prompt {
 public:
  Prompt(Session& session, Console& console) : session_(session), world_(session.world()), console_(console) {}

  void run() {
    if (console_.input_is_terminal())
      console_.write_stderr("\nType an event or an action, or step, until, back, why, show, help or quit.\n");
    for (std::string line; !session_.should_stop() && read(line) && execute_line(trim(line));) {
    }
  }

 private:
  bool read(std::string& line) {
    prompt();
    while (!input_.ended() && !session_.should_stop()) {
      std::optional<std::string> typed = input_.next();
      if (typed) console_.prompt_answered();
      const bool edited = session_.reload_if_edited();
      if (typed) {
        line = std::move(*typed);
        return true;
      }
      if (edited) prompt();
    }
    console_.leave_prompt();
    return false;
  }

  void prompt() {
    console_.flush();
    if (console_.input_is_terminal()) console_.prompt(fmt::format("tick {}> ", world_.tick()));
  }

  // Returns false if the user asks to quit.
  bool execute_line(std::string_view line) {
    if (line.starts_with('#') || (line.empty() && !console_.input_is_terminal())) return true;
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    const std::string word = detail::fold(line.substr(0, space));
    const std::string_view argument = trim(line.substr(space));
    const std::string command = is_input(word, argument) ? "" : word;

    if (command == "quit" || command == "exit") return false;
    if (command == "help" || command == "?") {
      console_.write_stderr(prompt_help);
    } else if (command == "step" || line.empty()) {
      step(argument);
    } else if (command == "show") {
      show(argument.empty() ? "all" : argument);
    } else if (command == "until") {
      until(argument);
    } else if (command == "expect") {
      const auto [who, condition] = split_at_colon(argument);
      test_.expect(who, condition);
    } else if (command == "save") {
      test_.save(argument);
    } else if (command == "back") {
      step_back(argument, session_, console_);
    } else if (command == "why") {
      explain_tick(argument, session_, console_);
    } else {
      send(parse_input(line));
    }
    return true;
  }

  // A variable, an agent or an event may have a command's name, as in `step = 2`.
  bool is_input(const std::string& word, std::string_view argument) const {
    if (word != "until" && word != "back" && word != "why" && word != "expect" && word != "save")
      return argument.find_first_of("=:") != npos;
    return argument.empty() ? names_event(session_.draft(), word) : continues_input(argument);
  }

  void until(std::string_view text) {
    const auto [who, test] = split_at_colon(text);
    if (test.empty())
      return console_.error("until takes a condition, as in 'until gold >= 3' or 'until bob: in(Bank)'");
    StopCondition condition{world_, who, test, console_};
    bool is_reached = condition.is_reached();
    if (!is_reached) session_.advance(max_until_ticks, [&] { return is_reached = condition.is_reached(); });
    if (is_reached || session_.should_stop()) return;
    console_.write_stderr(fmt::format("stance: at tick {}, {} has not held for {}; repeat the command to go on\n",
                                      world_.tick(), printable(test), counted(max_until_ticks, "tick")));
  }

  void step(std::string_view length) {
    if (const auto ticks = parse_ticks(length.empty() ? "1" : length, world_.rate())) return session_.advance(*ticks);
    console_.error(fmt::format("step takes ticks or a time, such as 30, 2s or 250ms, not '{}'", length));
  }

  void show(std::string_view who) {
    const AgentId agent = world_.find(who);
    const std::vector<AgentId> agents = agent ? std::vector{agent} : world_.agents(who);
    if (!agents.empty() || detail::same_name(who, "all") || detail::is_listed_group(world_, who) ||
        is_shared_variable(world_, who))
      return session_.show(agents);
    if (!refuse_absent_agent(who)) console_.error(fmt::format("no agent or group is named '{}'; show lists them", who));
  }

  // Returns false, and reports nothing, unless the name is of an agent that has gone or is still to come.
  bool refuse_absent_agent(std::string_view name) {
    if (world_.find(name) || !may_come_or_go(world_, name)) return false;
    console_.error(fmt::format("'{}' is not in the world now: it has been removed, or has not been spawned yet", name));
    return true;
  }

  void send(const Input& input) {
    if (input.event.empty() && input.action.empty()) return console_.error("an event or an action must follow ':'");
    if (refuse_absent_agent(input.agent)) return;
    if (input.agent.empty() && acts_only_on_world(world_, input.action)) return run_once(input.action);
    session_.input(input);
  }

  // An action needs an agent to run it, so the first that is running is used.
  void run_once(std::string_view action) {
    for (const AgentId agent : world_.agents()) {
      if (world_.status(agent) != Status::running) continue;
      const std::string name = world_.name(agent);
      return session_.input({.agent = name, .action = action});
    }
    console_.error("no agent is running, so none can run this action");
  }

  Session& session_;
  const World& world_;
  Console& console_;
  LineReader input_;
  TypedTest test_{session_, console_};
};

}  // namespace

void interact(Session& session, Console& console) { Prompt{session, console}.run(); }

}  // namespace stance::cli
