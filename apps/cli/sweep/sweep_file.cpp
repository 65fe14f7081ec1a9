// Writes the runs of a sweep as a table, with one row for each.
#include <fmt/format.h>

#include <cmath>

#include "convert/workbook_file.hpp"
#include "convert/workbook_text.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/world_reader.hpp"
#include "output_file.hpp"
#include "sweep/sweep_results.hpp"
#include "temporary_folder.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

std::vector<std::string> header_of_runs(const SweepCommand& command) {
  std::vector<std::string> cells{"seed"};
  for (const SweptConstant& constant : command.constants) cells.push_back(constant.name);
  cells.emplace_back("tick");
  for (const Measure& measure : command.measures) cells.push_back(measure.name);
  cells.emplace_back("ended_by");
  return cells;
}

std::vector<std::string> cells_of_run(const SweepRun& run, const SweepOptions& options) {
  std::vector<std::string> cells{std::to_string(run.seed)};
  for (const Constant& constant : options.settings[run.setting]) cells.push_back(constant.value);
  cells.push_back(std::to_string(run.tick));
  for (const Value& measure : run.measures) {
    const double number = number_of(measure);
    cells.push_back(std::isnan(number) ? "nan" : fmt::format("{}", number));
  }
  cells.emplace_back(ended_by(run));
  return cells;
}

void fill_runs_worksheet(const SweepResults& results, lxw_workbook* workbook) {
  lxw_worksheet* worksheet = workbook_add_worksheet(workbook, "runs");
  lxw_format* bold = workbook_add_format(workbook);
  format_set_bold(bold);
  lxw_row_t row = 0;
  const auto write_row = [&](const std::vector<std::string>& cells) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const auto column = static_cast<lxw_col_t>(index);
      // A spreadsheet would round a seed of more than 15 digits.
      const std::optional<double> number =
          row == 0 || (index == 0 && cells[0].size() > 15) ? std::nullopt : parse_real(cells[index]);
      check(number ? worksheet_write_number(worksheet, row, column, *number, nullptr)
                   : worksheet_write_string(worksheet, row, column, workbook_cell_text(cells[index], {}).c_str(),
                                            row == 0 ? bold : nullptr));
    }
    ++row;
  };
  const std::vector<std::string> header = header_of_runs(results.command);
  write_row(header);
  for (const SweepRun& run : results.runs) write_row(cells_of_run(run, results.options));
  const auto last_column = static_cast<lxw_col_t>(header.size() - 1);
  check(worksheet_set_column(worksheet, 0, last_column, 14, nullptr));
  check(worksheet_autofilter(worksheet, 0, 0, row - 1, last_column));
  worksheet_freeze_panes(worksheet, 1, 0);
}

}  // namespace

void write_runs(const SweepResults& results, const std::string& path) {
  if (detail::extension_of(path) == ".xlsx") {
    const TemporaryFolder temporary;
    write_workbook_file(temporary.path / "runs.xlsx",
                        [&](lxw_workbook* workbook) { fill_runs_worksheet(results, workbook); });
    return write_output(detail::path_of(path), read_bytes(temporary.path / "runs.xlsx"));
  }
  std::string text;
  detail::append_csv_row(header_of_runs(results.command), text);
  for (const SweepRun& run : results.runs) detail::append_csv_row(cells_of_run(run, results.options), text);
  write_output(detail::path_of(path), with_mark_for_excel(std::move(text)));
}

}  // namespace stance::cli
