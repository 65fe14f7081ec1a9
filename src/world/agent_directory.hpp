// The directory of a world's agents: where each is stored, what it is called, and which groups it is in.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "ir/code.hpp"
#include "stance/record.hpp"
#include "world/group_table.hpp"
#include "world/remote_agents.hpp"

namespace stance::detail {

struct AgentLocation {
  std::uint32_t row = missing;  // `missing` while the agent waits to be spawned
  std::uint16_t crowd = 0;
  Status status = Status::absent;
  bool in_use = false;
};

/// Splits a name such as "wolf#3" or "wolf#3@east" into "wolf" and 3. Any other name is kept whole, with the number 1.
std::pair<std::string_view, std::uint32_t> split_agent_name(std::string_view name);

class AgentDirectory {
 public:
  /// The name of one agent, or of `count` agents that are numbered as `name#1`, `name#2` and so on.
  struct Naming {
    std::string name;
    std::uint32_t count;
    bool numbered;
  };
  using Namings = std::map<std::uint32_t, Naming>;  // by first id

  /// The newcomers of a row of the agents table continue its numbers.
  struct Series {
    std::string name;
    std::uint32_t last_index = 0;
  };

  /// What the directory keeps for worlds whose sheets spawn and remove.
  struct SpawnHistory {
    std::vector<Series> series;
    /// In an expression, a name still means its agent after a sheet has removed it. These are its key and id.
    std::map<std::uint64_t, std::uint32_t> removed_names;
    bool has_removals = false;  // A sheet has removed an agent. From then on, any removed agent is called by its id.

    bool empty() const { return series.empty() && !has_removals; }
  };
  SpawnHistory spawn_history;

  AgentDirectory() = default;
  AgentDirectory(const AgentDirectory& other) { *this = other; }
  AgentDirectory& operator=(const AgentDirectory& other);
  ~AgentDirectory() = default;

  /// The memory that a copy takes.
  std::size_t bytes() const;

  std::uint32_t last_id() const { return last_id_; }
  /// How many ids have not been given out yet.
  std::uint32_t ids_left() const { return missing - 1 - last_id_; }
  /// Gives out consecutive ids, and returns the first.
  AgentId add(std::uint32_t count);
  /// Uses up ids, as if their agents had been spawned and removed.
  void skip(std::uint32_t count);
  /// Takes an agent out of its groups, frees its name and forgets it.
  void erase(AgentId id);

  /// Null for an id that is not in the world. A location keeps its address for as long as its agent lives.
  AgentLocation* locate(AgentId id) const {
    const std::size_t page = id.number / page_size;
    if (!id || id.number > last_id_ || pages_[page] == nullptr) return nullptr;
    AgentLocation& found = pages_[page]->locations[id.number % page_size];
    return found.in_use ? &found : nullptr;
  }

  /// Sets the row of an agent that is in the world. It reads no location, so a cache miss does not stall it.
  void move(AgentId id, std::uint32_t row) const {
    pages_[id.number / page_size]->locations[id.number % page_size].row = row;
  }

  void prefetch_location(AgentId id) const {
    const std::size_t page = id.number / page_size;
    if (page < pages_.size() && pages_[page] != nullptr) prefetch(&pages_[page]->locations[id.number % page_size]);
  }

  /// Whether an agent has this name, or a group that has members.
  bool is_taken(std::string_view name) const;
  void name(AgentId first, const Naming& naming);
  void name_agent(AgentId id, std::string_view name) { this->name(id, {std::string{name}, 1, false}); }
  /// Names the agents `name#1`, `name#2` and so on, and adds them to the group `name`.
  void name_group(AgentId first, std::uint32_t count, std::string_view name);
  void append_name(AgentId id, std::string& text) const;
  AgentId find(std::uint64_t key) const;
  AgentId find(std::string_view name) const;
  /// It also finds an agent that has no name, by its id, as in "#7".
  AgentId find_as_printed(std::string_view name) const;
  /// The ids of the agents that were last numbered with this name.
  Range find_numbered(std::string_view name) const;
  const Namings& namings() const { return names_->namings; }
  /// Null if the agent has no name.
  const Namings::value_type* naming_of(AgentId id) const;

  /// The number of the series of a row. It is made if there is none.
  std::uint32_t series_of(std::string_view row);
  void name_newcomer(AgentId id, Newcomer newcomer);
  Newcomer newcomer(AgentId id) const {
    const Page* page = locate(id) == nullptr ? nullptr : pages_[id.number / page_size].get();
    return page == nullptr || page->newcomers.empty() ? Newcomer{} : page->newcomers[id.number % page_size];
  }

  /// The name of an agent without its number, and that number. The name is empty if the agent has none.
  std::pair<std::string_view, std::uint32_t> row_and_index(AgentId id) const;

  /// Call it before an agent is erased because a sheet asked for that.
  void note_removal_by_sheet(AgentId id);
  /// What a name in an expression means.
  AgentId find_in_expression(std::uint64_t key) const;

  // These are for worlds that exchange agents, and are in remote_agents.cpp.
  std::string_view zone() const { return names_->zone; }
  void set_zone(std::string_view zone);
  const RemoteAgents& remotes() const { return *remotes_; }
  RemoteAgents& edit_remotes() { return remotes_.edit(); }
  bool has_zone_or_remotes() const { return !zone().empty() || !remotes_->entries().empty(); }
  /// The name by which other worlds know an agent. It is empty for a removed agent, and for one that has no name in a
  /// world that has no zone.
  std::string global_name(AgentId id) const;
  /// Whether this is a name of the world's own zone that it may still give to a new agent.
  bool could_give_name(std::string_view name) const;
  /// The present or remote agent of this name. Any other name gets a remote agent, unless its agent was removed here.
  AgentId find_anywhere(std::string_view name);
  /// Gives an agent that comes from another world its name, and the id that it had as a remote agent or else a new one.
  AgentId add_arrival(std::string_view name);
  /// The keys of an agent's groups, in ascending order and without "all".
  std::vector<std::uint64_t> group_keys(AgentId id) const;

  const GroupTable& groups() const { return groups_; }
  const Group& everyone() const { return groups_[GroupTable::all]; }
  /// The number of a group. The group is made if there is none with this key.
  std::uint32_t group_number(std::uint64_t key) { return groups_.number(key); }
  /// The number of a group, or `missing` if there is none of this name.
  std::uint32_t find_group(std::string_view name) const { return groups_.find(hash_name(name)); }
  /// The agents must be in the world, and not in the group.
  void join(std::uint32_t group, AgentId first, std::uint32_t count);
  /// Returns false if the agent is not a member.
  bool leave(std::uint32_t group, AgentId id);
  void forget_empty_group(std::uint32_t group) { groups_.forget(group); }

  /// The names of all agents and groups, for suggestions.
  std::vector<std::string_view> names() const;

 private:
  static constexpr std::uint32_t page_size = Group::block_ids;

  struct Names {
    std::string zone;
    Namings namings;
    std::unordered_map<std::uint64_t, std::uint32_t> single_ids;  // by the name's hash
    std::unordered_map<std::uint64_t, std::uint32_t> first_ids;   // the same for numbered agents
  };

  struct Page {
    std::array<AgentLocation, page_size> locations{};
    std::uint32_t erased = 0;
    std::vector<std::uint32_t> groups;  // those that have members here, so that a removal need not ask all groups
    std::vector<Newcomer> newcomers;    // empty, or one for each id
  };

  AgentId find_newcomer(std::string_view row, std::uint64_t index) const;
  /// The first newcomer of a series among these ids, or `none`.
  AgentId first_newcomer(std::uint32_t series, Range ids) const;
  /// A numbered name without its ending, if that is "@" and this world's zone. Otherwise it is empty.
  std::string_view without_own_zone(std::string_view name) const;
  void reuse_id(AgentId id);

  std::vector<std::unique_ptr<Page>> pages_;  // A page is freed when all of its agents have been removed.
  std::uint32_t last_id_ = 0;
  CopyOnWrite<Names> names_;
  CopyOnWrite<RemoteAgents> remotes_;
  GroupTable groups_;
};

}  // namespace stance::detail
