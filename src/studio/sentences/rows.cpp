// Classifies and describes the rows of a trace's charts.
#include "studio/sentences/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "syntax/parser.hpp"

namespace stance::studio {
namespace {

namespace syntax = detail::syntax;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

void add_condition_parts(const syntax::Expression& whole, std::vector<std::string>& parts) {
  using enum syntax::Expression::Kind;
  const syntax::Expression* node = &whole;
  while (node->kind == parentheses && !node->operands.empty()) node = node->operands.data();
  const bool is_chain = node->kind == chain && node->operands.size() > 1;
  if (is_chain && is_one_of(detail::fold(node->operands[1].prefix), {"and", "&&"})) {
    for (const syntax::Expression& operand : node->operands) add_condition_parts(operand, parts);
  } else {
    parts.emplace_back(node->text);
  }
}

}  // namespace

RowTrigger trigger_of_row(const nlohmann::json& row) {
  using enum syntax::TriggerKind;
  const syntax::Trigger trigger = syntax::parse_trigger(row.at("on").get<std::string_view>());
  if (trigger.kind == enter || trigger.kind == exit) return RowTrigger::entry_or_exit;
  if (trigger.kind == always || trigger.kind == tick) return RowTrigger::every_tick;
  if (trigger.kind != events) return RowTrigger::timer;
  const bool is_any = trigger.patterns.size() == 1 && trigger.patterns[0].kind == syntax::EventPattern::Kind::any;
  return is_any ? RowTrigger::any_event : RowTrigger::named_event;
}

RowTarget target_of_row(const nlohmann::json& row) {
  using enum syntax::Target::Kind;
  if (row.contains("keyword")) return row["keyword"] == "best" ? RowTarget::best : RowTarget::defer;
  const auto targets = syntax::parse_targets(row.at("to").get<std::string_view>(), [](auto) { return false; });
  if (targets.empty()) return RowTarget::none;
  if (targets.size() > 1 || targets[0].weight) return RowTarget::weighted;
  if (!targets[0].names_state()) return targets[0].kind == stay ? RowTarget::stay : RowTarget::back;
  return targets[0].kind == state ? RowTarget::state : RowTarget::resume;
}

bool waits_for_event(const nlohmann::json& row) {
  const RowTrigger trigger = trigger_of_row(row);
  return trigger == RowTrigger::any_event || trigger == RowTrigger::named_event;
}

bool is_hook(const nlohmann::json& row) {
  return row.at("do") == "C++" && target_of_row(row) == RowTarget::none &&
         trigger_of_row(row) != RowTrigger::entry_or_exit;
}

std::vector<std::string> condition_parts(const nlohmann::json& row) {
  std::vector<std::string> parts;
  add_condition_parts(syntax::parse_expression(row.at("if").get<std::string_view>()), parts);
  return parts;
}

std::string location_of(const nlohmann::json& row) {
  const std::string path = row.at("file");
  // A worksheet's name follows its file's name in brackets, and may contain a slash.
  std::string name = path.empty() ? "C++" : path.substr(path.find_last_of("/\\", path.find('[')) + 1);
  const std::int64_t number = row.at("row");
  if (number <= 0) return name;
  const std::string extension = detail::fold(name.substr(std::min(name.rfind('.'), name.size())));
  const bool has_lines =
      is_one_of(extension, {".scxml", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl"});
  return fmt::format("{} {} {}", name, has_lines ? "line" : "row", number);
}

std::string origin_of(const nlohmann::json& row) {
  return location_of(row) + (row.contains("used_at") ? ", used at " + location_of(row["used_at"]) : "");
}

std::string row_text(const nlohmann::json& row, const nlohmann::json& chart) {
  std::string text = chart.at("states").at(row.at("state").get<std::size_t>()).at("path");
  if (text.empty()) text = "*";
  for (const char* column : {"on", "if", "do", "to"}) {
    if (const std::string cell = row.at(column); !cell.empty()) text += fmt::format(" | {} {}", column, cell);
  }
  return text;
}

}  // namespace stance::studio
