// Builds a Draft from sheets, for both `read_sheets` and `load`.
#include "import/tables/world_reader.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "compiler/world_program.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/final_passes.hpp"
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

std::pair<std::string, std::string> file_and_row(const Diagnostic& diagnostic) {
  const std::string& cell = diagnostic.cell;
  return {diagnostic.file, cell.substr(std::min(cell.find_first_of("0123456789"), cell.size()))};
}

// Appends the errors of compiling the draft to `found`. A row that already has an error gets no more.
std::vector<Diagnostic> with_compile_errors(std::vector<Diagnostic> found, const Draft& draft) {
  std::set<std::pair<std::string, std::string>> rows_with_errors;
  for (const Diagnostic& diagnostic : found) {
    if (diagnostic.severity != Severity::error) continue;
    // After an error about a whole file or line, tables may be missing. Every use of their names would then be a false
    // error.
    if (diagnostic.cell == file_and_row(diagnostic).second) return found;
    rows_with_errors.insert(file_and_row(diagnostic));
  }
  Compilation compilation;
  compile_world(draft, {}, compilation);
  for (Diagnostic& diagnostic : compilation.sorted()) {
    if (!rows_with_errors.contains(file_and_row(diagnostic))) found.push_back(std::move(diagnostic));
  }
  return found;
}

}  // namespace

Place place_of_file(std::string file) { return {std::make_shared<const std::string>(std::move(file))}; }

std::string_view sheet_name(std::string_view file) {
  const std::string_view name = without_folders(file);
  return name.substr(0, name.rfind('.'));
}

std::string extension_of(std::string_view file) { return fold(without_folders(file).substr(sheet_name(file).size())); }

void WorldReader::add_text(const Place& file, std::string_view text, TextFormat format) {
  const std::optional<std::string> converted = from_utf16(text);
  if (converted) text = *converted;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  Grid grid{file.file, context_};
  format(text, grid);
  add_grid(grid, sheet_name(*file.file));
}

void WorldReader::add_grid(const Grid& grid, std::string_view name) {
  if (on_grid) on_grid(grid);
  if (std::optional<ChartDraft> chart = read_tables(grid, name, world_, titles_)) add_chart(std::move(*chart));
}

void WorldReader::add_chart(ChartDraft draft) {
  const Cell& chart = world_.charts.emplace_back(std::move(draft)).name;
  if (chart.blank() || !is_utf8(chart.text)) {
    context_.diagnostics.error(chart.place, "a chart is named after its sheet, so give this sheet a name in UTF-8");
  } else if (const auto [first, is_new] = file_of_chart_.emplace(fold(chart.text), *chart.place.file); !is_new) {
    context_.diagnostics.error(
        chart.place, "there is already a chart " + quoted(chart.text) + ", in " + first->second + "; rename one sheet");
  }
}

Result<Draft> WorldReader::finish() {
  if (context_.diagnostics.failed()) return Result<Draft>{context_.diagnostics.sorted()};
  Draft draft = take_draft();
  return Result<Draft>{std::move(draft), context_.diagnostics.sorted()};
}

Result<Draft> WorldReader::finish_sheet(Place origin) {
  world_.origin = std::move(origin);
  Result<Draft> result = finish();
  world_ = {};
  titles_.clear();
  file_of_chart_.clear();
  context_.diagnostics = {};
  return result;
}

std::vector<Diagnostic> WorldReader::diagnose() && {
  if (context_.incomplete || context_.stopped()) return context_.diagnostics.sorted();
  const Draft draft = take_draft();
  return with_compile_errors(context_.diagnostics.sorted(), draft);
}

Draft WorldReader::take_draft() {
  unify_spellings(world_);
  normalize_used_names(world_);
  normalize_defer_times(world_);
  remove_titles(titles_, world_);
  name_group_columns(world_);
  clear_dashes(world_);
  warn_of_misread_states(world_, context_.diagnostics);
  return draft_of(std::move(world_));
}

}  // namespace stance::detail

namespace stance {

Draft detail::draft_of(WorldDraft tables) {
  Draft draft;
  draft.tables_ = std::make_shared<const WorldDraft>(std::move(tables));
  return draft;
}

const std::shared_ptr<const detail::WorldDraft>& detail::shared_tables_of(const Draft& draft) { return draft.tables_; }

Result<Draft> read_sheets(const std::vector<Sheet>& sheets) {
  std::vector<Sheet> ordered = sheets;
  const auto key = [](const Sheet& sheet) {
    return std::pair{detail::fold(detail::sheet_name(sheet.file)), sheet.file};
  };
  std::stable_sort(ordered.begin(), ordered.end(), [&](const Sheet& a, const Sheet& b) { return key(a) < key(b); });
  detail::WorldReader reader{detail::place_of_file(std::string{sheets.size() == 1 ? sheets.front().file : ""})};
  for (const Sheet& sheet : ordered) {
    const detail::Place file = detail::place_of_file(std::string{sheet.file});
    if (!reader.context().count_sheet(file, sheet.text.size())) continue;
    reader.add_text(file, sheet.text, detail::extension_of(sheet.file) == ".tsv" ? detail::read_tsv : detail::read_csv);
  }
  return reader.finish();
}

}  // namespace stance
