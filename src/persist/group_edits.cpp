#include "persist/group_edits.hpp"

#include <unordered_map>

#include "base/text.hpp"

namespace stance::detail {

void apply_group_edits(const LoadedDrafts* before, WorldState& world, Changes& changes) {
  struct Edit {
    std::uint64_t group;
    bool joins;
  };
  AgentDirectory& directory = world.agents.directory;
  std::unordered_map<std::uint64_t, std::vector<Edit>> edits;  // by the key of a row
  for (const auto& draft : world.drafts) {
    for (const AgentRow& row : draft->compiled.agents) {
      const std::uint64_t name = hash_name(row.name);
      const AgentRow* old = before == nullptr ? nullptr : find_row(*before, name).row;
      for (const std::uint64_t group : row.groups) {
        const bool is_new =
            before == nullptr ? directory.groups().find(group) == missing : old != nullptr && !old->joins(group);
        if (is_new && group != name) edits[name].push_back({group, true});
      }
      for (const std::uint64_t group : old == nullptr ? std::vector<std::uint64_t>{} : old->groups) {
        if (!row.joins(group) && group != name) edits[name].push_back({group, false});
      }
      if (edits.contains(name)) changes.lines.push_back("changed the groups of " + quoted(row.name));
    }
  }
  if (edits.empty()) return;
  directory.everyone().for_each([&](AgentId id) {
    const auto own = edits.find(hash_name(directory.row_and_index(id).first));
    if (own == edits.end()) return true;
    for (const Edit& edit : own->second) {
      const std::uint32_t group = directory.group_number(edit.group);
      if (!edit.joins) directory.leave(group, id);
      if (edit.joins && !directory.groups()[group].contains(id)) directory.join(group, id, 1);
    }
    return true;
  });
}

}  // namespace stance::detail
