// Classifies and describes the rows of a trace's charts.
#include "inspection/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace stance::cli {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string folded_cell(const nlohmann::json& row, const char* column) {
  return detail::fold(row.at(column).get<std::string_view>());
}

// Returns the first word of `text`, or "" if nothing follows that word.
std::string_view leading_keyword(std::string_view text) {
  const std::size_t end = text.find_first_of(" \t\r\n(");
  return end == std::string_view::npos ? "" : text.substr(0, end);
}

}  // namespace

RowTrigger trigger_of_row(const nlohmann::json& row) {
  const std::string on = folded_cell(row, "on");
  if (is_one_of(on, {"enter", "entry", "exit"})) return RowTrigger::entry_or_exit;
  if (is_one_of(on, {"", "tick", "update"})) return RowTrigger::every_tick;
  if (is_one_of(leading_keyword(on), {"after", "for", "every"})) return RowTrigger::timer;
  return on == "any" ? RowTrigger::any_event : RowTrigger::named_event;
}

RowTarget target_of_row(const nlohmann::json& row) {
  const std::string to = folded_cell(row, "to");
  if (to.empty()) return RowTarget::none;
  if (to == "stay") return RowTarget::stay;
  if (to == "back") return RowTarget::back;
  if (to.find_first_of(",:") != std::string::npos) return RowTarget::weighted;
  return leading_keyword(to) == "resume" ? RowTarget::resume : RowTarget::state;
}

bool waits_for_event(const nlohmann::json& row) {
  const RowTrigger trigger = trigger_of_row(row);
  return trigger == RowTrigger::any_event || trigger == RowTrigger::named_event;
}

bool is_hook(const nlohmann::json& row) {
  return row.at("do") == "C++" && target_of_row(row) == RowTarget::none &&
         trigger_of_row(row) != RowTrigger::entry_or_exit;
}

std::string location_of(const nlohmann::json& row) {
  const std::string path = row.at("file");
  // A worksheet's name follows its file's name in brackets, and may contain a slash.
  const std::string name = path.empty() ? "C++" : path.substr(path.find_last_of("/\\", path.find('[')) + 1);
  const std::int64_t number = row.at("row");
  if (number <= 0) return name;
  const std::string extension = detail::fold(name.substr(std::min(name.rfind('.'), name.size())));
  const bool has_lines =
      is_one_of(extension, {".scxml", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl"});
  return fmt::format("{} {} {}", name, has_lines ? "line" : "row", number);
}

std::string row_text(const nlohmann::json& row, const nlohmann::json& chart) {
  std::string text = chart.at("states").at(row.at("state").get<std::size_t>()).at("path");
  if (text.empty()) text = "*";
  for (const char* column : {"on", "if", "do", "to"}) {
    if (const std::string cell = row.at(column); !cell.empty()) text += fmt::format(" | {} {}", column, cell);
  }
  return text;
}

}  // namespace stance::cli
