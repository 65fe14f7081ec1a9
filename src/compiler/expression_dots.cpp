// Lowers what follows a dot: a variable or a state of another agent, or a field of a message.
#include <algorithm>

#include "base/text.hpp"
#include "compiler/expressions.hpp"
#include "syntax/names.hpp"
#include "syntax/word_advice.hpp"

namespace stance::detail {

namespace {

// What to write in place of `foe.name`, where no chart has such a variable.
std::string advice_after_dot(std::string_view agent, std::string_view name, const Catalog& catalog) {
  const std::string who{agent.size() > 40 ? "foe" : agent};
  if (same_name(name, "alive")) return "; write " + quoted("alive(" + who + ")");
  if (same_name(name, "in") || same_name(name, "state")) return "; to ask about a state, write " + who + ".in(State)";
  if (catalog.has_state(name))
    return "; to ask about the state, write " + quoted(who + ".in(" + std::string{name} + ")");
  if (is_expression_word(name)) return "; a dot reads only variables, so let that agent keep it in one";
  return Suggestion{name}.consider_all(catalog.variables().names()).text("; declare it in the chart of that agent");
}

bool is_formula_of_any_chart(std::string_view name, const Catalog& catalog) {
  const std::vector<std::string>& charts = catalog.charts().names();
  return std::any_of(charts.begin(), charts.end(), [&](const std::string& chart) {
    const std::vector<Formula>& formulas = (*catalog.charts().find(chart))->formulas;
    return std::any_of(formulas.begin(), formulas.end(), [&](const Formula& one) { return same_name(one.name, name); });
  });
}

}  // namespace

Typed ExpressionCompiler::dotted_name(std::string_view text) {
  const std::string_view head = text.substr(0, text.find('.'));
  const std::string_view rest = text.substr(head.size() + 1);
  if (find_symbol(head) == nullptr && is_group({syntax::Expression::Kind::name, head, head})) {
    if (const std::string advice = advice_for_word(WordUse::after_group, rest, head); !advice.empty())
      return out_.error(text, quoted(head) + " is a group, and no dot follows one" + advice);
  }
  if (!same_name(head, "value") || !scope_.value || !has_fields(*scope_.value))
    return dots(name(head), rest, text.data());
  const std::string_view first = rest.substr(0, rest.find('.'));
  const Typed value = field(first, text.substr(0, head.size() + 1 + first.size()));
  return first.size() == rest.size() ? value : dots(value, rest.substr(first.size() + 1), text.data());
}

// `first` is where the whole expression starts in the cell.
Typed ExpressionCompiler::dots(Typed agent, std::string_view names, const char* first) {
  for (const std::string_view name : split(names, '.'))
    agent = variable_of(agent, name, {first, name.data() + name.size()});
  return agent;
}

bool ExpressionCompiler::may_look_at_others(std::string_view whole) {
  if (!scope_.constant && !scope_.start) return true;
  const std::string what = scope_.global  ? "a count or a shared variable's start"
                           : scope_.start ? "a start"
                                          : "a constant";
  out_.error(whole, quoted(whole) + " looks at agents, which " + what + " may not do; do it in an 'enter' row instead");
  return false;
}

bool ExpressionCompiler::check_dot(const Typed& agent, std::string_view whole) {
  if (agent.type == Type::unknown || !may_look_at_others(whole)) return false;
  if (agent.type == Type::agent) return true;
  out_.error(whole, "a dot must follow an agent, but " + quoted(agent.text) + " is " + out_.describe(agent.type) +
                        (same_name(agent.text, "value") ? "; give the event fields in the events table" : ""));
  return false;
}

Typed ExpressionCompiler::variable_of(const Typed& agent, std::string_view name, std::string_view whole) {
  if (!check_dot(agent, whole)) return {.text = whole};
  const Catalog::Entry* entry = out_.catalog().variables().find(name);
  if (entry == nullptr) {
    const Symbol* own = find_symbol(name);
    const bool names_formula = own != nullptr ? own->kind == Symbol::Kind::formula
                                              : !out_.errors().full() && is_formula_of_any_chart(name, out_.catalog());
    if (names_formula || is_timescale(name))
      return out_.error(name, "no dot reads " + std::string{names_formula ? "the formula " : ""} + quoted(name) +
                                  "; let that agent keep it in a variable");
    if (own != nullptr && own->kind != Symbol::Kind::option)
      return out_.error(name, quoted(name) + " belongs to no one agent; write it without a dot");
    if (out_.catalog().lacks_names()) return out_.follow_on_error(whole);
    const std::string hint = out_.errors().full() ? "" : advice_after_dot(agent.text, name, out_.catalog());
    return out_.error(name, "no chart has a variable " + quoted(name) + hint);
  }
  const Program& chart = *entry->chart;
  const Type type = entry->symbol.type;
  if (const Program* other = entry->other_chart) {
    return out_.error(name, quoted(name) + " is " + chart.describe(type) + " in the chart " + quoted(chart.name) +
                                ", but " + other->describe(entry->other_type) + " in " + quoted(other->name) +
                                "; give it one type, or rename one of them");
  }
  if (type == Type::unknown)
    return out_.error(
        name, "the type of " + quoted(name) + " is not known; give it a valid one in the chart " + quoted(chart.name));
  const SlotInfo& variable = chart.schema.slots[entry->symbol.index];
  return read_other(
      agent, {Property::Kind::variable, variable.name, out_.import_type(chart, type), hash_name(name), variable.key},
      whole);
}

Typed ExpressionCompiler::state_of(const Typed& agent, std::string_view path, std::string_view whole) {
  if (!check_dot(agent, whole)) return {.text = whole};
  if (path.empty())
    return out_.error(whole, "a state is missing here; write it in the parentheses, as in foe.in(Dead)");
  const bool is_known = out_.catalog().has_state(path);
  if (!is_known && out_.catalog().lacks_names()) return out_.follow_on_error(whole);
  if (!is_known)
    return out_.error(path, "no chart has a state " + quoted(path) +
                                (out_.errors().full() ? "" : out_.catalog().suggest_state(path)));
  return read_other(agent, {Property::Kind::state, std::string{path}, Type::boolean, 0, ~hash_name(path)}, whole);
}

Typed ExpressionCompiler::read_other(const Typed& agent, Property property, std::string_view whole) {
  Code& code = out_.code();
  const Operand who = out_.convert(Type::agent, agent).operand;
  // Where the agent is named, the world copies this property of that agent only.
  if (out_.added().count > 0 && code.instructions.back().op == Op::named_agent && code.instructions.back().out == who)
    property.agent = code.names[code.instructions.back().item].key;
  property.text = whole.substr(0, limits::name_bytes);
  const Type type = property.type;
  // A property takes the memory of several instructions.
  out_.errors().spend(out_.errors().operations, 8, out_.cell());
  return out_.compute(type, {.op = Op::read_other, .a = who, .item = append(code.properties, std::move(property))},
                      whole);
}

}  // namespace stance::detail
