#include "world/view/captured_agents.hpp"

#include <algorithm>
#include <set>

#include "runtime/world_view.hpp"

namespace stance::detail {

void CapturedAgents::plan(const AgentStore& agents) {
  entries_.clear();
  std::vector<KeyTable::Entry> keys;
  std::set<std::uint64_t> known;
  for (const Crowd& crowd : agents.crowds) {
    for (const Property& property : crowd.program().code.properties) {
      if (property.kind != Property::Kind::alive && known.insert(key_of(property)).second)
        keys.push_back({key_of(property), append(entries_, {&property})});
    }
  }
  by_key_ = KeyTable{keys};

  crowds_.clear();
  for (std::size_t number = 0; number < agents.crowds.size(); ++number) {
    const auto crowd = static_cast<std::uint16_t>(number);
    const Program& program = agents.crowds[crowd].program();
    for (Entry& entry : entries_) {
      if (entry.property->agent != 0) continue;
      Column column{crowd};
      if (entry.property->kind == Property::Kind::variable) {
        column.variable = program.find_variable(*entry.property);
      } else {
        program.tree.list_ending_in(entry.property->name, column.states);
      }
      if (column.variable == nullptr && column.states.empty()) continue;
      entry.columns.push_back(std::move(column));
      if (crowds_.empty() || crowds_.back() != crowd) crowds_.push_back(crowd);
    }
  }
}

inline void CapturedAgents::note_row(AgentId id, std::uint32_t row) {
  const std::uint32_t block = id.number / Group::block_ids;
  std::uint32_t& place = block_places_[block];
  if (place >= blocks_.size() || blocks_[place] != block) {
    place = append(blocks_, block);
    rows_.resize(std::max<std::size_t>(rows_.size(), blocks_.size() * Group::block_ids));
  }
  rows_[std::size_t{place} * Group::block_ids + id.number % Group::block_ids] = row;
}

void CapturedAgents::capture(AgentStore& agents) {
  const AgentDirectory& directory = agents.directory;
  // Those that the game has just spawned, and that still wait for their rows, have the highest ids.
  last_id_ = directory.last_id();
  while (directory.locate({last_id_}) != nullptr && directory.locate({last_id_})->row == missing) --last_id_;

  blocks_.clear();
  if (!crowds_.empty()) block_places_.resize(last_id_ / Group::block_ids + 1);
  for (const std::uint16_t crowd : crowds_) {
    const std::span<const AgentId> ids = agents.crowds[crowd].ids();
    for (std::uint32_t row = 0; row < ids.size(); ++row) note_row(ids[row], row);
  }

  for (Entry& entry : entries_) {
    if (entry.property->agent != 0) {
      const Agent agent = agents.agent(directory.find(entry.property->agent));
      entry.value = agent.program == nullptr ? 0 : read_property(agent, *entry.property, states_);
    }
    for (Column& column : entry.columns) {
      Crowd& crowd = agents.crowds[column.crowd];
      if (column.variable != nullptr && !crowd.program().has_owner) {
        column.values.assign(crowd.column(column.variable->slot).begin(), crowd.column(column.variable->slot).end());
        continue;
      }
      column.values.resize(crowd.size());
      for (std::uint32_t row = 0; row < crowd.size(); ++row) {
        const Agent agent = crowd.agent(row, nullptr);
        const auto is_active = [&](StateIndex state) { return agent.is_active(state); };
        column.values[row] = column.variable != nullptr
                                 ? agent.get(*column.variable)
                                 : Word{std::any_of(column.states.begin(), column.states.end(), is_active)};
      }
    }
  }
}

void CapturedAgents::read(const Property& property, std::span<const Word> ids, Word* values,
                          const AgentDirectory& directory) const {
  const Entry& entry = entries_[by_key_.find(key_of(property))];
  if (property.agent != 0) return static_cast<void>(std::fill_n(values, ids.size(), entry.value));
  const Column* column = nullptr;  // Most often the next agent is of the same crowd.
  for (const Word id : ids) {
    const AgentLocation* location = id <= last_id_ ? directory.locate({id}) : nullptr;
    if (location != nullptr && (column == nullptr || column->crowd != location->crowd)) {
      const auto found = std::partition_point(entry.columns.begin(), entry.columns.end(),
                                              [&](const Column& one) { return one.crowd < location->crowd; });
      column = found != entry.columns.end() && found->crowd == location->crowd ? &*found : nullptr;
    }
    *values++ = location == nullptr || column == nullptr
                    ? 0
                    : column->values[rows_[std::size_t{block_places_[id / Group::block_ids]} * Group::block_ids +
                                           id % Group::block_ids]];
  }
}

}  // namespace stance::detail
