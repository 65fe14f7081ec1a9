#include "world/batching/gathered_rows.hpp"

#include <algorithm>

namespace stance::detail {

Block::Clocks clocks_of(Crowd& crowd) {
  if (crowd.clocks().is_shared()) return Block::Clocks::shared;
  return crowd.clocks().agree() ? Block::Clocks::agreeing : Block::Clocks::differing;
}

Block GatheredRows::gather(Crowd& crowd, std::span<const std::uint32_t> rows, const Footprint& slots,
                           std::span<const AgentId> ids) {
  origin_ = crowd.origin();
  rows_ = rows;
  const Schema& schema = origin_.program->schema;
  if (words_.size() < schema.words) words_.resize(schema.words);
  if (wides_.size() < schema.wides * block_rows) wides_.resize(schema.wides * block_rows);
  block_ = {{{origin_.program, words_[0].words.data(), block_rows, origin_.lists}, origin_.constants, wides_.data()},
            ids_.data(),
            round_up_to_strips(rows.size()),
            clocks_of(crowd)};
  const auto copy = [rows](const auto* from, auto* to) {
    for (const std::size_t row : rows) *to++ = from[row];
  };
  for (const Slot slot : slots.words) copy(&origin_[slot], block_.column(slot));
  for (const Slot slot : slots.wides) copy(&origin_.wide(slot), block_.wide_column(slot));
  ids.empty() ? copy(crowd.ids().data(), ids_.data()) : void(std::copy(ids.begin(), ids.end(), ids_.begin()));
  block_.first.clock = origin_.clock;
  if (block_.clocks != Block::Clocks::shared) {
    clocks_.resize(block_rows);
    copy(origin_.clock, block_.first.clock = clocks_.data());
  }
  if (origin_.kept != nullptr) {
    kept_.resize(block_rows);
    block_.first.kept = kept_.data();
    swap_kept();
  }
  return block_;
}

void GatheredRows::scatter(const Footprint& slots) {
  const auto copy = [rows = rows_](const auto* from, auto* to) {
    for_each_index(rows, [&](std::size_t row) { to[row] = *from++; });
  };
  for (const Slot slot : slots.words) copy(block_.column(slot), &origin_[slot]);
  for (const Slot slot : slots.wides) copy(block_.wide_column(slot), &origin_.wide(slot));
  if (block_.clocks != Block::Clocks::shared) copy(clocks_.data(), origin_.clock);
}

void GatheredRows::swap_kept() {
  for (std::size_t index = 0; origin_.kept != nullptr && index < rows_.size(); ++index)
    kept_[index].swap(origin_.kept[rows_[index]]);
}

}  // namespace stance::detail
