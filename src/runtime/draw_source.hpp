// Lets a test or a proof decide how chance turns out.
#pragma once

#include <cstdint>
#include <functional>

#include "stance/message.hpp"

namespace stance::detail {

/// What one draw is for.
struct DrawUse {
  /// The result of a draw. It depends only on the top 32 bits. As they rise, it never returns to an earlier result.
  std::function<double(std::uint64_t draw)> result;
  bool gives_float = false;
};

/// While an interpreter has one, its agents tick one at a time, with no routine.
class DrawSource {
 public:
  virtual ~DrawSource() = default;
  /// Returns the number to use in place of `draw`, which the agent has just taken from its own stream.
  virtual std::uint64_t replace(AgentId agent, std::uint64_t draw, const DrawUse& use) = 0;
};

}  // namespace stance::detail
