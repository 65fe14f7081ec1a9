// Random worlds that use the whole language, for property and differential tests.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/play.hpp"

namespace stance::test {

struct RandomState {
  enum class Kind { plain, parallel, final };

  std::string path;
  Kind kind = Kind::plain;
  std::vector<std::string> children{};  ///< Their paths.
};

/// One chart, run by the agent `chief` and the group `crowd`, and a script of inputs for the first 40 ticks.
struct RandomWorld {
  BarSheets sheets;
  std::vector<RandomState> states;  ///< In chart order. The first is the global state, with an empty path.
};

/// Leaving a feature out of a whole chart lets the engine take its fast paths.
struct Style {
  bool plain = false;   ///< No `back`, `resume` or weights, and few exit rows.
  bool calm = false;    ///< Few rows are tried on every tick, so that most agents only wait.
  bool social = false;  ///< Agents look at each other, send fields, read a shared variable, spawn and remove.
  bool shares = false;  ///< They also set that variable, so they tick one at a time.
  bool reuses = false;  ///< The chart has a base, parts, formulas and `best`. Their sheets follow the script.
  bool defers = false;  ///< Some rows defer.
  bool timed = false;   ///< Agents freeze themselves, and set their time scale.
  bool quiet = false;   ///< Most actions only set variables, and many rows are tried on every tick.
};

/// The same on every platform for one seed. It always loads, its agents always settle and its mail stays bounded.
/// Its timers suit a rate of about 10.
RandomWorld random_world(std::uint32_t seed, int crowd = 3, Style style = {});

/// How many random worlds a test tries. STANCE_SEEDS=1000 in the environment makes a longer search of it.
std::uint32_t seeds_to_try(std::uint32_t usual);

}  // namespace stance::test
