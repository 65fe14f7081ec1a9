#include "compiler/catalog.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "compiler/compile.hpp"

namespace stance::detail {

const Catalog& Catalog::read(const Program& asker) {
  if (std::exchange(is_read_, true)) return *this;
  NameTable<bool> replaced;
  if (sources_.own_sheet) {
    replaced.add(*sources_.own_sheet, true);
    add(asker);
  }
  for (const Program* chart : sources_.built) {
    replaced.add(chart->sheet_name, true);
    add(*chart);
  }
  if (sources_.sheets == nullptr) return *this;
  Compilation ignored;  // Each sheet's own compilation reports its errors.
  const Library library = library_of(*sources_.sheets);
  const NameTable<bool> only_for_use = sheets_only_for_use(*sources_.sheets);
  for (const ChartDraft& sheet : sources_.sheets->charts) {
    if (replaced.contains(sheet.name.text) || only_for_use.contains(sheet.name.text)) continue;
    const std::shared_ptr<const ChartDraft> borrowed{std::shared_ptr<void>{}, &sheet};
    declared_.push_back(declare_chart(borrowed, sources_.sheets->shared, library, asker.world_names, ignored).program);
    add(*declared_.back());
  }
  lacks_names_ = !sources_.own_sheet && (ignored.has_unread_use || ignored.exhausted());
  return *this;
}

void Catalog::add(const Program& chart) {
  charts_.push_back(&chart);
  by_name_.add(chart.name, &chart);
  by_name_.add(chart.sheet_name, &chart);
  for (const std::string& name : chart.symbols.names()) {
    const Symbol& symbol = *chart.symbols.find(name);
    if (symbol.kind != Symbol::Kind::variable && symbol.kind != Symbol::Kind::option) continue;
    NameTable<Entry>& table = symbol.kind == Symbol::Kind::variable ? variables_ : options_;
    if (table.add(name, {&chart, symbol}) || symbol.type == Type::unknown) continue;
    Entry& first = table.at(name);
    if (first.symbol.type == Type::unknown) {
      first = {&chart, symbol};
    } else if (first.chart->type_key(first.symbol.type) != chart.type_key(symbol.type)) {
      first = {first.chart, first.symbol, &chart, symbol.type};
    }
  }
}

bool Catalog::has_state(std::string_view path) const {
  return std::any_of(charts_.begin(), charts_.end(), [&](const Program* chart) {
    return chart->tree.size() > 0 && (chart->tree.find(path, 0) != missing || chart->tree.is_ambiguous(path));
  });
}

std::string Catalog::suggest_state(std::string_view path) const {
  Suggestion suggestion{path};
  for (const Program* chart : charts_) {
    for (StateIndex state = 1; state < chart->tree.size(); ++state)
      suggestion.consider(chart->tree[state].name()).consider(chart->tree[state].path);
  }
  return suggestion.text();
}

}  // namespace stance::detail
