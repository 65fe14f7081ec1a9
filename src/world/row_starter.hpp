// Gives the agents of a row of the agents table their variables, and starts them. They must have their rows already.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

struct RowStarter {
  /// Does either step, or both, for one agent after another. Where nobody could tell, it does them in blocks.
  void run(bool gives_variables, bool starts) const;

  WorldRuntime& world;
  const AgentRow& row;
  const Code& code;  // of the row's cells
  AgentId first;

 private:
  bool can_use_block(Range indices) const;
};

}  // namespace stance::detail
