#include "testing/proof/draw_enumerator.hpp"

#include <algorithm>

namespace stance::detail {
namespace {

constexpr std::uint64_t highest_draw = 0xFFFFFFFF;

}  // namespace

bool DrawEnumerator::advance() {
  made_ = 0;
  while (!draws_.empty() && draws_.back().next > highest_draw) draws_.pop_back();
  if (!draws_.empty()) draws_.back() = {draws_.back().next};
  return !draws_.empty();
}

std::uint64_t DrawEnumerator::replace(AgentId agent, std::uint64_t /*draw*/, const DrawUse& use) {
  if (made_ == draws_.size()) draws_.emplace_back();
  Draw& draw = draws_[made_++];
  if (draw.next == 0) find_next(draw, use);
  if (notes_names_) draw.agent = host_.name_of(agent);
  return draw.first << 32U;
}

void DrawEnumerator::find_next(Draw& draw, const DrawUse& use) {
  const auto result_of = [&](std::uint64_t top) { return use.result(top << 32U); };
  const double result = result_of(draw.first);
  const double highest = result_of(highest_draw);
  draw.last = result == highest ? highest_draw : draw.first;
  for (std::uint64_t different = highest_draw; draw.last + 1 < different;) {
    const std::uint64_t middle = (draw.last + different) / 2;
    (result_of(middle) == result ? draw.last : different) = middle;
  }
  draw.next = draw.last + 1;

  if (!use.gives_float && highest - result_of(0) < most_results) return;
  ++(use.gives_float ? sampled_floats : sampled_ints);
  // Of so many results it tries five: the one at the start of each quarter of the draws, and the highest.
  constexpr std::uint64_t quarter = (highest_draw + 1) / 4;
  if (draw.next <= highest_draw) draw.next = std::min((draw.last / quarter + 1) * quarter, highest_draw);
}

}  // namespace stance::detail
