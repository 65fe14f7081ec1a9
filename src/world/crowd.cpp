#include "world/crowd.hpp"

#include <algorithm>

namespace stance::detail {

template <class T>
void Crowd::widen(CacheAlignedVector<T>& items, std::size_t slots, std::size_t capacity) const {
  CacheAlignedVector<T> wider(capacity * slots);
  if (program_->has_owner) {
    std::copy(items.begin(), items.end(), wider.begin());
  } else {
    for (std::size_t slot = 0; slot < slots; ++slot)
      std::copy_n(items.data() + slot * capacity_, size_, wider.data() + slot * capacity);
  }
  items = std::move(wider);
}

void Crowd::reserve(std::size_t rows) {
  if (rows <= capacity_) return;
  // Columns start an odd number of cache lines apart, so that they map to different sets of the cache.
  constexpr std::size_t line = cache_line / sizeof(Word);
  const std::size_t capacity = program_->has_owner ? rows : ((rows + line - 1) / line | 1U) * line;
  widen(ids_, 1, capacity);
  widen(words_, program_->schema.words, capacity);
  widen(wides_, program_->schema.wides, capacity);
  capacity_ = capacity;
}

std::size_t Crowd::bytes() const {
  std::size_t bytes = sizeof(Crowd) + bytes_of(constants_) + bytes_of(ids_) + bytes_of(words_) + bytes_of(wides_) +
                      bytes_of(owners_) + bytes_of(handles_) + bytes_of(lists_) + bytes_of(free_lists_) +
                      clocks_.bytes() + bytes_of(kept_);
  for (const KeptMessages& messages : kept_) bytes += bytes_of(messages);
  for (const std::vector<Word>& list : lists_) bytes += bytes_of(list);
  return bytes;
}

AnyOwner Crowd::owner(std::uint32_t row) const {
  if (!program_->has_owner) return {};
  return owners_[row] == nullptr && !handles_.empty() ? AnyOwner{nullptr, true, handles_[row]} : AnyOwner{owners_[row]};
}

void Crowd::set_owner(std::uint32_t row, const AnyOwner& owner) {
  owners_[row] = owner.address;
  if (!owner.is_handle && handles_.empty()) return;
  handles_.resize(owners_.size());
  handles_[row] = owner.handle;
}

std::uint32_t Crowd::add(AgentId id, const AnyOwner& owner, const AgentClock& clock) {
  if (size_ == capacity_) reserve(next_capacity());
  ids_[size_] = id;
  clocks_.add(clock, size_);
  if (program_->has_defer_rules || !kept_.empty()) kept_.emplace_back();
  if (program_->has_owner) {
    owners_.emplace_back();
    set_owner(size_, owner);
  }
  for (const SlotInfo& list : program_->schema.lists()) {
    if (free_lists_.empty()) free_lists_.push_back(append(lists_, {}));
    agent(size_, nullptr)[list.slot] = free_lists_.back();
    free_lists_.pop_back();
  }
  return size_++;
}

void Crowd::add_copies(std::uint32_t row, Range ids) {
  const Agent columns = origin();
  for (Slot slot = 0; slot < program_->schema.words; ++slot)
    std::fill_n(&columns[slot] + size_, ids.count, Word{(&columns[slot])[row]});
  for (Slot slot = 0; slot < program_->schema.wides; ++slot)
    std::fill_n(&columns.wide(slot) + size_, ids.count, Wide{(&columns.wide(slot))[row]});
  clocks_.add(AgentClock{*clocks_.of(row)}, size_, ids.count);
  if (!kept_.empty()) kept_.resize(size_ + ids.count);
  for (std::uint32_t id = ids.first; id < ids.end(); ++id) ids_[size_++] = {id};
}

bool Crowd::release_kept_if_empty() {
  if (std::all_of(kept_.begin(), kept_.end(), [](const KeptMessages& messages) { return messages.empty(); }))
    kept_.clear();
  return kept_.empty();
}

AgentId Crowd::remove(std::uint32_t row) {
  const Agent gap = agent(row, nullptr);
  const Agent last = agent(--size_, nullptr);
  for (const SlotInfo& list : program_->schema.lists()) {
    gap.list(list.slot).clear();
    free_lists_.push_back(gap[list.slot]);
  }
  for (Slot slot = 0; slot < program_->schema.words; ++slot) {
    gap[slot] = last[slot];
    last[slot] = 0;
  }
  for (Slot slot = 0; slot < program_->schema.wides; ++slot) {
    gap.wide(slot) = last.wide(slot);
    last.wide(slot) = 0;
  }
  ids_[row] = last.id;
  clocks_.remove(row);
  if (!kept_.empty()) {
    kept_[row].swap(kept_.back());
    kept_.pop_back();
  }
  if (program_->has_owner) {
    set_owner(row, owner(size_));
    owners_.pop_back();
    if (!handles_.empty()) handles_.pop_back();
  }
  return last.id;
}

}  // namespace stance::detail
