// Compiles the tables of agents, events and conditions, and checks the events that a cell names.
#include <algorithm>
#include <map>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "compiler/compile.hpp"
#include "syntax/names.hpp"

namespace stance::detail {
namespace {

// The type of the event or, if it is not listed, of its nearest listed parent. It is unknown after an error.
Type event_type(std::string_view name, const Cell& cell, const WorldNames& world_names, Diagnostics& errors) {
  if (!check_event_name(name, cell, errors)) return Type::unknown;
  if (const Type* type = world_names.type_of(name)) return *type;
  if (!world_names.events_are_listed) return Type::integer;
  Suggestion suggestion{name};
  if (!errors.full()) suggestion.consider_all(world_names.events.names());
  errors.error(cell, name, "unknown event " + quoted(name) + suggestion.text("; add it to the events table"));
  return Type::unknown;
}

bool check_set_size(std::size_t size, const Cell& cell, Diagnostics& errors) {
  if (size <= limits::set_events) return true;
  errors.error(cell, "too many events in one set: the limit is " + std::to_string(limits::set_events));
  return false;
}

Type read_basic_type(std::string_view name, const Cell& cell, std::string_view hint, Diagnostics& errors) {
  if (const std::optional<Type> type = basic_type(name)) return *type;
  Suggestion suggestion{name};
  if (word_length(name) == name.size()) suggestion.consider_all(basic_type_names);
  errors.error(cell, name, "unknown type " + quoted(name) + suggestion.text(hint));
  return Type::unknown;
}

// Reads a type such as `amount: int, knock: float`.
FieldList read_fields(const Cell& cell, Diagnostics& errors) {
  FieldList list;
  for (const std::string_view part : split(cell.text, ',')) {
    const std::size_t colon = part.find(':');
    if (colon == std::string_view::npos || colon + 1 == part.size()) {
      errors.error(cell, part, "a field needs a name and a type, as in 'amount: int'");
    } else if (part.rfind(':') != colon) {
      errors.error(cell, part, "separate the fields with commas, as in 'amount: int, knock: float'");
    } else if (list.names.size() == limits::message_fields) {
      errors.error(cell, part, "too many fields: the limit is " + std::to_string(limits::message_fields));
      break;
    } else if (const std::string_view name = trim(part.substr(0, colon)); check_field_name(name, cell, errors)) {
      const Word key = field_key(fold(name));
      if (std::any_of(list.tags.begin(), list.tags.end(), [&](Word tag) { return (tag & ~field_type_bits) == key; }))
        errors.error(cell, name, "the field " + quoted(name) + " is listed twice");
      list.names.emplace_back(name);
      list.tags.push_back(field_tag(
          key, read_basic_type(trim(part.substr(colon + 1)), cell, "; use int, float, bool or agent", errors)));
    }
  }
  return list;
}

void read_events(const WorldDraft& world, WorldNames& world_names, Diagnostics& errors) {
  world_names.events_are_listed = world.has_events_table;
  std::map<std::vector<Word>, Type> types;  // Equal lists of fields are one type.
  const auto read_type = [&](const Cell& cell) {
    if (cell.blank()) return Type::integer;
    if (cell.text.find(':') == std::string::npos)
      return read_basic_type(cell.text, cell,
                             "; use int, float, bool, agent, or fields such as 'amount: int, knock: float'", errors);
    const std::size_t known_errors = errors.error_count();
    FieldList list = read_fields(cell, errors);
    if (errors.error_count() > known_errors) return Type::unknown;
    const auto [entry, is_new] =
        types.try_emplace(list.tags, static_cast<Type>(first_field_list + size_of(world_names.field_lists)));
    if (is_new) world_names.field_lists.push_back(std::move(list));
    return entry->second;
  };
  for (const EventDraft& event : world.events) {
    const Type type = read_type(event.type);
    if (check_event_name(event.name.text, event.name, errors) && !world_names.events.add(event.name.text, type)) {
      errors.error(event.name, "the event " + quoted(event.name.text) + " is listed twice" +
                                   case_note(event.name.text, world_names.events.spelling(event.name.text)));
    }
  }
}

void read_conditions(const WorldDraft& world, WorldNames& world_names, Diagnostics& errors) {
  for (const ConditionDraft& condition : world.conditions) {
    std::vector<std::string> events;
    for (const Cell& slot : condition.slots) {
      if (slot.text == "-1") continue;
      for (const std::string_view name : split(slot.text, '+')) {
        if (event_type(name, slot, world_names, errors) != Type::unknown) events.emplace_back(name);
      }
      if (!check_set_size(events.size(), slot, errors)) events.clear();
    }
    if (condition.name.blank()) {
      errors.error(condition.name, "a condition needs a name");
    } else if (!world_names.conditions.add(condition.name.text, std::move(events))) {
      errors.error(condition.name,
                   "the condition " + quoted(condition.name.text) + " is declared twice" +
                       case_note(condition.name.text, world_names.conditions.spelling(condition.name.text)));
    }
  }
}

void read_agents(const WorldDraft& world, const NameTable<bool>& used, WorldNames& world_names, Diagnostics& errors) {
  for (const AgentDraft& agent : world.agents) {
    const NameKind kind = agent.count.blank() ? NameKind::agent : NameKind::group;
    if (kind == NameKind::group) world_names.counted_rows.add(agent.name.text, agent.chart.text);
    if (check_name(agent.name.text, kind == NameKind::agent ? "an agent" : "a group", agent.name, errors) &&
        !world_names.agents.add(agent.name.text, kind)) {
      errors.error(agent.name, quoted(agent.name.text) + " is in the agents table twice" +
                                   case_note(agent.name.text, world_names.agents.spelling(agent.name.text)));
    }
  }
  if (!world.agents.empty()) return;
  for (const ChartDraft& chart : world.charts) {
    if (!is_expression_word(chart.name.text) && !used.contains(chart.name.text))
      world_names.agents.add(chart.name.text, NameKind::agent);
  }
}

}  // namespace

WorldNames read_world_names(const WorldDraft& world, const NameTable<bool>& used, Diagnostics& errors) {
  WorldNames world_names;
  read_events(world, world_names, errors);
  read_conditions(world, world_names, errors);
  read_agents(world, used, world_names, errors);
  return world_names;
}

std::optional<Type> basic_type(std::string_view name) {
  for (std::uint32_t index = 0; index < basic_type_names.size(); ++index) {
    if (same_name(name, basic_type_names[index]))
      return static_cast<Type>(static_cast<std::uint32_t>(Type::integer) + index);
  }
  return std::nullopt;
}

TypedEvents check_events(const std::vector<std::string_view>& names, const CodeBuilder& builder) {
  const Cell& cell = builder.cell();
  Code& code = builder.code();
  Diagnostics& errors = builder.errors();
  TypedEvents set;
  if (!check_set_size(names.size(), cell, errors)) return set;
  for (const std::string_view name : names) {
    const Type type = event_type(name, cell, *builder.program().world_names, errors);
    if (set.events.empty()) set.type = type;
    set.events.emplace_back(name);
    if (!code.events.add(name, type) && !same_name(code.events.spelling(name), name)) {
      errors.error(cell, name,
                   quoted(name) + " has the same hash as " + quoted(code.events.spelling(name)) + "; rename one");
    }
  }
  return set;
}

}  // namespace stance::detail
