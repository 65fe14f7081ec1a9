// Names the loop that keeps an agent from settling.
#pragma once

#include <string>
#include <vector>

#include "import/draft.hpp"
#include "stance/result.hpp"

namespace stance::detail {

class Cycle {
 public:
  /// How many of the last rounds are worth noting.
  static constexpr int rounds = 48;

  /// A round left this state by an always row, or handled this event.
  void note(std::string what, const Place* origin);
  Diagnostic explain(const std::string& agent) const;

 private:
  std::vector<std::string> steps_;
  const Place* origin_ = nullptr;
};

}  // namespace stance::detail
