// The characters of West World as plain structs, the events that they send each other, and a chart for each.
#pragma once

#include <cstddef>
#include <stance/stance.hpp>
#include <string_view>

namespace westworld {

inline constexpr stance::Event home{"Home"};
inline constexpr stance::Event stew_ready{"StewReady"};

struct Miner {
  std::string_view spouse;
  std::string_view place = "shack";
  int gold = 0;    ///< In his pockets.
  int wealth = 0;  ///< In the bank.
  int thirst = 0;
  int fatigue = 0;
};

struct Cook {
  std::string_view spouse;
  bool cooking = false;   ///< Keeps a trip to the bathroom from starting a second stew.
  std::size_t chore = 0;  ///< Which of her chores she did last.
};

stance::Chart<Miner> miner_chart();
stance::Chart<Cook> cook_chart();

}  // namespace westworld
