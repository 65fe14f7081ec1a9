// Who is in a world: where each agent is stored, what it is called, and which groups there are.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "chart/code.hpp"
#include "stance/record.hpp"
#include "world/group.hpp"
#include "world/memory.hpp"

namespace stance::detail {

struct Address {
  std::uint32_t row = missing;  // while it waits to be spawned
  std::uint16_t crowd = 0;
  Status status = Status::absent;
  bool in_use = false;
};

class Roster {
 public:
  /// The group of all agents.
  static constexpr std::uint32_t everyone = 0;

  Roster() { group_number("all"); }

  std::uint32_t last_id() const { return last_id_; }
  /// How many ids have not been given out yet.
  std::uint32_t ids_left() const { return missing - 1 - last_id_; }
  /// Gives out consecutive ids, and returns the first.
  AgentId enrol(std::uint32_t count);
  /// Takes an agent out of its groups, frees its name and forgets it.
  void strike(AgentId id);

  /// Null for an id that is not in the world. It stays put while the agent lives.
  Address* address(AgentId id) const {
    const std::size_t page = id.number / page_size;
    if (!id || id.number > last_id_ || pages_[page] == nullptr) return nullptr;
    Address& found = pages_[page]->addresses[id.number % page_size];
    return found.in_use ? &found : nullptr;
  }

  /// For an agent that is in the world. It only writes, so it does not wait for the memory.
  void move(AgentId id, std::uint32_t row) const {
    pages_[id.number / page_size]->addresses[id.number % page_size].row = row;
  }

  void prefetch_address(AgentId id) const {
    const std::size_t page = id.number / page_size;
    if (page < pages_.size() && pages_[page] != nullptr) prefetch(&pages_[page]->addresses[id.number % page_size]);
  }

  /// By an agent, or a group that has members.
  bool is_taken(std::string_view name) const;
  void name_agent(AgentId id, std::string_view name);
  /// Names them `name#1`, `name#2` and so on, and makes them the group `name`.
  void name_group(AgentId first, std::uint32_t count, std::string_view name);
  void append_name(AgentId id, std::string& text) const;
  AgentId find(std::uint64_t key) const;
  AgentId find(std::string_view name) const;

  /// Makes the group if there is none of this name.
  std::uint32_t group_number(std::string_view name);
  /// `missing` if there is none of this name.
  std::uint32_t find_group(std::string_view name) const;
  Group& group(std::uint32_t number) { return groups_[number]; }
  const Group& group(std::uint32_t number) const { return groups_[number]; }
  std::uint32_t group_number(std::uint64_t key);

  /// Of agents and of groups, for suggestions.
  std::vector<std::string_view> names() const;

 private:
  static constexpr std::uint32_t page_size = 512;

  struct Naming {
    std::string name;
    std::uint32_t count;
    bool numbered;
  };

  struct Page {
    std::array<Address, page_size> addresses{};
    std::uint32_t struck = 0;
  };

  std::vector<std::unique_ptr<Page>> pages_;  // one is freed when all of its ids have come and gone
  std::uint32_t last_id_ = 0;
  std::map<std::uint32_t, Naming> namings_;                      // by first id
  std::unordered_map<std::uint64_t, std::uint32_t> single_ids_;  // by the name's hash
  std::unordered_map<std::uint64_t, std::uint32_t> first_ids_;   // of numbered ones
  std::deque<Group> groups_;
  std::unordered_map<std::uint64_t, std::uint32_t> group_numbers_;
};

}  // namespace stance::detail
