// Holds the player's controls under --autoplay. Its states are in sheets/autoplay.md.
#pragma once

#include "rules/arena.hpp"
#include "stance/draft.hpp"
#include "stance/machine.hpp"

namespace duel {

class Fight;

struct Pilot {
  static stance::Result<stance::Chart<Pilot>> chart(const stance::Draft& sheets);

  /// Looks at the fight, and says what to hold during this step.
  Controls step();

  Controls controls{};
  stance::Machine<Pilot> machine{};
  const Fight* fight = nullptr;
};

}  // namespace duel
