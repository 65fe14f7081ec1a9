// No run may contradict a warning. This is tested on seeded random charts, in which each rule says its row number.
#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "compiler/checks/support.hpp"
#include "support/random_world.hpp"

namespace stance::test {

// The base of classes that write random rules for the states of a random world, so that every mistake is common.
class ChartGenerator {
 public:
  explicit ChartGenerator(std::uint32_t seed) : random_(seed), states_(random_world(seed).states) {}

 protected:
  using Kind = RandomState::Kind;

  static std::string id_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }
  static std::string next_line(const std::string& text, int first) {
    return std::to_string(first + std::count(text.begin(), text.end(), '\n'));
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string pick(const std::vector<std::string>& forms) { return forms[below(forms.size())]; }
  const RandomState& pick_state() { return states_[1 + below(states_.size() - 1)]; }
  const std::vector<RandomState>& states() const { return states_; }

 private:
  std::mt19937 random_;
  std::vector<RandomState> states_;
};

struct Observation {
  std::set<std::string> entered;
  std::set<std::string> said;
  std::set<std::string> left;  // innermost states in which the first agent settled, and which it later left
  Status status = Status::running;
};

inline Observation observe_run(const Draft& draft, std::uint32_t seed, const std::vector<std::string_view>& events,
                               std::string_view action) {
  Observation seen;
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

// How often each kind of warning was given, and so was tested.
using WarningCounts = std::map<std::string, int>;

inline void expect_consistent(const Observation& seen, const Result<>& result, WarningCounts& counts) {
  ASSERT_TRUE(result) << to_string(result.diagnostics());
  for (const Diagnostic& warning : result.diagnostics()) {
    SCOPED_TRACE(to_string(warning));
    const std::string& message = warning.message;
    const auto says = [&](const std::string& kind) {
      return message.find(kind) != std::string::npos && ++counts[kind] > 0;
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

template <class Generator>
WarningCounts check_random_charts(const std::vector<std::string_view>& events) {
  WarningCounts counts;
  for (std::uint32_t seed = 0; seed < 400 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Draft draft = Generator{seed}.write();
    expect_consistent(observe_run(draft, seed, events, "n = (n + 1) % 3"), check(draft), counts);
  }
  return counts;
}

}  // namespace stance::test
