// Walks through the rows of one sheet, opens a table at each header, and adds the data rows to the draft.
#include "import/tables/sheet.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "import/tables/formula_errors.hpp"
#include "import/tables/guesses.hpp"
#include "import/tables/header.hpp"
#include "import/tables/parsed_sheet.hpp"
#include "import/tables/punctuation.hpp"
#include "import/tables/row_classifier.hpp"
#include "import/tables/table.hpp"

namespace stance::detail {
namespace {

class SheetReader {
 public:
  SheetReader(const Grid& grid, std::string_view name, WorldDraft& world, std::vector<PossibleTitle>& titles)
      : grid_(grid),
        diagnostics_(grid.context().diagnostics),
        world_(world),
        titles_(titles),
        cleaner_(grid),
        parsed_sheet_(grid, name) {
    chart_.name.text = trim(name);
  }

  std::optional<ChartDraft> read() && {
    RowClassifier classifier{grid_};
    for (const GridRow& row : grid_.rows()) {
      if (grid_.context().stopped()) return std::nullopt;
      read_row(row, classifier.next(table_ ? &*table_ : nullptr));
    }
    if (!table_ && first_headerless_ != nullptr) warn_of_headerless(*first_headerless_);
    std::move(parsed_sheet_).finish(world_);
    if (chart_.rules.size() < chart_.rules.capacity() / 2) chart_.rules.shrink_to_fit();
    if (chart_.name.place.row != 0) return std::move(chart_);
    // The declarations of a sheet without rules are shared by all charts.
    std::move(chart_.declarations.constants.begin(), chart_.declarations.constants.end(),
              std::back_inserter(world_.shared.constants));
    std::move(chart_.declarations.variables.begin(), chart_.declarations.variables.end(),
              std::back_inserter(world_.shared.variables));
    return std::nullopt;
  }

 private:
  void read_row(const GridRow& row, const RowRole& role) {
    if (row.marked_as_header) table_.reset();
    if (role.kind == RowRole::header) open_table(row, role);
    warn_of_cut_table(row);
    if (role.kind == RowRole::header) return;
    if (role.kind == RowRole::comment) return read_comment(row);
    warn_of_matrix(row);
    warn_of_formula_table(row);
    if (!table_) return read_headerless(row, role.match);
    if (role.is_ambiguous) {
      diagnostics_.warning(first_cell(row), "this row looks like a header, but no table has these columns; it is " +
                                                ("read as a row of the " + std::string{table_->layout().name}) +
                                                " table above");
    }
    TableRow table_row = table_->read(row);
    parsed_sheet_.add_data(row, *table_, table_row);
    if (role.kind == RowRole::title_or_data) {
      const Column key = table_->layout().key;
      titles_.push_back({table_row[key], key == Column::state, parsed_sheet_.as_comment(row)});
    }
    if (table_row.filled) add(table_row);
  }

  // In the notes to the left of a table, `#2` may be a number and not a comment, so it gets a warning.
  void read_comment(const GridRow& row) {
    parsed_sheet_.add_comment(row);
    const GridCell& first = row.cells.front();
    if (!table_ || table_->count_data_cells(row) < 2) return;
    if (table_->reads(first.column)) {
      if (!resembles_formula_error(first.text)) return;
      return diagnostics_.warning(first_cell(row),
                                  "this row is skipped as a comment, but " + quoted(first.text) +
                                      " may be a formula that failed; mend it, or put a space after the '#'");
    }
    if (!first.text.starts_with('#') || first.text.size() < 2 || !is_digit(first.text[1])) return;
    diagnostics_.warning(first_cell(row),
                         "this row starts with '#', so it is skipped as a comment; remove the '#' to use the row, or "
                         "put a space after it");
  }

  // A matrix starts after a blank row or a title. Under another table, it must also have a blank or telling corner.
  void warn_of_matrix(const GridRow& row) {
    const std::span<const GridRow> rows{&row, grid_.rows().data() + grid_.rows().size()};
    if (rows.size() < 2) return;
    const GridRow* above = &row == grid_.rows().data() ? nullptr : &row - 1;
    if (above != nullptr && above->number + 1 == row.number && above->cells.size() > 1) return;
    if (table_) {
      const std::string corner = fold(row.cells.front().text);
      const bool is_blank = row.cells.front().column > rows[1].cells.front().column;
      const bool is_telling = corner.starts_with("state") || corner.starts_with("event");
      if (table_->layout().table == Table::rules || (!is_blank && !is_telling)) return;
    }
    if (!starts_matrix(rows)) return;
    warned_of_headerless_ = true;
    diagnostics_.warning(first_cell(row), std::string{matrix_advice});
  }

  void warn_of_formula_table(const GridRow& row) {
    if (row.cells.size() < 2 || !same_name(row.cells[0].text, "formula")) return;
    const std::string second = fold(row.cells[1].text);
    if (second != "value" && second != "expression" && second != "start") return;
    if (&row != grid_.rows().data() && (&row - 1)->number + 1 == row.number) return;
    warned_of_headerless_ = true;
    diagnostics_.warning(
        first_cell(row),
        "formulas have no table of their own; list them under 'variable, type, start', with the type 'formula'");
  }

  // A table ends where another starts beside it. This warns if the first table has more rows.
  void warn_of_cut_table(const GridRow& row) {
    if (!table_beside_ || !table_ || row.cells.front().text.starts_with('#') ||
        table_beside_->count_data_cells(row) < 2)
      return;
    const Place header = table_->place();
    diagnostics_.warning(first_cell(row), "the " + std::string{table_beside_->layout().name} +
                                              " table ends where another starts beside it, in row " +
                                              std::to_string(header.row) +
                                              ", so its rows from here on are ignored; put tables one under another");
    table_beside_.reset();
  }

  // A title may have a few lines such as `Last edited, 1 March`. Anything larger may be a table with a wrong header, so
  // it gets a warning.
  void read_headerless(const GridRow& row, const HeaderMatch& match) {
    parsed_sheet_.add_comment(row);
    if (row.marked_as_header) {
      warned_of_headerless_ = true;
      return diagnostics_.warning(first_cell(row), "no table has these columns, so this one is ignored");
    }
    if (first_headerless_ == nullptr) first_headerless_ = &row;
    if (row.cells.size() == 1) return;
    if (row.cells.size() > 2 || match.named > 0 || ++headerless_pairs_ > 3) warn_of_headerless(row);
  }

  void warn_of_headerless(const GridRow& row) {
    if (std::exchange(warned_of_headerless_, true)) return;
    diagnostics_.warning(first_cell(row),
                         "rows with no header above them are ignored; put one such as 'state, on, if, do, to' "
                         "first, or start a comment with '#'");
  }

  void open_table(const GridRow& row, const RowRole& role) {
    const TableLayout& layout = *role.match.layout;
    const std::string header = "the header of the " + std::string{layout.name} + " table";
    if (role.match.degree == HeaderMatch::missing_key) {
      grid_.context().incomplete = true;
      diagnostics_.error(first_cell(row), header + " needs a column " + quoted(name_of(layout.key)));
    } else if (role.is_ambiguous) {
      diagnostics_.warning(first_cell(row), "this row is read as " + header +
                                                "; if it is one, put a blank row above it, and if not, change a name");
    }
    table_beside_ = std::exchange(table_, TableReader{grid_, row, layout, cleaner_});
    if (table_beside_ && table_beside_->overlaps(*table_)) table_beside_.reset();
    parsed_sheet_.add_header(row, *table_);
    first_headerless_ = nullptr;
    if (layout.table == Table::rules && chart_.name.place.row == 0) {
      chart_.name.place = table_->place();
      chart_.rules.reserve(static_cast<std::size_t>(&grid_.rows().back() - &row));
    }
    if (layout.table == Table::events) world_.has_events_table = true;
    if (layout.table == Table::inputs) world_.has_inputs_table = true;
    if (!table_->lacks(Column::expect)) world_.has_expect_column = true;
  }

  void add(TableRow& row) {
    using enum Column;
    switch (table_->layout().table) {
      case Table::rules:
        chart_.rules.push_back({row.take(state), row.take(kind), row.take(on), row.take(guard), row.take(condition),
                                row.take(action), row.take(target), std::move(row.note)});
        break;
      case Table::variables:
        chart_.declarations.variables.push_back(
            {row.take(variable), row.take(type), row.take(start), std::move(row.note)});
        break;
      case Table::constants: chart_.declarations.constants.push_back({row.take(constant), row.take(value)}); break;
      case Table::events: world_.events.push_back({row.take(event), row.take(type)}); break;
      case Table::conditions: world_.conditions.push_back({row.take(condition), std::move(row.slots)}); break;
      case Table::agents:
        world_.agents.push_back({row.take(agent), row.take(chart), row.take(count), std::move(row.starts)});
        break;
      case Table::inputs: add_input(row); break;
    }
  }

  void add_input(TableRow& row) {
    using enum Column;
    const auto is_filled = [&](Column column) { return !row[column].blank() && !is_dash(row[column].text); };
    const bool is_for_test = is_filled(expect) || is_filled(draws);
    if (is_filled(expect)) world_.expectations.push_back({row[at], row[agent], row.take(expect)});
    if (is_filled(draws)) world_.draws.push_back({row[at], row[agent], row.take(draws)});
    // An input lets its agent settle even if it does nothing else, and a check must not change the run.
    if (is_for_test && !is_filled(event) && !is_filled(value) && !is_filled(action)) return;
    world_.inputs.push_back({row.take(at), row.take(agent), row.take(event), row.take(value), row.take(action)});
  }

  Cell first_cell(const GridRow& row) const {
    return {row.cells.front().text, grid_.place(row.number, row.cells.front().column)};
  }

  const Grid& grid_;
  Diagnostics& diagnostics_;
  WorldDraft& world_;
  std::vector<PossibleTitle>& titles_;
  CellCleaner cleaner_;
  ParsedSheetBuilder parsed_sheet_;
  ChartDraft chart_;
  std::optional<TableReader> table_;
  std::optional<TableReader> table_beside_;    // the previous table, if it shares no column with `table_`
  const GridRow* first_headerless_ = nullptr;  // the first row with no header above it
  int headerless_pairs_ = 0;
  bool warned_of_headerless_ = false;
};

}  // namespace

std::optional<ChartDraft> read_tables(const Grid& grid, std::string_view name, WorldDraft& world,
                                      std::vector<PossibleTitle>& titles) {
  return SheetReader{grid, name, world, titles}.read();
}

}  // namespace stance::detail
