#include "runtime/lookup.hpp"

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "runtime/shared_variables.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

namespace {

bool is_timescale(const Program& program, const Name& name) {
  return key_of(name) == hash_name("timescale") && program.symbols.find_named(name) == nullptr;
}

}  // namespace

void report_in(const Program& program, const std::string& fault, Host& host) {
  host.report(diagnose(Severity::error, {}, {}, "in the chart " + quoted(program.name) + ": " + fault));
}

StateIndex find_state(const Program& program, const Name& name, StateIndex near, Host& host, std::uint32_t part) {
  const StateIndex state = program.tree.find_named(name, near, part);
  if (state == missing) report_in(program, program.tree.explain_missing(name.name()), host);
  return state;
}

bool is_in(const Agent& agent, const Name& name, StateIndex near, Host& host, std::uint32_t part) {
  const StateIndex state = find_state(*agent.program, name, near, host, part);
  return state != missing && agent.is_active(state);
}

std::string_view current_path(const Agent& agent, StateIndex near) {
  const StateIndex region = agent.node(near).region;
  return agent.is_active(region) ? std::string_view{agent.node(agent.position(region)).path} : std::string_view{};
}

std::string_view previous_path(const Agent& agent, StateIndex near) {
  const StateIndex state = agent.previous_position(near);
  return state == missing ? std::string_view{} : std::string_view{agent.node(state).path};
}

std::vector<std::string_view> innermost_paths(const Agent& agent) {
  std::vector<std::string_view> paths;
  agent.for_each_leaf(0, [&](StateIndex leaf) { paths.emplace_back(agent.node(leaf).path); });
  return paths;
}

std::optional<Value> read_named(const Agent& agent, const Name& name, OptionAs option_as, Host& host,
                                std::uint32_t part) {
  const Program& program = *agent.program;
  const Symbol* symbol = program.find_symbol(name, part);
  if (symbol == nullptr && is_timescale(program, name)) return agent.clock->timescale;
  if (symbol == nullptr || symbol->kind == Symbol::Kind::option || symbol->kind == Symbol::Kind::formula)
    return std::nullopt;
  const bool constant = symbol->kind == Symbol::Kind::constant;
  const bool as_number = symbol->type >= Type::first_options && option_as == OptionAs::number;
  const Word word = constant                               ? agent.constants[symbol->index]
                    : symbol->kind == Symbol::Kind::shared ? host.shared_variables().of(program, symbol->index)
                                                           : agent.get(program.variables()[symbol->index], &host);
  return to_value(as_number ? Type::integer : symbol->type, word, program, program.code);
}

Slot find_variable(const Program& program, const Name& name, Host& host) {
  const Symbol* symbol = program.symbols.find_named(name);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::variable) return symbol->index;
  if (symbol != nullptr && symbol->kind != Symbol::Kind::option) {
    report_in(
        program,
        quoted(name.name()) + (symbol->kind == Symbol::Kind::constant  ? " is a constant, not a variable"
                               : symbol->kind == Symbol::Kind::formula ? " is a formula, not a variable"
                                                                       : " is shared, so it belongs to no one agent"),
        host);
    return missing;
  }
  Suggestion suggestion{name.name()};
  for (const SlotInfo& variable : program.variables()) suggestion.consider(variable.name);
  report_in(program, "unknown variable " + quoted(name.name()) + suggestion.text(), host);
  return missing;
}

std::optional<Assignment> find_assignment(const Program& program, const Name& name, const Value& value, Host& host) {
  const Slot slot = find_variable(program, name, host);
  if (slot == missing) return std::nullopt;
  const SlotInfo& variable = program.variables()[slot];
  if (variable.getter && !variable.setter) {
    report_in(program, quoted(variable.name) + " is bound to a value that can only be read", host);
  } else if (const std::optional<Word> word = to_word(value, variable.type, program)) {
    return Assignment{slot, *word};
  } else {
    report_in(program, explain_wrong_type(variable, value, program, host), host);
  }
  return std::nullopt;
}

std::optional<command::ChangeClock> as_clock_change(const Program& program, const Name& name, const Value& value) {
  const std::optional<Word> scale = is_timescale(program, name) ? to_word(value, Type::real, program) : std::nullopt;
  if (!scale) return std::nullopt;
  return command::ChangeClock{command::ChangeClock::Kind::set_timescale, as_real(*scale)};
}

bool is_shared(const Program& program, const Name& name) {
  const Symbol* symbol = program.shared_variables().empty() ? nullptr : program.symbols.find_named(name);
  return symbol != nullptr && symbol->kind == Symbol::Kind::shared;
}

bool write_named(Agent& agent, const Name& name, const Value& value, const Clock& clock, Host& host) {
  if (is_shared(*agent.program, name)) return host.shared_variables().set(name, value, host);
  if (const std::optional<command::ChangeClock> change = as_clock_change(*agent.program, name, value)) {
    change_clock(agent, *change, clock, host);
    return true;
  }
  const std::optional<Assignment> assignment = find_assignment(*agent.program, name, value, host);
  if (assignment) agent.set(agent.program->variables()[assignment->variable], assignment->word, &host);
  return assignment.has_value();
}

}  // namespace stance::detail
