#include "testing/watch.hpp"

#include <algorithm>

#include "compiler/compile.hpp"
#include "debug/guard_terms.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

Cell option_cell(std::string_view option, std::string_view text) {
  return {std::string{trim(text)}, {std::make_shared<const std::string>(option)}};
}

WatchCompiler::WatchCompiler(const LoadedDraft& draft, WorldRuntime& world) : compiled_(draft.compiled) {
  const ExactFloats exact;
  Declarations shared = tables_of(draft.draft).shared;
  std::erase_if(shared.variables, [](const VariableDraft& variable) { return !is_formula(variable); });
  const auto outsider = std::make_shared<Program>();
  outsider->source = std::make_shared<ChartDraft>();
  outsider->world_names = compiled_.world_names;
  outsider->tree = StateTree{{StateNode{.subtree = {0, 1}}}, false};
  outsider->states.resize(1);
  Compilation ignored;  // The charts have these declarations too, and they have compiled.
  declare_data(shared, *outsider, ignored);
  constants_ = std::make_shared<std::vector<Word>>(evaluate_constants(*outsider, world.clock().rate, world));
  add_chart_constants(*outsider, world);
  outsider_ = outsider;
}

// An outsider may name a chart's constant, unless another chart gives it another value.
void WatchCompiler::add_chart_constants(Program& outsider, WorldRuntime& world) const {
  struct Found {
    Type type;
    Word value;
    bool differs = false;
  };
  NameTable<Found> found;
  for (const WorldProgram::Chart& chart : compiled_.charts) {
    const std::vector<Word> values = evaluate_constants(*chart.program, world.clock().rate, world);
    for (const std::string& name : chart.program->symbols.names()) {
      const Symbol& symbol = *chart.program->symbols.find(name);
      if (symbol.kind != Symbol::Kind::constant || found.add(name, {symbol.type, values[symbol.index]})) continue;
      Found& first = found.at(name);
      first.differs = first.differs || first.type != symbol.type || first.value != values[symbol.index];
    }
  }
  for (const std::string& name : found.names()) {
    const Found& constant = *found.find(name);
    if (constant.differs || !outsider.symbols.add(name, {Symbol::Kind::constant, constant.type, size_of(*constants_)}))
      continue;
    constants_->push_back(constant.value);
    outsider.constants.emplace_back();
  }
}

void WatchCompiler::compile(Watch& watch, std::optional<Type> wanted, const Scope& scope, Compilation& errors) const {
  const ExactFloats exact;
  Catalog::Sources charts;
  for (const WorldProgram::Chart& chart : compiled_.charts) charts.built.push_back(chart.program.get());
  errors.catalog = Catalog{std::move(charts)};
  const Unit unit{*watch.program, watch.code, errors};
  const TypedExpression compiled = wanted ? TypedExpression{compile_as(*wanted, unit, watch.cell, scope), *wanted}
                                          : compile_any(unit, watch.cell, scope);
  watch.expression = compiled.expression;
  watch.type = compiled.type;
  if (watch.type > Type::boolean) {
    errors.error(watch.cell, "a measure must be a number or a bool, but this is " +
                                 watch.program->describe(watch.type, watch.code));
  }
  if (watch.code.has_effect(added_since(0, watch.code.instructions), Effect::draws))
    errors.error(watch.cell, "this only looks at the run, so it may not use chance(), random() or pick()");
  check_named_agents(watch, errors);
}

// In a chart, a dot reads 0 or false where the agent lacks the name. Here that would be a check that cannot fail.
void WatchCompiler::check_named_agents(const Watch& watch, Compilation& errors) const {
  std::vector<StateIndex> states;
  for (const Property& property : watch.code.properties) {
    const std::uint32_t* row = property.agent == 0 ? nullptr : compiled_.agent_rows.find(property.agent);
    if (row == nullptr || property.kind == Property::Kind::alive) continue;
    const AgentRow& agent = compiled_.agents[*row];
    const Program& chart = *compiled_.charts[agent.chart].program;
    const bool is_state = property.kind == Property::Kind::state;
    if (is_state) chart.tree.list_ending_in(property.name, states);
    if (is_state ? !states.empty() : chart.find_variable(property) != nullptr) continue;
    errors.error(watch.cell, quoted(agent.name) + " has the chart " + quoted(chart.name) + ", which has no " +
                                 (is_state ? "state " : "variable ") + quoted(property.name));
  }
}

Watch WatchCompiler::for_outsider(const Cell& cell, std::optional<Type> wanted, Compilation& errors) const {
  Watch watch{cell, outsider_, constants_};
  compile(watch, wanted, {.outsider = true}, errors);
  const auto is_an_agents_own = [](const Instruction& instruction) {
    return instruction.op == Op::self || instruction.op == Op::timescale || instruction.op == Op::in_state;
  };
  if (std::any_of(watch.code.instructions.begin(), watch.code.instructions.end(), is_an_agents_own))
    errors.error(cell, "no agent works this out, so it may not use 'self' or 'timescale'; name the agent");
  return watch;
}

Watch WatchCompiler::for_chart(const Cell& cell, std::uint32_t chart, Compilation& errors) const {
  Watch watch{cell, compiled_.charts[chart].program, nullptr};
  compile(watch, Type::boolean, {}, errors);
  return watch;
}

// A dot reads the agent itself, so only a watch that looks at groups needs the world to keep track of changes.
void add_watch(WorldRuntime& world, const Watch& watch) {
  if (!watch.code.groups.empty()) world.note_new_code(watch.code);
}

Word evaluate(WorldRuntime& world, const Watch& watch, AgentId agent) {
  const ExactFloats exact;
  AgentClock clock = AgentClock::like(world.clock());
  const auto outsider = [&]() -> Agent {
    return {{watch.program.get()}, watch.constants->data(), nullptr, nullptr, {}, nullptr, &clock};
  };
  world.interpreter.select(agent ? world.agents.agent(agent) : outsider());
  const Word value = world.interpreter.evaluate(watch.code, watch.expression);
  world.interpreter.context.agent.clock = nullptr;  // An outsider's clock ends here.
  return value;
}

std::string values_read(WorldRuntime& world, const Watch& watch, AgentId agent) {
  evaluate(world, watch, agent);
  std::string text;
  world.interpreter.use_code(watch.code);
  for_each_term_value(expression_terms(*watch.program, watch.code, watch.expression), watch.code, watch.expression,
                      world.interpreter, [&](const GuardTerm& term, const std::optional<Value>& value) {
                        if (!value) return;
                        text += (text.empty() ? "" : ", ") + term.name + " = ";
                        append_text(*value, world, text);
                      });
  world.interpreter.forget_code();
  return text;
}

}  // namespace stance::detail
