// No run may contradict a warning. Tried on seeded random charts, in which each row says its own number when it fires.
#include <map>
#include <random>
#include <set>

#include "check/support.hpp"
#include "scxml/support.hpp"
#include "support/random_world.hpp"

namespace stance::test {
namespace {

// Writes careless rows for the states of a random world, so that every kind of mistake is common.
class CarelessAuthor {
 public:
  explicit CarelessAuthor(std::uint32_t seed) : random_(seed), states_(random_world(seed).states) {}

  Draft sheet() {
    std::string rows;
    for (const RandomState& state : states_) {
      const bool is_parallel = state.kind == Kind::parallel;
      const std::string kind = is_parallel ? "parallel" : state.kind == Kind::final ? "final" : "";
      rows += (state.path.empty() ? "*" : state.path) + " | | | | | " + kind + "\n";
      for (std::size_t count = finishes(state) ? 0 : below(4); count > 0; --count) {
        const std::string on = pick({"A", "A", "B", "A.x", "A+B", "A, B", "any", "done", "done", "tick",
                                     "after 2 ticks", "after 3 ticks", "every 2 ticks", "for 2 ticks", "", ""});
        const std::string test = pick({"", on.empty() ? "n == 1" : "", "n == 1", "n > 0"});
        const std::string action = pick({"", "", "; n = (n + 1) % 3"});
        const std::string to = target();
        const std::string other = pick({"", "", "", "", ", stay: n", ", " + any_state()});
        rows += "| " + on + " | " + test + " | say \"" + next_line(rows, 2) + "\"" + action + " | " + to + other + "\n";
      }
    }
    return read(hero(rows + "\nvariable | start\nn")).value();
  }

  Draft statechart() {
    std::string text = "<datamodel><data id='n' expr='0'/></datamodel>\n";
    for (const std::string& child : states_[0].children) write_state(child, text);
    return read_statechart(text).value();
  }

 private:
  using Kind = RandomState::Kind;

  static bool finishes(const RandomState& state) {
    return state.kind == Kind::final && state.path == id_of(state.path);
  }
  static std::string id_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }
  static std::string next_line(const std::string& text, int first) {
    return std::to_string(first + std::count(text.begin(), text.end(), '\n'));
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string pick(const std::vector<std::string>& forms) { return forms[below(forms.size())]; }
  const RandomState& pick_state() { return states_[1 + below(states_.size() - 1)]; }
  std::string any_state() { return id_of(pick_state().path); }

  std::string target() {
    const std::string state = any_state();
    return pick({state, state, state, state, "resume " + state, "resume shallow " + state, "back", "back", "stay"});
  }

  void write_state(const std::string& path, std::string& text) {
    const RandomState& state =
        *std::find_if(states_.begin(), states_.end(), [&](const auto& one) { return one.path == path; });
    const std::string tag = state.kind == Kind::parallel ? "parallel" : state.kind == Kind::final ? "final" : "state";
    text += "<" + tag + " id='" + id_of(path) + "'";
    if (tag == "state" && !state.children.empty() && below(2) == 0) text += " initial='" + inside(state) + "'";
    text += ">\n";
    if (!state.children.empty()) {
      text += "<history id='h" + id_of(path) + "' type='" + pick({"deep", "shallow"}) + "'>";
      text += "<transition target='" + inside(state) + "'/></history>\n";
    }
    for (std::size_t count = tag == "final" ? 0 : below(3); count > 0; --count) {
      const RandomState& goal = pick_state();
      const std::string event = pick({"A", "A", "B", "A.x", "*", "done.state." + id_of(path), ""});
      text += "<transition" + (event.empty() ? "" : " event='" + event + "'");
      text += pick({"", "", " cond='n == 1'"});
      text += pick({"", " type='internal'"});
      text += " target='" + std::string{!goal.children.empty() && below(2) == 0 ? "h" : ""} + id_of(goal.path) + "'>";
      text += "<log expr='" + next_line(text, 1) + "'/></transition>\n";
    }
    for (const std::string& child : state.children) write_state(child, text);
    text += "</" + tag + ">\n";
  }

  std::string inside(const RandomState& parent) {
    std::vector<std::string> ids;
    for (const RandomState& state : states_) {
      if (state.path.starts_with(parent.path + "/")) ids.push_back(id_of(state.path));
    }
    return pick(ids);
  }

  std::mt19937 random_;
  std::vector<RandomState> states_;
};

struct Sighting {
  std::set<std::string> entered;
  std::set<std::string> said;
  std::set<std::string> left;  // innermost states that the first agent rested in, and was later out of
  Status status = Status::running;
};

Sighting watch(const Draft& draft, std::uint32_t seed, const std::vector<std::string_view>& events,
               std::string_view action) {
  Sighting seen;
  AgentId first;
  World world{{.rate = 10, .seed = seed, .report = [](const Diagnostic& /*stopped*/) {}}};
  world.observe([&](const Record& record) {
    if (!first) first = record.agent;
    if (record.type == Record::Type::enter) seen.entered.emplace(record.state);
    if (record.type == Record::Type::say) seen.said.emplace(record.text);
  });
  world.load(draft).value();
  std::mt19937 random{seed};
  std::set<std::string> rested;
  for (int turn = 0; turn < 40 && world.status(first) == Status::running; ++turn) {
    for (const std::string& state : seen.entered) {
      if (world.in(first, state)) {
        rested.insert(state);
      } else if (rested.contains(state)) {
        seen.left.insert(state);
      }
    }
    const std::size_t move = random() % (events.size() + 2);
    if (move == events.size()) {
      world.step();
    } else {
      world.input(move < events.size() ? Input{.event = events[move]} : Input{.action = action}).value();
    }
  }
  seen.status = world.status(first);
  return seen;
}

// How often each kind of warning was put to the test.
using Trials = std::map<std::string, int>;

void hold_to(const Sighting& seen, const Result<>& result, Trials& trials) {
  ASSERT_TRUE(result) << to_string(result.diagnostics());
  for (const Diagnostic& warning : result.diagnostics()) {
    SCOPED_TRACE(to_string(warning));
    const std::string& message = warning.message;
    const auto says = [&](const std::string& kind) {
      return message.find(kind) != std::string::npos && ++trials[kind] > 0;
    };
    const std::size_t quote = message.find('\'') + 1;
    const std::string state = message.substr(quote, message.find('\'', quote) - quote);
    const bool fired = seen.said.contains(warning.cell.substr(warning.cell.find_first_of("0123456789")));
    const bool is_all_of_cell = warning.length == warning.text.size();
    EXPECT_FALSE(says("cannot be reached") && seen.entered.contains(state));
    EXPECT_FALSE(says("no way out") && seen.left.contains(state));
    EXPECT_FALSE(says("never fires") && fired);
    EXPECT_FALSE(is_all_of_cell && (says("never comes") || says("anywhere to go")) && fired);
    EXPECT_FALSE(fired && says("loops") && seen.status != Status::stopped);
  }
}

Trials try_careless(Draft (CarelessAuthor::*write)(), const std::vector<std::string_view>& events) {
  Trials trials;
  for (std::uint32_t seed = 0; seed < 400 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    CarelessAuthor author{seed};
    const Draft draft = (author.*write)();
    hold_to(watch(draft, seed, events, "n = (n + 1) % 3"), check(draft), trials);
  }
  return trials;
}

TEST(Soundness, no_run_of_a_careless_sheet_contradicts_a_warning) {
  Trials trials = try_careless(&CarelessAuthor::sheet, {"A", "B", "A.x", "A+B", "C"});
  for (const char* kind :
       {"cannot be reached", "no way out", "never fires", "never comes", "anywhere to go", "loops"}) {
    EXPECT_GE(trials[kind], 5) << kind;
  }
}

TEST(Soundness, no_run_of_a_careless_statechart_contradicts_a_warning) {
  Trials trials = try_careless(&CarelessAuthor::statechart, {"A", "B", "A.x", "C"});
  for (const char* kind : {"cannot be reached", "no way out", "never fires", "never comes", "loops"}) {
    EXPECT_GE(trials[kind], 5) << kind;
  }
}

TEST(Soundness, worlds_that_always_settle_have_no_loop_and_enter_no_unreachable_state) {
  Trials trials;
  for (std::uint32_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Draft draft = read(random_world(seed).sheets).value();
    EXPECT_EQ(cells_of(check(draft), "loops"), "");
    hold_to(watch(draft, seed, {"Ping", "Pong", "Alarm"}, "hits += 1"), check(draft), trials);
  }
  EXPECT_GE(trials["cannot be reached"], 5);
}

}  // namespace
}  // namespace stance::test
