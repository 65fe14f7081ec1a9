#include "compiler/checks/row_copies.hpp"

#include <algorithm>
#include <utility>

namespace stance::detail::checks {

RowCopies::RowCopies(const WorldProgram& compiled, bool is_whole_world)
    : compiled_(compiled), is_whole_world_(is_whole_world) {
  NameTable<std::uint32_t> numbers;
  for (const WorldProgram::Chart& chart : compiled.charts) {
    const ChartDraft& source = *chart.program->source;
    std::vector<std::uint32_t>& sheets = sheet_of_layer_.emplace_back();
    for (std::size_t layer = 0; layer < std::max<std::size_t>(source.layers.size(), 1); ++layer) {
      const std::string& name = layer == 0 ? source.name.text : source.layers[layer].sheet;
      if (numbers.add(name, size_of(sheets_))) sheets_.emplace_back();
      sheets.push_back(*numbers.find(name));
    }
    std::vector<std::uint32_t> last_rows(sheets.size(), missing);  // by layer
    for (std::uint32_t draft = 0; draft < source.rules.size(); ++draft) {
      const std::uint32_t layer = source.rules[draft].layer;
      const std::uint32_t row = source.written_row(draft);
      std::vector<Totals>& rows = sheets_[sheets[layer]];
      if (rows.size() <= row) rows.resize(std::size_t{row} + 1);
      ++rows[row].copies;
      if (std::exchange(last_rows[layer], row) != row) ++rows[row].uses;
    }
  }
}

bool RowCopies::confirms(const Finding& finding) {
  const ChartDraft& source = *compiled_.charts[finding.chart].program->source;
  const std::uint32_t layer = source.rules[finding.draft].layer;
  if (layer != 0 && !is_whole_world_) return false;
  const Totals& totals = sheets_[sheet_of_layer_[finding.chart][layer]][source.written_row(finding.draft)];
  if (totals.copies == 1 && source.layers.empty()) return true;
  const bool needs_all_states = finding.topic == Topic::never_fires;
  std::set<Maker>& makers = makers_[{&totals, finding.topic, finding.detail}];
  return makers.emplace(finding.chart, needs_all_states ? finding.draft : layer).second &&
         makers.size() == (needs_all_states ? totals.copies : totals.uses);
}

}  // namespace stance::detail::checks
