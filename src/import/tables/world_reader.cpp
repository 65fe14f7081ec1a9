#include "import/tables/world_reader.hpp"

#include <memory>
#include <utility>

#include "base/text.hpp"
#include "import/tables/further_errors.hpp"
#include "import/tables/sheet.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

#ifdef _WIN32
constexpr std::string_view folder_separators = "/\\";
#else
constexpr std::string_view folder_separators = "/";
#endif

std::string_view without_folders(std::string_view file) {
  return file.substr(file.find_last_of(folder_separators) + 1);
}

}  // namespace

Place place_of_file(std::string file) { return {std::make_shared<const std::string>(std::move(file))}; }

std::string_view sheet_name(std::string_view file) {
  const std::string_view name = without_folders(file);
  return name.substr(0, name.rfind('.'));
}

std::string extension_of(std::string_view file) { return fold(without_folders(file).substr(sheet_name(file).size())); }

bool read_before(std::string_view file, std::string_view other) {
  return std::pair{fold(sheet_name(file)), file} < std::pair{fold(sheet_name(other)), other};
}

void WorldReader::add_text(const Place& file, std::string_view text, Format format) {
  const std::optional<std::string> narrowed = from_utf16(text);
  if (narrowed) text = *narrowed;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Grid grid{file.file, reading_};
  format(text, grid);
  add_grid(grid, sheet_name(*file.file));
}

void WorldReader::add_grid(const Grid& grid, std::string_view name) {
  const std::size_t charts = world_.charts.size();
  add_sheet(grid, name, world_, titles_);
  if (world_.charts.size() > charts) check_last_chart();
}

void WorldReader::add_chart(ChartDraft chart) {
  world_.charts.push_back(std::move(chart));
  check_last_chart();
}

void WorldReader::check_last_chart() {
  const Cell& chart = world_.charts.back().name;
  if (chart.blank() || !is_utf8(chart.text)) {
    reading_.diagnostics.error(chart.place, "a chart is named after its sheet, so give this sheet a name in UTF-8");
  } else if (const auto [first, fresh] = file_of_chart_.emplace(fold(chart.text), *chart.place.file); !fresh) {
    reading_.diagnostics.error(
        chart.place, "there is already a chart " + quoted(chart.text) + ", in " + first->second + "; rename one sheet");
  }
}

Result<Draft> WorldReader::finish() && {
  if (reading_.diagnostics.failed()) return Result<Draft>{reading_.diagnostics.sorted()};
  return Result<Draft>{take_draft(), reading_.diagnostics.sorted()};
}

std::vector<Diagnostic> WorldReader::diagnose() && {
  if (reading_.incomplete || reading_.stopped()) return reading_.diagnostics.sorted();
  return with_compile_errors(reading_.diagnostics.sorted(), take_draft());
}

Draft WorldReader::take_draft() {
  remove_titles(titles_, world_);
  return draft_of(std::move(world_));
}

}  // namespace stance::detail
