#include "world/crowd_clocks.hpp"

namespace stance::detail {

void CrowdClocks::add(const AgentClock& clock, std::size_t rows, std::size_t count) {
  if (rows == 0) shared_ = clock;
  if (is_shared() && clock == shared_ && !never_shares_) return;
  separate(rows);
  own_.resize(rows + count, clock);
  agree_ = false;  // The next tick finds out.
}

void CrowdClocks::remove(std::size_t row) {
  if (is_shared()) return;
  own_[row] = own_.back();
  own_.pop_back();
  agree_ = agree_ || is_shared();
}

void CrowdClocks::advance_each(const Clock& world) {
  // Neighbours mostly have equal clocks, so the result for one serves the next.
  AgentClock before = own_[0];
  AgentClock after = before;
  after.advance(world, 1, world.dt);
  shared_ = after;
  bool are_equal = agree_ = true;
  for (AgentClock& clock : own_) {
    if (clock != before) {
      after = before = clock;
      after.advance(world, 1, world.dt);
      are_equal = are_equal && after == shared_;
      agree_ = agree_ && after.now == shared_.now && after.dt == shared_.dt && after.misses_tick == shared_.misses_tick;
    }
    clock = after;
  }
  if (are_equal && !never_shares_) own_.clear();
}

}  // namespace stance::detail
