// Implements `stance run --interactive`, in which a person or a piped script sends the inputs that a game would send.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "console.hpp"
#include "line_reader.hpp"
#include "session.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr std::string_view help = R"(  step                 Run one tick. At a terminal, Enter alone does too.
  step 30, step 2s     Run that many ticks, or that long (s or ms).
  show, show bob       See states and variables: of all, an agent or a group.
  Hit, Down+Attack     Send everyone an event, or a set of them.
  Hit with 12          Send an event with a value.
  gold += 1            Have everyone run an action, as in a do cell.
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

// Parses a number of ticks, or a time. A time is rounded to ticks in the same way as the delay of a letter.
std::optional<std::int64_t> parse_ticks(std::string_view text, double rate) {
  constexpr double maximum = 1e15;  // Whole numbers this large are exact in a double.
  if (text.empty()) return 1;
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit = trim(text.substr(unit_at));
  const std::optional<double> number = parse_real(text.substr(0, unit_at));
  if (!number) return std::nullopt;

  double ticks = *number;
  if (unit == "s" || unit == "ms") {
    const double length = *number * rate / (unit == "ms" ? 1000 : 1);
    const bool nearly_whole = std::abs(length - std::round(length)) <= std::max(0.01, std::ldexp(length, -22));
    ticks = std::max(nearly_whole ? std::round(length) : std::ceil(length), *number > 0 ? 1.0 : 0.0);
  } else if (!unit.empty() && unit != "tick" && unit != "ticks") {
    return std::nullopt;
  }
  if (ticks > maximum || ticks != std::floor(ticks)) return std::nullopt;
  return static_cast<std::int64_t>(ticks);
}

class Prompt {
 public:
  Prompt(Session& session, Console& console) : session_(session), world_(session.world()), console_(console) {}

  void run() {
    if (console_.input_is_terminal())
      console_.write_stderr("\nType an event or an action, or step, show, help or quit.\n");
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
    // A line with `=` or `:` is not a command, because a variable or an agent may have a command's name: `step = 2`.
    const std::string command = line.find_first_of("=:") == npos ? detail::fold(line.substr(0, space)) : "";
    const std::string_view argument = trim(line.substr(space));

    if (command == "quit" || command == "exit") return false;
    if (command == "help" || command == "?") {
      console_.write_stderr(help);
    } else if (command == "step" || line.empty()) {
      step(argument);
    } else if (command == "show") {
      show(argument.empty() ? "all" : argument);
    } else {
      send(parse_input(line));
    }
    return true;
  }

  void step(std::string_view length) {
    if (const auto ticks = parse_ticks(detail::fold(length), world_.rate())) return session_.advance(*ticks);
    console_.error(fmt::format("step takes ticks or a time, such as 30, 2s or 250ms, not '{}'", length));
  }

  void show(std::string_view who) {
    const AgentId agent = world_.find(who);
    const std::vector<AgentId> agents = agent ? std::vector{agent} : world_.agents(who);
    if (agents.empty()) return console_.error(fmt::format("no agent or group is named '{}'; show lists them", who));
    session_.show(agents);
  }

  void send(const Input& input) {
    if (input.event.empty() && input.action.empty()) return console_.error("an event or an action must follow ':'");
    session_.input(input);
  }

  Session& session_;
  const World& world_;
  Console& console_;
  LineReader input_;
};

}  // namespace

void interact(Session& session, Console& console) { Prompt{session, console}.run(); }

}  // namespace stance::cli
