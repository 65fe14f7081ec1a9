#include "testing/test_sheet.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "import/tables/csv.hpp"
#include "stance/world.hpp"

namespace stance::detail {

void TestSheet::start_as(const WorldDraft& world, double rate) {
  for (const auto& [name, value] : world.overrides) constants.push_back({name.text, value.text});
  if (rate != WorldOptions{}.rate) constants.push_back({"(rate)", shortest_text(rate)});
  for (const InputDraft& input : world.inputs)
    rows.push_back({input.at.text, input.agent.text, input.event.text, input.value.text, input.action.text});
}

std::string TestSheet::csv() const {
  using Column = std::pair<std::string_view, std::string Row::*>;
  std::vector<Column> columns{{"at", &Row::at},        {"agent", &Row::agent}, {"event", &Row::event},
                              {"value", &Row::value},  {"do", &Row::action},   {"draws", &Row::draws},
                              {"expect", &Row::expect}};
  std::erase_if(columns, [&](const Column& column) {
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
  std::transform(columns.begin(), columns.end(), cells.begin(), [](const Column& column) { return column.first; });
  append_csv_row(cells, text);
  for (const Row& row : rows) {
    std::transform(columns.begin(), columns.end(), cells.begin(),
                   [&](const Column& column) { return row.*column.second; });
    append_csv_row(cells, text);
  }
  return text;
}

}  // namespace stance::detail
