// The options from the command line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "stance/tracer.hpp"

namespace duel {

struct Options {
  std::uint64_t seed = 0;
  bool autoplay = false;
  bool hard = false;  ///< Fight the harder boss.
  bool headless = false;
  bool debug = false;                    ///< Show boxes and states from the start, as F1 does, and serve the studio.
  std::optional<std::int64_t> frames{};  ///< Stop after this many steps.
  std::filesystem::path screenshot{};    ///< If empty, no screenshot is saved.
  std::filesystem::path sheets{};
  std::optional<stance::Tracer> tracer{};
};

}  // namespace duel
