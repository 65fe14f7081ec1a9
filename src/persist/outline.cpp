#include "persist/outline.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/limits.hpp"

namespace stance::detail {
namespace {

std::uint64_t hash_cells(std::initializer_list<const Cell*> cells) {
  std::uint64_t hash = empty_hash;
  for (const Cell* cell : cells) {
    for (const char letter : cell->text) {
      if (static_cast<unsigned char>(letter) > ' ') hash = extend_hash(hash, letter);
    }
    hash = extend_hash(hash, '\n');
  }
  return hash;
}

Outline::State outline_state(const Program& program, StateIndex index) {
  const StatePlan& plan = program.states[index];
  Outline::State state{program.tree[index].path, plan.since != missing};
  for (const Row& row : program.rows_of(index, Phase::tick)) {
    if (!is_timer(row.trigger)) continue;
    const RuleDraft& rule = program.source->rules[row.rule];
    state.timers.push_back(
        {row.trigger, hash_cells({&rule.on}), hash_cells({&rule.guard, &rule.condition, &rule.action, &rule.target})});
  }
  if (plan.layout != missing) {
    state.locals = shape_of(program.layouts[plan.layout]);
    state.locals_type = program.layouts[plan.layout].type;
  }
  return state;
}

constexpr std::uint64_t timer_number(Trigger trigger) {
  return static_cast<std::uint64_t>(trigger) - static_cast<std::uint64_t>(Trigger::after);
}
static_assert(timer_number(Trigger::sustained) == 1 && timer_number(Trigger::every) == 2, "saves hold these numbers");

}  // namespace

std::uint32_t Outline::State::times() const {
  std::uint32_t count = keeps_time ? 1 : 0;
  for (const Timer& timer : timers) count += timer.times();
  return count;
}

Outline outline_of(const Program& program) {
  Outline outline{program.name, {}, {}};
  for (StateIndex state = 0; state < program.tree.size(); ++state)
    outline.states.push_back(outline_state(program, state));
  for (const VariableInfo& variable : program.variables) {
    outline.variables.push_back(
        {variable.name, std::min(variable.type, Type::first_options), static_cast<bool>(variable.load)});
    if (variable.type < Type::first_options) continue;
    outline.variables.back().options.assign(program.options(variable.type).begin(),
                                            program.options(variable.type).end());
  }
  return outline;
}

void write_outline(const Outline& outline, ByteWriter& writer) {
  writer.name(outline.name);
  writer.number(outline.states.size());
  for (const Outline::State& state : outline.states) {
    writer.name(state.path);
    writer.number(state.keeps_time ? 1 : 0);
    writer.number(state.timers.size());
    for (const Outline::Timer& timer : state.timers) {
      writer.number(timer_number(timer.trigger));
      writer.fixed(timer.when);
      writer.fixed(timer.what);
    }
    write_shape(state.locals, writer);
  }
  writer.number(outline.variables.size());
  for (const Outline::Variable& variable : outline.variables) {
    writer.name(variable.name);
    writer.number(static_cast<std::uint64_t>(variable.type));
    writer.number(variable.is_bound ? 1 : 0);
    writer.number(variable.options.size());
    for (const std::string_view option : variable.options) writer.name(option);
  }
}

Outline read_outline(ByteReader& reader) {
  Outline outline{reader.name(), {}, {}};
  outline.states.resize(reader.count(5));
  for (Outline::State& state : outline.states) {
    state.path = reader.name();
    state.keeps_time = reader.flag();
    state.timers.resize(reader.count(17));
    for (Outline::Timer& timer : state.timers) {
      timer = {static_cast<Trigger>(reader.index(3) + static_cast<unsigned>(Trigger::after)), reader.fixed(),
               reader.fixed()};
    }
    state.locals = read_shape(reader);
    reader.expect(state.path.size() <= limits::path_bytes && (state.keeps_time || state.timers.empty()),
                  "a state is not valid");
  }
  outline.variables.resize(reader.count(4));
  for (Outline::Variable& variable : outline.variables) {
    variable.name = reader.name();
    variable.type = static_cast<Type>(reader.number(static_cast<std::uint64_t>(Type::first_options)));
    variable.is_bound = reader.flag();
    variable.options.resize(reader.count());
    for (std::string_view& option : variable.options) option = reader.name();
  }
  reader.expect(!outline.states.empty(), "a chart has no states");
  return outline;
}

}  // namespace stance::detail
