#include "capi/columns.hpp"

#include "capi/hosted_world.hpp"
#include "runtime/lookup.hpp"

namespace stance::capi {
namespace {

using detail::Type;

template <class Element>
stance_column column_of(std::span<Element> elements, stance_type type) {
  return {const_cast<std::remove_const_t<Element>*>(elements.data()), static_cast<std::uint32_t>(elements.size()),
          type};
}

template <class Element>
stance_column typed_column(const Columns& columns, const Name& variable, bool writes, stance_type type) {
  return writes ? column_of(columns.write<Element>(variable), type) : column_of(columns.read<Element>(variable), type);
}

stance_column variable_column(HostedWorld& hosted, const char* chart, const Name& variable, bool writes) {
  const detail::Crowd* crowd = hosted.find_crowd(chart);
  if (crowd == nullptr) return {};
  const detail::Slot slot = find_variable(crowd->program(), variable, hosted.runtime);
  hosted.call->require_accepted(slot != detail::missing);
  if (slot == detail::missing) return {};
  const detail::SlotInfo& info = crowd->program().variables()[slot];
  if (writes && info.type != Type::integer && info.type != Type::real)
    hosted.written_columns.add(crowd->program().name, info.name);
  const Columns columns = hosted.world.columns(chart);
  switch (info.type) {
    case Type::real: return typed_column<float>(columns, variable, writes, STANCE_FLOAT);
    case Type::boolean: return typed_column<Flag>(columns, variable, writes, STANCE_BOOL);
    case Type::agent: return typed_column<AgentId>(columns, variable, writes, STANCE_AGENT);
    default: return typed_column<std::int32_t>(columns, variable, writes, STANCE_INT);
  }
}

}  // namespace

void WrittenColumns::repair(HostedWorld& world) const {
  for (const auto& [chart, variable] : columns_) {
    detail::Crowd* crowd = world.runtime.agents.crowd(world.runtime.agents.find_crowd(chart, 0));
    const detail::SlotInfo* info = crowd == nullptr ? nullptr : crowd->program().find_variable(Name{variable});
    if (info == nullptr || info->type == Type::integer || info->type == Type::real) continue;
    const detail::Program& program = crowd->program();
    const bool is_bool = info->type == Type::boolean;
    const std::size_t largest = is_bool                     ? 1
                                : info->type == Type::agent ? world.runtime.agents.directory.last_id()
                                                            : program.options(info->type).size() - 1;
    std::size_t wrong = 0;
    for (detail::Word& word : crowd->column(static_cast<detail::Slot>(info - program.variables().data()))) {
      if (word <= largest) continue;
      word = is_bool ? 1 : 0;
      ++wrong;
    }
    if (wrong == 0) continue;
    world.call->warn("the column " + detail::quoted(variable) + " of the chart " + detail::quoted(chart) + " had " +
                     detail::counted(wrong, "value") + " outside 0 to " + std::to_string(largest) + ", which became " +
                     (is_bool ? "1" : "0"));
  }
}

extern "C" {

stance_result stance_column_ids(stance_world world, const char* chart, stance_column* column) {
  return Call{__func__}
      .output(column, "column")
      .text(chart, "chart")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        if (hosted.find_crowd(chart) != nullptr) *column = column_of(hosted.world.columns(chart).ids(), STANCE_AGENT);
      });
}

stance_result stance_column_read(stance_world world, const char* chart, const char* variable, stance_column* column) {
  return Call{__func__}
      .output(column, "column")
      .text(chart, "chart")
      .text(variable, "variable")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        *column = variable_column(hosted, chart, std::string_view{variable}, false);
      });
}

stance_result stance_column_write(stance_world world, const char* chart, const char* variable, stance_column* column) {
  return Call{__func__}
      .output(column, "column")
      .text(chart, "chart")
      .text(variable, "variable")
      .on(world, Access::change, [&](Call&, HostedWorld& hosted) {
        *column = variable_column(hosted, chart, std::string_view{variable}, true);
      });
}

stance_result stance_column_states(stance_world world, const char* chart, uint32_t lane, stance_column* column) {
  return Call{__func__}
      .output(column, "column")
      .text(chart, "chart")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        if (hosted.find_crowd(chart) != nullptr)
          *column = column_of(hosted.world.columns(chart).states(lane), STANCE_INT);
      });
}

stance_result stance_state_number(stance_world world, const char* chart, const char* state, uint32_t* number) {
  return Call{__func__}
      .output(number, "number")
      .text(chart, "chart")
      .text(state, "state")
      .on(world, Access::read, [&](Call&, HostedWorld& hosted) {
        if (hosted.find_crowd(chart) != nullptr)
          *number = hosted.world.columns(chart).state_number(std::string_view{state});
      });
}

stance_result stance_state_path(stance_world world, const char* chart, uint32_t number, const char** path) {
  return Call{__func__}
      .output(path, "path")
      .text(chart, "chart")
      .on(world, Access::read, [&](Call& call, HostedWorld& hosted) {
        const detail::Crowd* crowd = hosted.find_crowd(chart);
        if (crowd == nullptr) return;
        if (const detail::StateTree& tree = crowd->program().tree; number > 0 && number < tree.size()) {
          *path = hosted.texts.keep(tree[number].path);
        } else {
          call.fail(STANCE_ERROR_ARGUMENT,
                    "the chart " + detail::quoted(chart) + " has no state number " + std::to_string(number));
        }
      });
}
}

}  // namespace stance::capi
