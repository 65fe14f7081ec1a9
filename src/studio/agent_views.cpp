#include "studio/agent_views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "ir/arithmetic.hpp"
#include "runtime/lookup.hpp"
#include "runtime/values.hpp"
#include "studio/names.hpp"

namespace stance::studio {
namespace {

using detail::Agent;
using detail::Program;
using detail::SlotInfo;
using detail::Type;

const char* name_of_type(Type type) {
  switch (type) {
    case Type::integer: return "int";
    case Type::real: return "float";
    case Type::boolean: return "bool";
    case Type::agent: return "agent";
    default: return "option";
  }
}

json variable_json(const SlotInfo& info, const Value& value, const Program& program, const Target& target) {
  const std::string text = std::visit(detail::Overloaded{
                                          [&](AgentId agent) { return target.name_of_value(agent); },
                                          [](float real) { return fmt::format("{:.6g}", real); },
                                          [](auto other) { return fmt::to_string(other); },
                                      },
                                      value);
  json variable{{"name", info.name}, {"type", name_of_type(info.type)}, {"value", text}};
  if (info.type >= Type::first_options) variable["options"] = program.options(info.type);
  return variable;
}

// An event whose type is blank carries an int, but most often it is meant to carry nothing.
std::string type_of_event(const Program& program, std::string_view events) {
  const detail::WorldNames& names = *program.world_names;
  const Event event{events.substr(0, events.find('+'))};
  const auto gives_type = [&](const detail::EventDraft& row) { return !row.type.blank() && event.is(row.name.text); };
  const Type* type = names.type_of(event);
  if (type == nullptr ||
      (*type == Type::integer && program.sheets != nullptr && std::ranges::none_of(program.sheets->events, gives_type)))
    return {};
  if (!has_fields(*type)) return name_of_type(*type);
  const detail::FieldList& fields = names.fields_of(*type);
  std::string text;
  for (std::size_t field = 0; field < fields.names.size(); ++field)
    text += fmt::format("{}{}: {}", field == 0 ? "" : ", ", fields.names[field], name_of_type(fields.type(field)));
  return text;
}

json events_json(const Program& program) {
  constexpr std::size_t most_events = 200;
  const detail::WorldNames& names = *program.world_names;
  detail::NameTable<bool> events;
  add_awaited_events(*program.source, events);
  for (const std::string& condition : names.conditions.names()) {
    for (const std::string& event : *names.conditions.find(condition)) events.add(event, true);
  }
  for (const std::string& event : names.events.names()) events.add(event, true);
  json list = json::array();
  for (const std::string& event : events.names()) {
    if (list.size() < most_events) list.push_back({{"name", event}, {"type", type_of_event(program, event)}});
  }
  return list;
}

json summary_json(const Target& target, std::uint32_t id) {
  const Agent agent = target.agent(id);
  const char* status = agent.running() ? "running" : *agent.status == Status::finished ? "finished" : "stopped";
  return {{"id", id},
          {"name", target.name(id)},
          {"chart", agent.program->name},
          {"status", status},
          {"states", innermost_paths(agent)}};
}

// `query` is in lower case.
bool matches_query(const Target& target, std::uint32_t id, const Agent& agent, const std::string& query) {
  const auto has_it = [&](std::string_view text) { return detail::fold(text).find(query) != std::string::npos; };
  bool is_found = query.empty() || has_it(agent.program->name);
  agent.for_each_leaf(0, [&](detail::StateIndex leaf) { is_found = is_found || has_it(agent.node(leaf).path); });
  return is_found || has_it(target.name(id));
}

const SlotInfo* find_coordinate(const Program& program, const char* name) {
  const SlotInfo* variable = program.find_variable(Name{name});
  return variable != nullptr && (variable->type == Type::real || variable->type == Type::integer) ? variable : nullptr;
}

std::string to_base64(const std::vector<std::uint32_t>& words) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t size = 4 * words.size();
  const auto byte = [&](std::size_t index) { return index < size ? (words[index / 4] >> (index % 4 * 8)) & 0xFFU : 0; };
  std::string text((size + 2) / 3 * 4, '=');
  for (std::size_t from = 0, to = 0; from < size; from += 3, to += 4) {
    const std::uint32_t bits = byte(from) << 16U | byte(from + 1) << 8U | byte(from + 2);
    for (std::size_t digit = 0; digit < 4 && from + digit <= size; ++digit)
      text[to + digit] = digits[(bits >> (18 - 6 * digit)) & 63U];
  }
  return text;
}

}  // namespace

json agent_details_json(const Target& target, std::uint32_t id) {
  const Agent agent = target.agent(id);
  const Program& program = *agent.program;
  json details = summary_json(target, id);
  json& variables = details["variables"] = json::array();
  for (const SlotInfo& info : program.variables())
    variables.push_back(
        variable_json(info, to_value(info.type, agent.get(info), program, program.code), program, target));
  details["events"] = events_json(program);
  return details;
}

json shared_variables_json(const Target& target, std::uint32_t followed) {
  json variables = json::array();
  const detail::SharedVariables* shared = target.shared(followed);
  for (std::uint32_t index = 0; shared != nullptr && index < shared->size(); ++index)
    variables.push_back(variable_json(shared->info(index), shared->get(index), shared->program(index), target));
  return variables;
}

json search_agents(const Target& target, std::string_view query, std::uint32_t from) {
  constexpr std::size_t most_listed = 100;
  constexpr std::uint32_t most_searched = 20'000;
  const std::string folded = detail::fold(detail::trim(query));
  const detail::Range ids = target.ids();
  const std::uint32_t named = folded.empty() ? 0 : target.find(folded);
  json answer{{"agents", json::array()}};
  json& agents = answer["agents"];
  if (from <= ids.first && target.agent(named).program != nullptr) agents.push_back(summary_json(target, named));
  std::uint32_t id = std::max(from, ids.first);
  for (std::uint32_t left = most_searched; id < ids.end() && left > 0 && agents.size() < most_listed; ++id, --left) {
    const Agent agent = target.agent(id);
    if (agent.program != nullptr && id != named && matches_query(target, id, agent, folded))
      agents.push_back(summary_json(target, id));
  }
  if (id < ids.end()) answer["next"] = id;
  return answer;
}

json map_json(const Target& target) {
  constexpr std::size_t most_points = 20'000;
  struct Chart {
    const SlotInfo* x;
    const SlotInfo* y;
    std::uint32_t first_entry;  // of the legend
  };
  std::map<const Program*, Chart> charts;
  json legend = json::array();
  std::vector<std::uint32_t> words;
  const auto has_position = [&](const Program& program) {
    const Chart chart{find_coordinate(program, "x"), find_coordinate(program, "y"),
                      static_cast<std::uint32_t>(legend.size())};
    if (chart.x == nullptr || chart.y == nullptr) return false;
    if (!charts.emplace(&program, chart).second) return true;
    for (detail::StateIndex state = 0; state < program.tree.size(); ++state)
      legend.push_back({{"chart", program.name}, {"state", program.tree[state].path}});
    return true;
  };
  const std::size_t total = target.sample(has_position, most_points, [&](std::uint32_t id, const Agent& agent) {
    const Chart& chart = charts.find(agent.program)->second;
    const auto real = [&](const SlotInfo& variable) {
      const detail::Word word = agent.get(variable);
      return variable.type == Type::real ? word : detail::word_of(static_cast<float>(detail::as_int(word)));
    };
    words.insert(words.end(), {id, real(*chart.x), real(*chart.y), chart.first_entry + agent.lane(0)});
  });
  return {{"total", total}, {"legend", std::move(legend)}, {"points", to_base64(words)}};
}

}  // namespace stance::studio
