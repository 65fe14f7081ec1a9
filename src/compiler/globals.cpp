// Compiles what belongs to a whole world and to no chart: its shared variables, and the groups of its agents table.
#include <algorithm>

#include "base/exact_floats.hpp"
#include "base/text.hpp"
#include "compiler/compile.hpp"
#include "syntax/names.hpp"

namespace stance::detail {

namespace {

constexpr std::string_view shared_word = "shared";

template <class Visit>
void for_each_variable(const WorldDraft& world, Visit visit) {
  for (const VariableDraft& variable : world.shared.variables) visit(variable);
  for (const ChartDraft& chart : world.charts) {
    for (const VariableDraft& variable : chart.declarations.variables) visit(variable);
  }
}

}  // namespace

// In `shared, private`, the word is the first option of a list.
bool is_shared(const VariableDraft& variable) {
  const std::string_view type = variable.type.text;
  const std::string_view word = type.substr(0, word_length(type));
  return same_name(word, shared_word) && !trim(type.substr(word.size())).starts_with(',');
}

std::string_view type_text(const VariableDraft& variable) {
  return trim(std::string_view{variable.type.text}.substr(is_shared(variable) ? shared_word.size() : 0));
}

std::shared_ptr<const Program> compile_declarations(Declarations declarations, const WorldNames& names,
                                                    Compilation& errors) {
  const ExactFloats exact;
  const auto program = std::make_shared<Program>();
  program->source = std::make_shared<ChartDraft>(ChartDraft{.declarations = std::move(declarations)});
  program->world_names = std::make_shared<WorldNames>(names);
  program->tree = StateTree{{StateNode{.subtree = {0, 1}}}, false};
  declare_globals(*program, errors);
  return program;
}

std::shared_ptr<const Program> compile_globals(const WorldDraft& world, const Declarations& added,
                                               const WorldNames& names, Compilation& errors) {
  std::vector<VariableDraft> variables;
  const auto add = [&](const VariableDraft& variable) {
    if (is_shared(variable)) variables.push_back(variable);
  };
  for_each_variable(world, add);
  for (const VariableDraft& variable : added.variables) add(variable);
  const auto needs_constants = [](const AgentDraft& agent) {
    return !agent.count.blank() && !is_digits(agent.count.text);
  };
  if (variables.empty() && std::none_of(world.agents.begin(), world.agents.end(), needs_constants)) return nullptr;
  return compile_declarations({world.shared.constants, std::move(variables)}, names, errors);
}

bool has_group_column(const WorldDraft& world) {
  bool is_variable = false;
  for_each_variable(world,
                    [&](const VariableDraft& variable) { is_variable |= same_name(variable.name.text, "group"); });
  return !is_variable;
}

bool is_group_cell(const StartDraft& start) { return same_name(start.variable->text, "group"); }

std::vector<std::string_view> listed_groups(const AgentDraft& agent) {
  const auto cell = std::find_if(agent.starts.begin(), agent.starts.end(), is_group_cell);
  std::vector<std::string_view> names;
  if (cell != agent.starts.end()) names = split(cell->value.text, ',');
  std::erase(names, std::string_view{});
  return names;
}

void read_group_column(const WorldDraft& world, WorldNames& names, Diagnostics& errors) {
  for (const AgentDraft& agent : world.agents) {
    for (const std::string_view group : listed_groups(agent)) {
      const Cell& cell = std::find_if(agent.starts.begin(), agent.starts.end(), is_group_cell)->value;
      if (group.find(' ') != std::string_view::npos) {
        errors.error(cell, group, quoted(group) + " cannot name a group; separate several groups with commas");
      } else if (check_name(group, "a group", cell, errors) && !names.agents.add(group, NameKind::group) &&
                 *names.agents.find(group) != NameKind::group) {
        errors.error(cell, group, quoted(group) + " names an agent, so it cannot name a group too");
      }
    }
  }
}

}  // namespace stance::detail
