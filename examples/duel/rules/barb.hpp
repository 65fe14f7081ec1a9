// A barb, which is one of the boss's projectiles. Its states are in sheets/barb.md.
#pragma once

#include "rules/arena.hpp"
#include "stance/draft.hpp"
#include "stance/machine.hpp"

namespace duel {

class Fight;

struct Barb {
  static constexpr Vec2 size{20, 20};

  enum class Look { bobbing, shaking, flying, broken };

  static stance::Result<stance::Chart<Barb>> chart(const stance::Draft& sheets);

  void step();

  Vec2 position{};  ///< The position of its centre, including the bobbing and the shaking.
  Vec2 previous_position{};
  Vec2 velocity{};
  Look look = Look::bobbing;  ///< A broken barb stays visible for a moment.
  float age = 0;              ///< Seconds since it appeared.
  float look_age = 0;         ///< Seconds since its look changed.
  bool harmful = false;
  stance::Machine<Barb> machine{};
  std::string name{};  ///< For traces and for the studio.
  Fight* fight = nullptr;
};

}  // namespace duel
