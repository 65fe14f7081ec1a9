#include "tables/sheet.hpp"

#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "chart/text.hpp"
#include "tables/header.hpp"
#include "tables/table.hpp"

namespace stance::detail {
namespace {

template <class T>
void move_onto(std::vector<T>& to, std::vector<T>& from) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

class SheetReader {
 public:
  SheetReader(const Grid& grid, WorldDraft& world)
      : grid_(grid), diagnostics_(grid.reading().diagnostics), world_(world) {}

  void read(std::string_view name) {
    std::uint32_t previous = 0;
    for (const GridRow& row : grid_.rows()) {
      if (grid_.reading().stopped()) return;
      if (is_comment(row)) continue;
      read_row(row, row.number > previous + 1);
      previous = row.number;
    }
    if (rules_header_) {
      chart_.name = {std::string{trim(name)}, *rules_header_};
      world_.charts.push_back(std::move(chart_));
    } else {
      move_onto(world_.shared.constants, chart_.declarations.constants);
      move_onto(world_.shared.variables, chart_.declarations.variables);
    }
  }

 private:
  bool is_comment(const GridRow& row) const {
    const GridCell& first = row.cells.front();
    return !row.known_header && first.text.starts_with('#') && (!table_ || first.column <= table_->first_column());
  }

  void read_row(const GridRow& row, bool after_gap) {
    if (row.known_header) table_.reset();
    const HeaderMatch likeness = header_likeness(row.cells);
    const bool could_be_data = table_ && table_->covers(row);
    // Two names among values, such as a variable `state` with options `on, off` that starts `on`, are a coincidence.
    const bool coincidence = could_be_data && !likeness.only_labels && likeness.named <= 2 &&
                             likeness.named < row.cells.size() &&
                             (likeness.degree == HeaderMatch::header || !after_gap);
    if (likeness.degree >= HeaderMatch::keyless && !coincidence) {
      open_table(row, likeness, could_be_data && !after_gap);
    } else if (table_) {
      if (likeness.degree == HeaderMatch::faint && after_gap) {
        diagnostics_.warning(first_cell(row), "this row looks like a header, but no table has these columns; it is " +
                                                  ("read as a row of the " + std::string{table_->layout().name}) +
                                                  " table above");
      }
      if (std::optional<TableRow> sorted = table_->read(row)) add(*sorted);
    } else if (row.known_header) {
      diagnostics_.warning(first_cell(row), "no table has these columns, so this one is ignored");
    } else if (!std::exchange(warned_of_headless_rows_, true)) {
      diagnostics_.warning(first_cell(row),
                           "rows with no header above them are ignored; put one such as 'state, on, if, do, to' "
                           "first, or start a comment with '#'");
    }
  }

  void open_table(const GridRow& row, const HeaderMatch& likeness, bool amid_data) {
    const TableLayout& layout = *likeness.layout;
    const std::string header = "the header of the " + std::string{layout.name} + " table";
    if (likeness.degree == HeaderMatch::keyless) {
      diagnostics_.error(first_cell(row), header + " needs a column " + quoted(name_of(layout.key)));
    } else if (likeness.degree == HeaderMatch::header && amid_data && likeness.named <= 2 &&
               likeness.named < row.cells.size() && layout.table != Table::agents) {
      diagnostics_.warning(first_cell(row), "this row is read as " + header +
                                                "; if it is one, put a blank row above it, and if not, change a name");
    }
    table_.emplace(grid_, row, layout);
    if (layout.table == Table::rules && !rules_header_) rules_header_ = table_->place();
    if (layout.table == Table::events) world_.has_events_table = true;
    if (layout.table == Table::inputs) world_.has_inputs_table = true;
  }

  void add(TableRow& row) {
    using enum Column;
    switch (table_->layout().table) {
      case Table::rules:
        chart_.rules.push_back({row.take(state), row.take(kind), row.take(on), row.take(guard), row.take(condition),
                                row.take(action), row.take(target)});
        break;
      case Table::variables:
        chart_.declarations.variables.push_back({row.take(variable), row.take(type), row.take(start)});
        break;
      case Table::constants: chart_.declarations.constants.push_back({row.take(constant), row.take(value)}); break;
      case Table::events: world_.events.push_back({row.take(event), row.take(type)}); break;
      case Table::conditions: world_.conditions.push_back({row.take(condition), std::move(row.slots)}); break;
      case Table::agents:
        world_.agents.push_back({row.take(agent), row.take(chart), row.take(count), std::move(row.starts)});
        break;
      case Table::inputs:
        world_.inputs.push_back({row.take(at), row.take(agent), row.take(event), row.take(value), row.take(action)});
        break;
    }
  }

  Cell first_cell(const GridRow& row) const {
    return {row.cells.front().text, grid_.place(row.number, row.cells.front().column)};
  }

  const Grid& grid_;
  Diagnostics& diagnostics_;
  WorldDraft& world_;
  ChartDraft chart_;
  std::optional<Place> rules_header_;
  std::optional<TableReader> table_;
  bool warned_of_headless_rows_ = false;
};

}  // namespace

void add_sheet(const Grid& grid, std::string_view name, WorldDraft& world) { SheetReader{grid, world}.read(name); }

}  // namespace stance::detail
