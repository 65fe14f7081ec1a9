// A test that Stance writes: what was typed at the prompt, or the way to a state that a proof has found.
#pragma once

#include <string>
#include <vector>

#include "import/draft.hpp"
#include "stance/world.hpp"

namespace stance::detail {

struct TestSheet {
  struct Row {
    std::string at{};
    std::string agent{};
    std::string event{};
    std::string value{};
    std::string action{};
    std::string draws{};
    std::string expect{};
  };

  /// Adds the rate, the constants that have been given other values, and the world's own inputs, which a test replaces.
  void start_as(const WorldDraft& world, double rate);
  /// Does the same for a run that has been played, and adds its seed and its draws.
  void start_as(const WorldDraft& world, const World& played);
  std::string csv() const;

  std::string comment{};
  std::vector<Constant> constants{};
  std::vector<Row> rows{};
};

/// Returns agents and conditions that hold for them now: for the world as a whole, and for each of its first agents.
std::vector<std::pair<std::string, std::string>> describe_present(const World& world);

}  // namespace stance::detail
