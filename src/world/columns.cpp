// Gives the game the columns of a crowd.
#include "stance/columns.hpp"

#include "runtime/lookup.hpp"
#include "world/population.hpp"

namespace stance {

using detail::Crowd;
using detail::missing;
using detail::Type;

Columns World::columns(const Chart<>& chart) { return {*runtime_, crowd_for(*runtime_, chart.program_)}; }

Columns World::columns(std::string_view chart) {
  detail::Suggestion suggestion{chart};
  for (std::size_t number = 0; number < runtime_->agents.crowds.size(); ++number) {
    const detail::Program& program = runtime_->agents.crowds[number].program();
    if (program.has_owner) continue;
    if (detail::same_name(program.name, chart)) return {*runtime_, number};
    suggestion.consider(program.name);
  }
  const std::string message = "no chart without an owner is called " + detail::quoted(chart) + suggestion.text();
  runtime_->report(detail::diagnose(Severity::error, {}, {}, message));
  return {*runtime_, missing};
}

Columns::Columns(detail::WorldRuntime& runtime, std::size_t crowd) : runtime_(&runtime), crowd_(crowd) {
  if (const Crowd* found = runtime.agents.crowd(crowd)) chart_ = detail::hash_name(found->program().name);
}

// A restore may have given the crowds other numbers. The result is past the last crowd if this one is gone.
std::size_t Columns::crowd_number() const {
  const auto is_it = [&](const Crowd* crowd) {
    return crowd != nullptr && !crowd->program().has_owner && detail::hash_name(crowd->program().name) == chart_;
  };
  if (is_it(runtime_->agents.crowd(crowd_))) return crowd_;
  std::size_t number = 0;
  while (number < runtime_->agents.crowds.size() && !is_it(runtime_->agents.crowd(number))) ++number;
  return number;
}

std::span<const AgentId> Columns::ids() const {
  Crowd* crowd = runtime_->agents.crowd(crowd_number());
  return crowd == nullptr ? std::span<AgentId>{} : crowd->ids();
}

std::span<std::uint32_t> Columns::column(const Name& variable, Type type, bool writes) const {
  const std::size_t number = crowd_number();
  Crowd* crowd = runtime_->agents.crowd(number);
  const detail::Slot slot = crowd == nullptr ? missing : find_variable(crowd->program(), variable, *runtime_);
  if (slot == missing) return {};
  const detail::Program& program = crowd->program();
  const detail::SlotInfo& info = program.variables()[slot];
  if (info.type != type && !(info.type >= Type::first_options && type == Type::integer)) {
    report_in(program,
              detail::quoted(info.name) + " is " + program.describe(info.type) + ", not " + program.describe(type),
              *runtime_);
    return {};
  }
  if (writes && runtime_->recorder != nullptr && !runtime_->busy()) runtime_->recorder->on_column_access(number, slot);
  if (writes) runtime_->store_view.note_all_changed();
  if (detail::StateBuckets* buckets = writes ? runtime_->batches.buckets(number) : nullptr)
    buckets->column_written(slot);
  return crowd->column(slot);
}

std::span<const std::uint32_t> Columns::states(std::size_t lane) const {
  Crowd* crowd = runtime_->agents.crowd(crowd_number());
  if (crowd == nullptr) return {};
  const detail::Range lanes = crowd->program().states[0].lanes;
  return lane < lanes.count ? crowd->column(lanes.first + static_cast<detail::Slot>(lane)) : std::span<std::uint32_t>{};
}

std::uint32_t Columns::state_number(const Name& state) const {
  const Crowd* crowd = runtime_->agents.crowd(crowd_number());
  const detail::StateIndex found = crowd == nullptr ? missing : find_state(crowd->program(), state, 0, *runtime_);
  return found == missing ? 0 : found;
}

std::string_view Columns::state_path(std::uint32_t number) const {
  const Crowd* crowd = runtime_->agents.crowd(crowd_number());
  if (crowd == nullptr || number >= crowd->program().tree.size()) return {};
  return crowd->program().tree[number].path;
}

}  // namespace stance
