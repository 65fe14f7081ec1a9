#include "testing/row_coverage.hpp"

namespace stance::detail {
namespace {

// Returns text such as "Hide | on Noise | to Watch".
std::string cells_text(const std::string& state, const RuleDraft& row) {
  std::string text = state.empty() ? "*" : state;
  for (const auto& [column, cell] :
       {std::pair{"on", &row.on}, std::pair{"condition", &row.condition}, std::pair{"if", &row.guard},
        std::pair{"do", &row.action}, std::pair{"to", &row.target}}) {
    if (!cell->blank()) text += std::string{" | "} + column + ' ' + cell->text;
  }
  return text;
}

}  // namespace

void RowCoverage::watch(const WorldProgram& compiled) {
  of_rule_.clear();
  for (const WorldProgram::Chart& chart : compiled.charts) {
    for (const Rule& rule : chart.program->rules) {
      const RuleDraft& row = chart.program->draft_of(rule);
      const Place& place = row.state.place;
      if (row.is_hook || place.file == nullptr) continue;
      const RowKey key{*place.file, place.row, row.on.text + '\n' + row.target.text};
      of_rule_[&rule] =
          &rows_.try_emplace(key, Row{cells_text(chart.program->tree[rule.state].path, row)}).first->second;
    }
  }
}

void RowCoverage::count(const Rule& rule, int firings) {
  if (const auto found = of_rule_.find(&rule); found != of_rule_.end()) found->second->firings += firings;
}

void RowCoverage::on_rule(const ExecutionContext& /*context*/, const Rule& rule, RuleOutcome outcome) {
  if (outcome == RuleOutcome::ran || outcome == RuleOutcome::chosen) count(rule, 1);
  if (outcome == RuleOutcome::lost) count(rule, -1);  // It was chosen, but the row of another region has won.
}

void RowCoverage::on_keep(const ExecutionContext& /*context*/, std::span<const Rule* const> rules, double /*until*/) {
  for (const Rule* rule : rules) count(*rule, 1);
}

std::vector<Diagnostic> RowCoverage::unfired_rows() const {
  std::vector<Diagnostic> warnings;
  for (const auto& [key, row] : rows_) {
    if (row.firings > 0) continue;
    warnings.push_back({Severity::warning, std::get<0>(key), std::to_string(std::get<1>(key)), "no test fired this row",
                        row.text, 0, row.text.size()});
  }
  return warnings;
}

}  // namespace stance::detail
