#include "world/group_table.hpp"

namespace stance::detail {

std::uint32_t GroupTable::number(std::uint64_t key) {
  if (const std::uint32_t known = find(key); known != missing) return known;
  Names& names = names_.edit();
  if (names.free_numbers.empty()) {
    names.free_numbers.push_back(append(names.keys, {}));
    groups_.emplace_back();
  }
  const std::uint32_t number = names.numbers[key] = names.free_numbers.back();
  names.free_numbers.pop_back();
  names.keys[number] = key;
  ++empty_count_;
  return number;
}

void GroupTable::add(std::uint32_t number, AgentId first, std::uint32_t count) {
  if (groups_[number].size() == 0 && count > 0) --empty_count_;
  groups_[number].add(first, count);
}

bool GroupTable::remove(std::uint32_t number, AgentId id) {
  if (!groups_[number].remove(id)) return false;
  if (groups_[number].size() == 0) ++empty_count_;
  return true;
}

void GroupTable::forget(std::uint32_t number) {
  Names& names = names_.edit();
  names.numbers.erase(key(number));
  names.keys[number].reset();
  names.free_numbers.push_back(number);
  --empty_count_;
}

}  // namespace stance::detail
