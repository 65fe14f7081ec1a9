#include "stance/columns.hpp"

#include "compiler/emitter.hpp"
#include "runtime/lookup.hpp"
#include "world/world_runtime.hpp"

namespace stance {

using detail::Crowd;
using detail::Type;

Columns::Columns(detail::WorldRuntime& simulation, std::size_t crowd) : runtime_(&simulation), crowd_(crowd) {
  if (const Crowd* found = simulation.crowd(crowd)) chart_ = detail::hash_name(found->program().name);
}

std::size_t Columns::crowd_number() const {
  const auto is_it = [&](const Crowd* crowd) {
    return crowd != nullptr && !crowd->program().has_owner && detail::hash_name(crowd->program().name) == chart_;
  };
  if (is_it(runtime_->crowd(crowd_))) return crowd_;
  std::size_t number = 0;
  while (runtime_->crowd(number) != nullptr && !is_it(runtime_->crowd(number))) ++number;
  return number;
}

std::span<const AgentId> Columns::ids() const {
  Crowd* crowd = runtime_->crowd(crowd_number());
  return crowd == nullptr ? std::span<AgentId>{} : crowd->ids();
}

std::span<std::uint32_t> Columns::column(const Name& variable, Type type, bool writes) const {
  Crowd* crowd = runtime_->crowd(crowd_number());
  const detail::Slot slot = crowd == nullptr ? detail::missing : find_variable(crowd->program(), variable, *runtime_);
  if (slot == detail::missing) return {};
  const detail::VariableInfo& info = crowd->program().variables[slot];
  if (info.type != type && !(info.type >= Type::first_options && type == Type::integer)) {
    report_in(crowd->program(),
              detail::quoted(info.name) + " is " + describe(info.type, crowd->program()) + ", not " +
                  describe(type, crowd->program()),
              *runtime_);
    return {};
  }
  if (writes) runtime_->column_written(crowd_number(), slot);
  return crowd->column(slot);
}

std::span<const std::uint32_t> Columns::states(std::size_t lane) const {
  Crowd* crowd = runtime_->crowd(crowd_number());
  if (crowd == nullptr) return {};
  const detail::Range lanes = crowd->program().states[0].lanes;
  return lane < lanes.count ? crowd->column(lanes.first + static_cast<detail::Slot>(lane)) : std::span<std::uint32_t>{};
}

std::uint32_t Columns::state_number(const Name& state) const {
  const Crowd* crowd = runtime_->crowd(crowd_number());
  const detail::StateIndex found =
      crowd == nullptr ? detail::missing : find_state(crowd->program(), state, 0, *runtime_);
  return found == detail::missing ? 0 : found;
}

std::string_view Columns::state_path(std::uint32_t number) const {
  const Crowd* crowd = runtime_->crowd(crowd_number());
  if (crowd == nullptr || number >= crowd->program().tree.size()) return {};
  return crowd->program().tree[number].path;
}

}  // namespace stance
