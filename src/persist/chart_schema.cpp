#include "persist/chart_schema.hpp"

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

ChartSchema::State state_schema(const Program& program, StateIndex index) {
  const StateInfo& info = program.states[index];
  ChartSchema::State state{program.tree[index].path, info.entry_time != missing};
  program.for_each_timer(index, [&](const Timer& timer, const Rule& rule) {
    const RuleDraft& draft = program.draft_of(rule);
    state.timers.push_back({timer.kind, hash_cells({&draft.on}),
                            hash_cells({&draft.guard, &draft.condition, &draft.action, &draft.target})});
  });
  if (info.locals_layout != missing) state.locals = program.layouts[info.locals_layout];
  return state;
}

}  // namespace

std::uint32_t ChartSchema::State::time_count() const {
  std::uint32_t count = has_entry_time ? 1 : 0;
  for (const Timer& timer : timers) count += timer.time_count();
  return count;
}

ChartSchema chart_schema_of(const Program& program) {
  ChartSchema schema{program.name, {}, {}};
  for (StateIndex state = 0; state < program.tree.size(); ++state)
    schema.states.push_back(state_schema(program, state));
  for (const SlotInfo& variable : program.schema.named()) {
    schema.variables.push_back(
        {variable.name, std::min(variable.type, Type::first_options), static_cast<bool>(variable.getter)});
    if (variable.type < Type::first_options) continue;
    const std::vector<std::string>& options = program.options(variable.type);
    schema.variables.back().options.assign(options.begin(), options.end());
  }
  return schema;
}

void write_chart_schema(const ChartSchema& schema, ByteWriter& writer) {
  writer.name(schema.name);
  writer.number(schema.states.size());
  for (const ChartSchema::State& state : schema.states) {
    writer.name(state.path);
    writer.flag(state.has_entry_time);
    writer.number(state.timers.size());
    for (const ChartSchema::Timer& timer : state.timers) {
      writer.number(timer.kind);
      writer.fixed(timer.on_hash);
      writer.fixed(timer.rest_hash);
    }
    write_struct_layout(state.locals, writer);
  }
  writer.number(schema.variables.size());
  for (const ChartSchema::Variable& variable : schema.variables) {
    writer.name(variable.name);
    writer.number(static_cast<std::uint64_t>(variable.type));
    writer.flag(variable.is_bound);
    writer.number(variable.options.size());
    for (const std::string_view option : variable.options) writer.name(option);
  }
}

ChartSchema read_chart_schema(ByteReader& reader) {
  ChartSchema schema{reader.name(), {}, {}};
  schema.states.resize(reader.count(5));
  for (ChartSchema::State& state : schema.states) {
    state.path = reader.name();
    state.has_entry_time = reader.flag();
    state.timers.resize(reader.count(17));
    for (ChartSchema::Timer& timer : state.timers) timer = {reader.word(), reader.fixed(), reader.fixed()};
    state.locals = read_struct_layout(reader);
    reader.expect(state.path.size() <= limits::path_bytes && (state.has_entry_time || state.timers.empty()),
                  "a state is not valid");
  }
  schema.variables.resize(reader.count(4));
  for (ChartSchema::Variable& variable : schema.variables) {
    variable.name = reader.name();
    variable.type = reader.enumerator(Type::first_options);
    variable.is_bound = reader.flag();
    variable.options.resize(reader.count());
    for (std::string_view& option : variable.options) option = reader.name();
  }
  reader.expect(!schema.states.empty(), "a chart has no states");
  return schema;
}

}  // namespace stance::detail
