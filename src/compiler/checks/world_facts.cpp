#include "compiler/checks/world_facts.hpp"

#include <algorithm>
#include <limits>

#include "compiler/checks/rule_analysis.hpp"

namespace stance::detail::checks {
namespace {

constexpr std::uint64_t key_of_all = hash_name("all");

// The instruction at `index` must be a `remove`.
bool is_remove_self(const Code& code, std::uint32_t index) {
  if (index == 0) return false;
  const Instruction& before = code.instructions[index - 1];
  return before.op == Op::self && before.out == code.instructions[index].a;
}

}  // namespace

WorldFacts::WorldFacts(const WorldProgram& world) : compiled(world), charts_(world.charts.size()) {
  for (std::uint32_t chart = 0; chart < charts_.size(); ++chart) {
    read_actions(chart, world.charts[chart].program->code);
    read_actions(chart, world.charts[chart].code);
    has_cpp_charts_ = has_cpp_charts_ || world.charts[chart].program->builder_spec != nullptr;
  }
  any_may_be_removed_ = any_may_be_removed_ || has_cpp_charts_ || groups_[key_of_all].is_removed;
  for (const AgentRow& row : world.agents) add_row(row);
  for (auto& [key, group] : groups_) {
    std::sort(group.charts.begin(), group.charts.end());
    group.charts.erase(std::unique(group.charts.begin(), group.charts.end()), group.charts.end());
  }
}

void WorldFacts::read_actions(std::uint32_t chart, const Code& code) {
  const Program& program = *compiled.charts[chart].program;
  for (std::uint32_t index = 0; index < code.instructions.size(); ++index) {
    const Instruction& step = code.instructions[index];
    if (step.op == Op::spawn) {
      std::uint64_t& largest = largest_spawns_.try_emplace(code.spawn_sites[step.item]->row.key, 1).first->second;
      largest = std::max(largest, fixed_spawn_count(program, code, step));
    } else if (step.op == Op::set_timescale) {
      const std::optional<Word> bits = constant_bits(program, code, step.a);
      double& largest = &code == &program.code ? charts_[chart].timescale : timescale_of_inputs_;
      largest = larger(largest, bits ? double{as_real(*bits)} : std::numeric_limits<double>::infinity());
    } else if (step.op == Op::remove_group) {
      groups_[code.names[step.item].key].is_removed = true;
    } else if (step.op == Op::remove) {
      // Charts may share the code of an input, so its `self` may be any agent.
      const bool is_own = &code == &program.code && is_remove_self(code, index);
      (is_own ? charts_[chart].may_be_removed : any_may_be_removed_) = true;
    }
  }
}

void WorldFacts::add_row(const AgentRow& row) {
  const auto spawn = largest_spawns_.find(hash_name(row.name));
  const bool is_spawned = spawn != largest_spawns_.end();
  const std::uint64_t agents = row.count + (is_spawned ? spawn->second : 0);
  ChartFacts& chart = charts_[row.chart];
  chart.agents += agents;
  chart.is_spawned = chart.is_spawned || is_spawned;
  groups_[key_of_all].agents += agents;
  for (const std::uint64_t key : row.groups) {
    GroupFacts& group = groups_[key];
    group.charts.push_back(row.chart);
    group.agents += agents;
    group.is_filled_by_game = group.is_filled_by_game || agents == 0;
    chart.may_be_removed = chart.may_be_removed || group.is_removed;
  }
}

std::uint32_t WorldFacts::chart_of_row(const AgentOrGroupName& row) const {
  const std::uint32_t* index = compiled.agent_rows.find(row.key);
  return index != nullptr ? compiled.agents[*index].chart : missing;
}

bool WorldFacts::joins(const AgentOrGroupName& row, std::uint64_t group) const {
  const std::uint32_t* index = compiled.agent_rows.find(row.key);
  return index != nullptr ? compiled.agents[*index].joins(group) : group == row.key || group == key_of_all;
}

// A game that has charts of its own, or that fills a group itself, may well put agents of any chart into it.
std::span<const std::uint32_t> WorldFacts::charts_in(std::uint64_t group) const {
  const auto found = groups_.find(group);
  if (has_cpp_charts_ || found == groups_.end() || found->second.is_filled_by_game) return {};
  return found->second.charts;
}

std::uint64_t WorldFacts::agents_in(std::uint64_t group) const {
  const auto found = groups_.find(group);
  return found == groups_.end() ? 0 : found->second.agents;
}

bool WorldFacts::removes_itself(std::uint32_t chart, Range actions) const {
  const Code& code = compiled.charts[chart].program->code;
  for (std::uint32_t index = actions.first; index < actions.end(); ++index) {
    const Instruction& step = code.instructions[index];
    if (step.op == Op::remove && is_remove_self(code, index)) return true;
    if (step.op != Op::remove_group) continue;
    const std::span<const std::uint32_t> members = charts_in(code.names[step.item].key);
    if (members.empty() || std::binary_search(members.begin(), members.end(), chart)) return true;
  }
  return false;
}

std::uint64_t fixed_spawn_count(const Program& program, const Code& code, const Instruction& spawn) {
  const Word count = constant_bits(program, code, spawn.a).value_or(0);
  return static_cast<std::uint64_t>(std::max(as_int(count), 0));
}

}  // namespace stance::detail::checks
