#include "testing/test_sheet.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "debug/world_details.hpp"
#include "import/tables/csv.hpp"

namespace stance::detail {
namespace {

void add_term(const std::string& term, std::string& condition) {
  condition += (condition.empty() ? "" : " and ") + term;
}

// Floats and agents are left out, since a cell cannot hold every such value.
void add_equalities(const std::vector<Variable>& variables, std::string& condition) {
  for (const Variable& variable : variables) {
    const std::string name{variable.name};
    if (const bool* truth = std::get_if<bool>(&variable.value)) add_term((*truth ? "" : "not ") + name, condition);
    if (const auto* number = std::get_if<std::int32_t>(&variable.value))
      add_term(name + " == " + std::to_string(*number), condition);
    if (const auto* option = std::get_if<std::string_view>(&variable.value))
      add_term(name + " == " + std::string{*option}, condition);
  }
}

}  // namespace

std::vector<std::pair<std::string, std::string>> describe_present(const World& world) {
  constexpr std::size_t most_agents = 20;
  const std::vector<AgentId> agents = world.agents();
  const auto is_running = [&](AgentId agent) { return world.status(agent) == Status::running; };
  const std::string count =
      "count(all, true) == " + std::to_string(std::count_if(agents.begin(), agents.end(), is_running));
  std::string whole = count;
  add_equalities(world.variables(), whole);
  std::vector<std::pair<std::string, std::string>> lines;
  if (whole != count || agents.empty() || agents.size() > most_agents) lines.emplace_back("", whole);
  for (const AgentId agent : std::span{agents}.first(std::min(agents.size(), most_agents))) {
    std::string& condition = lines.emplace_back(world.name(agent), "").second;
    for (const std::string_view state : world.states(agent)) add_term("in(" + std::string{state} + ")", condition);
    add_equalities(world.variables(agent), condition);
  }
  return lines;
}

void TestSheet::start_as(const WorldDraft& world, const World& played) {
  start_as(world, played.rate());
  if (played.seed() != 0 || may_draw(played)) constants.push_back({"(seed)", std::to_string(played.seed())});
  for (const auto& [at, agent, draws] : world.draws)
    rows.push_back({.at = at.text, .agent = agent.text, .draws = draws.text});
}

void TestSheet::start_as(const WorldDraft& world, double rate) {
  for (const auto& [name, value] : world.overrides) constants.push_back({name.text, value.text});
  if (rate != WorldOptions{}.rate) constants.push_back({"(rate)", shortest_text(rate)});
  for (const InputDraft& input : world.inputs)
    rows.push_back({input.at.text, input.agent.text, input.event.text, input.value.text, input.action.text});
}

std::string TestSheet::csv() const {
  using TestColumn = std::pair<std::string_view, std::string Row::*>;
  std::vector<TestColumn> columns{{"at", &Row::at},        {"agent", &Row::agent}, {"event", &Row::event},
                                  {"value", &Row::value},  {"do", &Row::action},   {"draws", &Row::draws},
                                  {"expect", &Row::expect}};
  std::erase_if(columns, [&](const TestColumn& column) {
    return std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return (row.*column.second).empty(); });
  });

  std::string text;
  append_csv_row({"# " + comment}, text);
  if (!constants.empty()) {
    text += "constant,value\n";
    for (const auto& [name, value] : constants) append_csv_row({name, value}, text);
    text += '\n';
  }
  std::vector<std::string> cells(columns.size());
  std::transform(columns.begin(), columns.end(), cells.begin(), [](const TestColumn& column) { return column.first; });
  append_csv_row(cells, text);
  for (const Row& row : rows) {
    std::transform(columns.begin(), columns.end(), cells.begin(),
                   [&](const TestColumn& column) { return row.*column.second; });
    append_csv_row(cells, text);
  }
  return text;
}

}  // namespace stance::detail
