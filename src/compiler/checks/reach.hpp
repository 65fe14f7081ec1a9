// Which states an agent may enter and which rows may fire, if any event may come and any `if` may hold.
#pragma once

#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

struct Reach {
  std::vector<bool> entered;      // by state
  std::vector<const Rule*> rows;  // in the program's order
  bool runs_cpp = false;          // which may go anywhere, so that every state counts as entered
};

Reach find_reach(const Program& program, const std::vector<bool>& beaten);

/// For each state, whether `done` may be raised for it if these states may be entered.
std::vector<bool> find_completable(const StateTree& tree, const std::vector<bool>& entered);

}  // namespace stance::detail::checks
