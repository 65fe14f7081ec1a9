#include "world/row_starter.hpp"

#include <algorithm>

#include "world/population.hpp"

namespace stance::detail {

bool RowStarter::can_use_block(Range indices) const {
  constexpr std::uint32_t fewest = 64;
  if (indices.count < fewest || world.agents.sees_others || world.stats.halted) return false;
  const Range ids{first.number + indices.first, indices.count};
  const std::span<const AgentId> traced = world.traced.ids();
  // If the mail may reach its limit, the world must halt at the right agent.
  return world.mail.pending() + std::uint64_t{16} * block_rows < world.options.max_letters &&
         std::none_of(traced.begin(), traced.end(), [&](AgentId id) { return ids.contains(id.number); }) &&
         world.batches.can_start_in_blocks(*world.agents.agent(first).program);
}

void RowStarter::run(bool gives_variables, bool starts) const {
  constexpr std::uint32_t most = block_rows - strip_rows;
  const auto count = static_cast<std::uint32_t>(row.count);
  bool is_in_block = false;
  for (Range indices; indices.end() < count;) {
    indices = {indices.end(), std::min(most, count - indices.end())};
    const bool follows_block = std::exchange(is_in_block, can_use_block(indices));
    if (is_in_block) {
      const AgentLocation& location = *world.agents.directory.locate({first.number + indices.first});
      Crowd& crowd = world.agents.crowds[location.crowd];
      if (!follows_block) world.batches.prepare_to_start(crowd.program());
      const Range rows{location.row, indices.count};
      if (gives_variables)
        world.batches.give_variables(crowd, rows, {world.seed, indices.first + 1, row.starts, &code});
      if (starts) world.batches.start(crowd, rows);
      continue;
    }
    for (Word index = indices.first; index < indices.end(); ++index) {
      const AgentId id{first.number + index};
      if (starts && world.stats.halted) {
        world.agents.directory.locate(id)->status = Status::absent;
        world.note_change(id);
        continue;
      }
      if (gives_variables) give_variables(world, id, as_int(index + 1), row.starts, code);
      if (starts) start_agent(world, id);
    }
  }
}

}  // namespace stance::detail
