#include "ir/program.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ir/arithmetic.hpp"
#include "stance/chart.hpp"

namespace stance::detail {
namespace {

// Whether the event is `wanted` or lies under it, in the same letter case.
bool is_spelt_as(const Event& event, const std::string& wanted) {
  const std::string_view text = text_of(event);
  if (wanted.empty() || (text.empty() && event == Event{wanted})) return true;
  return text.starts_with(wanted) && (text.size() == wanted.size() || text[wanted.size()] == '.');
}

}  // namespace

std::string_view name_of(const Program& program) { return program.name; }

const Type* WorldNames::type_of(const Event& event) const {
  const Type* type = nullptr;
  const auto consider = [&](std::uint64_t key) {
    if (const Type* listed = events.find(key)) type = listed;
  };
  for_each_parent_key(text_of(event), consider);
  consider(key_of(event));
  return type;
}

std::vector<Target> Program::targets_of(const Transition& transition) const {
  std::vector<Target> all;
  if (transition.target.state != missing) all.push_back(transition.target);
  for (const Target& target : transition.other_targets.of(targets)) all.push_back(target);
  return all;
}

bool EventFilter::has_spelling(std::span<const Event> events) const {
  return std::any_of(spellings.begin(), spellings.end(), [&](const std::string& wanted) {
    return std::any_of(events.begin(), events.end(), [&](const Event& event) { return is_spelt_as(event, wanted); });
  });
}

StateIndex Program::scope_of(std::span<const std::uint64_t> keys, StateIndex done) const {
  StateIndex scope = tree.enclosing(any_event_scope, done);
  for (const std::uint64_t key : keys) scope = tree.enclosing(scope, event_scopes.find(key));
  return scope;
}

const Transition* Program::only_transition(const Rule& rule) const {
  if (rule.transitions.count != 1 || rule.selector) return nullptr;
  const Transition& transition = transitions[rule.transitions.first];
  const Operand weight = transition.weight.result;
  return weight.space() == Space::literal && as_real(code.literals[weight.index()]) > 0 ? &transition : nullptr;
}

std::string Program::describe(Type type, const Code& user) const {
  if (type < Type::first_options) {
    constexpr std::array names{"unknown", "an int", "a float", "a bool", "an agent", "text", "an object"};
    return names[static_cast<std::size_t>(type)];
  }
  std::string list;
  for (const std::string& item : has_fields(type) ? world_names->fields_of(type).names : options(type, user))
    list += (list.empty() ? "" : ", ") + item;
  return (has_fields(type) ? "the fields " : "one of ") + quoted(list);
}

}  // namespace stance::detail
