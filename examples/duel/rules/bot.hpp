// The bot that controls the player under --autoplay. Its states are in sheets/autoplay.md.
#pragma once

#include "rules/arena.hpp"
#include "stance/draft.hpp"
#include "stance/machine.hpp"

namespace duel {

class Fight;

struct Bot {
  static stance::Result<stance::Chart<Bot>> chart(const stance::Draft& sheets);

  /// Looks at the fight, and returns the buttons to hold during this step.
  Controls step();

  Controls controls{};
  stance::Machine<Bot> machine{};
  const Fight* fight = nullptr;
};

}  // namespace duel
