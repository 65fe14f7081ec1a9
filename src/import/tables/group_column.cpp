// Finds the `group` column of an agents table that has another heading for it.
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "base/text.hpp"
#include "import/tables/final_passes.hpp"
#include "import/tables/header.hpp"
#include "import/tables/punctuation.hpp"

namespace stance::detail {
namespace {

// The names of all variables and constants, in lower case.
std::set<std::string> declared_names(const WorldDraft& world) {
  std::set<std::string> names;
  const auto add = [&](const Declarations& declarations) {
    for (const VariableDraft& variable : declarations.variables) names.insert(fold(variable.name.text));
    for (const ConstantDraft& constant : declarations.constants) names.insert(fold(constant.name.text));
  };
  add(world.shared);
  for (const ChartDraft& chart : world.charts) add(chart.declarations);
  return names;
}

// The game may bind a variable that no sheet declares. The cells of its column are then values, and not new names.
bool lists_new_names(std::string_view text, const std::set<std::string>& declared) {
  const std::vector<std::string_view> names = split(text, ',');
  return is_dash(text) || std::all_of(names.begin(), names.end(), [&](std::string_view name) {
           const std::string word = fold(name);
           const bool is_value = declared.contains(word) || word == "true" || word == "false" || word == "index";
           return word.empty() || (word_length(word) == word.size() && !is_digit(word[0]) && !is_value);
         });
}

void rename_in_parsed_sheets(WorldDraft& world, const Cell& heading) {
  for (ParsedSheet& sheet : world.parsed_sheets) {
    for (ParsedRow& row : sheet.rows) {
      if (row.place.file == heading.place.file && row.place.row == heading.place.row)
        std::replace(row.cells.begin(), row.cells.end(), heading.text, std::string{"group"});
    }
  }
}

}  // namespace

void name_group_columns(WorldDraft& world) {
  const std::set<std::string> declared = declared_names(world);
  if (declared.contains("group")) return;
  std::set<const Cell*> others;  // headings that must stay as they are
  for (const AgentDraft& agent : world.agents) {
    const auto could_be_group = [&](const StartDraft& start) {
      return is_group_heading(start.variable->text) && !declared.contains(fold(start.variable->text));
    };
    const bool is_only_one = std::count_if(agent.starts.begin(), agent.starts.end(), could_be_group) == 1;
    for (const StartDraft& start : agent.starts) {
      if (!is_only_one || !could_be_group(start) || !lists_new_names(start.value.text, declared))
        others.insert(start.variable.get());
    }
  }
  std::map<std::shared_ptr<const Cell>, std::shared_ptr<const Cell>> renamed;
  for (AgentDraft& agent : world.agents) {
    for (StartDraft& start : agent.starts) {
      if (others.contains(start.variable.get())) continue;
      std::shared_ptr<const Cell>& heading = renamed[start.variable];
      if (heading == nullptr) {
        rename_in_parsed_sheets(world, *start.variable);
        heading = std::make_shared<const Cell>(Cell{"group", start.variable->place});
      }
      start.variable = heading;
    }
  }
}

}  // namespace stance::detail
