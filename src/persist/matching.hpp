// Which states, timers and variables of an older chart live on in a newer one.
#pragma once

#include <cstdint>
#include <vector>

#include "persist/chart_schema.hpp"

namespace stance::detail {

struct Matching {
  struct State {
    StateIndex same = missing;            // by path
    StateIndex nearest = 0;               // itself, or its nearest surviving ancestor
    std::vector<std::uint32_t> timers{};  // for each timer of the new state: which it was, or `missing`
  };

  struct Variable {
    Slot source = missing;        // by name and type
    std::vector<Word> options{};  // the new number of each old option, or `missing`
  };

  Matching(const ChartSchema& from, const ChartSchema& to);

  /// Whether the two have no state and no variable in common, and so are different charts rather than versions of one.
  bool is_unrelated() const;

  std::vector<State> states;        // of the older
  std::vector<Variable> variables;  // of the newer
};

}  // namespace stance::detail
