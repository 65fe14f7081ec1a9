// How long a state can last, where its rows say so.
#pragma once

#include <array>
#include <optional>

#include "ir/program.hpp"

namespace stance::detail::checks {

/// Seconds and ticks cannot be compared, since the rate is not known.
struct Wait {
  bool in_ticks = false;
  double amount = 0;
};

/// Nothing unless the row is a timer of a fixed length.
std::optional<Wait> fixed_wait(const Program& program, const Rule& row);

/// Of some rows that go first whenever they are due, those that are due soonest.
class Deadlines {
 public:
  /// Takes a `tick`, timer or always row that is chosen when it is due.
  void add(const Program& program, const Rule& row);

  /// A row that is due whenever `row` is; null if there is none.
  const Rule* no_later_than(const Program& program, const Rule& row) const;
  /// A row that is due before `row` ever is; null if there is none.
  const Rule* sooner_than(const Program& program, const Rule& row) const;

 private:
  struct Timer {
    const Rule* row = nullptr;
    double amount = 0;
  };

  const Rule* at_once_ = nullptr;
  std::array<Timer, 2> timers_{};  // in seconds, and in ticks
};

/// Adds the rows that are certain to end the state.
void add_ends_of(const Program& program, StateIndex state, Deadlines& deadlines);

}  // namespace stance::detail::checks
