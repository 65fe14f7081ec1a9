// The routines of a chart that has no owner. `stance compile` writes them as C++, and a chart finds that C++ by them.
#pragma once

#include <optional>
#include <vector>

#include "ir/routine.hpp"

namespace stance::detail {

struct CrowdRoutines {
  struct Leaf {
    std::optional<Routine> without_moves;
    std::optional<Routine> row;
  };

  explicit CrowdRoutines(const Program& program);
  std::uint64_t fingerprint() const;

  std::vector<Range> uniforms;  // see RoutineOptions
  std::optional<Routine> any_state;
  std::vector<Leaf> leaves;  // by state. Only the innermost states of the busiest lane have routines.
  bool is_complete = true;   // It is false if the chart is so large that some of those have none.
};

/// An estimate of how many passes over a block a rule takes.
std::size_t passes_of(const Rule& rule);
/// The lane whose states have the most to do on a tick.
Slot busiest_lane(const Program& program);

}  // namespace stance::detail
