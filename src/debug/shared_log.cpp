#include "debug/shared_log.hpp"

#include <array>

namespace stance::detail {
namespace {

JsonObject describe_shared(const SlotInfo& variable, std::uint32_t machine) {
  constexpr std::array<std::string_view, 5> names{"", "int", "float", "bool", "agent"};
  const bool has_options = variable.type >= Type::first_options;
  JsonObject heading;
  heading.add_text("name", variable.name);
  heading.add_text("type", has_options ? "options" : names.at(static_cast<std::size_t>(variable.type)));
  if (machine != 0) heading.add_number("machine", machine);
  return heading;
}

}  // namespace

void SharedLog::end_tick(const SharedVariables& variables, std::uint32_t machine, std::int64_t tick,
                         const ValueWriter& writer) {
  for (std::uint32_t index = 0; index < variables.size(); ++index) {
    const SlotInfo& variable = variables.info(index);
    const auto [known, is_new] = indices_.try_emplace({machine, variable.key}, entries_.size());
    if (is_new) entries_.push_back({describe_shared(variable, machine)});
    Entry& entry = entries_[known->second];
    entry.last = tick;
    if (std::exchange(entry.latest, variables.word(index)) == variables.word(index) && !is_new) continue;
    const std::string change = std::to_string(tick) + "," + writer.json(variables.get(index));
    add_item(entry.changes, change);
    bytes_ += change.size() + 1;
  }
}

std::string SharedLog::json() const {
  std::string items;
  for (const Entry& entry : entries_)
    add_item(items, JsonObject{entry.heading}.add_number("last", entry.last).add_list("values", entry.changes).json());
  return items;
}

}  // namespace stance::detail
