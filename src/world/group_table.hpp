// A world's groups, each with a number. A group is known only by the hash of its name.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "base/range.hpp"
#include "base/stable_vector.hpp"
#include "world/group.hpp"

namespace stance::detail {

class GroupTable {
 public:
  /// The number of the group of all agents.
  static constexpr std::uint32_t all = 0;

  GroupTable() { number(hash_name("all")); }

  /// The number of a group. The group is made if there is none with this key.
  std::uint32_t number(std::uint64_t key);
  /// The number of a group, or `missing` if there is none with this key.
  std::uint32_t find(std::uint64_t key) const {
    const auto found = names_->numbers.find(key);
    return found == names_->numbers.end() ? missing : found->second;
  }

  const Group& operator[](std::uint32_t number) const { return groups_[number]; }
  std::uint64_t key(std::uint32_t number) const { return *names_->keys[number]; }
  /// All numbers are below this.
  std::uint32_t end() const { return size_of(names_->keys); }
  std::size_t count() const { return names_->numbers.size(); }
  std::size_t empty_count() const { return empty_count_; }
  std::size_t bytes() const { return groups_.size() * sizeof(Group); }

  /// Visits the number of each group, in ascending order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t number = 0; number < end(); ++number) {
      if (names_->keys[number]) visit(number);
    }
  }

  /// None of the agents may be a member already.
  void add(std::uint32_t number, AgentId first, std::uint32_t count);
  /// Returns false if the agent is not a member.
  bool remove(std::uint32_t number, AgentId id);
  /// Forgets an empty group. A new group may then get its number.
  void forget(std::uint32_t number);

 private:
  struct Names {
    std::vector<std::optional<std::uint64_t>> keys;  // by number
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::vector<std::uint32_t> free_numbers;
  };

  StableVector<Group> groups_;
  CopyOnWrite<Names> names_;
  std::size_t empty_count_ = 0;
};

}  // namespace stance::detail
