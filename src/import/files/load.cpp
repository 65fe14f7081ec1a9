// Reads the files of a world from disk, and passes each to the reader for its format.
#include "import/files/load.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "import/files/encoding.hpp"
#include "import/files/kinds.hpp"
#include "import/files/markdown.hpp"
#include "import/files/scxml/scxml.hpp"
#include "import/files/xlsx/workbook.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/guesses.hpp"
#include "import/tables/world_reader.hpp"
#include "stance/files.hpp"

namespace stance {
namespace detail {
namespace {

namespace fs = std::filesystem;

bool has_only_comments(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::size_t first = line.find_first_not_of(" \t,;\"");
    if (first != std::string_view::npos && line[first] != '#') return false;
  }
  return true;
}

bool holds_matrix(std::string_view text, TextFormat format) {
  ImportContext ignored;
  Grid grid{nullptr, ignored};
  format(text.substr(0, 65536), grid);
  const auto top =
      std::find_if(grid.rows().begin(), grid.rows().end(), [](const GridRow& row) { return row.cells.size() > 1; });
  return starts_matrix({top, grid.rows().end()});
}

bool needs_table(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  return extension == ".csv" || extension == ".tsv";
}

class Loader {
 public:
  Loader(const fs::path& path, const LoadOptions& options, bool keep_notes = false)
      : path_(path), reader_(place_of_file(text_of(path)), keep_notes), encoding_(options.encoding) {}

  Result<Draft> read_world() && {
    add_world();
    return reader_.finish();
  }

  Result<Draft> read_edited(const std::vector<std::string_view>& on_disk, const std::vector<Sheet>& edited) && {
    std::vector<fs::path> paths;
    for (const std::string_view name : on_disk) paths.push_back(path_ / path_of(name));
    for (const Sheet& sheet : edited) edited_[paths.emplace_back(path_of(sheet.file))] = sheet.text;
    in_folder_ = paths.size() > 1;
    add_files(std::move(paths));
    return reader_.finish();
  }

  /// Reads a file, and makes a draft of each of its sheets.
  void read_each_sheet(std::vector<Result<Draft>>& drafts) && {
    const auto finish = [&](const std::string& name) {
      const bool is_meant_as_test = needs_table(path_) || reader_.context().has_skipped_test;
      Result<Draft> draft = reader_.finish_sheet(place_of_file(name));
      if (!draft || !draft.diagnostics().empty() || has_tables(tables_of(*draft)) || is_meant_as_test)
        drafts.push_back(std::move(draft));
    };
    const std::vector<xlsx::PendingSheet> sheets =
        check_encoding() ? list_sheets({path_}) : std::vector<xlsx::PendingSheet>{};
    if (sheets.empty()) finish(text_of(path_));
    for (const xlsx::PendingSheet& sheet : sheets) {
      if (reader_.context().has_fatal_error) return;
      sheet.read();
      finish(text_of(path_) + (is_workbook(path_) ? '[' + sheet.name + ']' : ""));
    }
  }

  std::vector<Diagnostic> diagnose() && {
    add_world();
    return std::move(reader_).diagnose();
  }

 private:
  bool check_encoding() {
    if (encoding_.empty() || is_known_encoding(encoding_)) return true;
    error(path_, "unknown encoding " + detail::quoted(encoding_) + "; try utf-8, gbk, shift-jis or windows-1252");
    return false;
  }

  void add_world() {
    std::error_code ignored;  // `read_file` reports it
    in_folder_ = fs::is_directory(path_, ignored);
    if (check_encoding()) in_folder_ ? add_folder(path_) : add_files({path_});
  }

  void add_folder(const fs::path& folder) {
    FolderListing listing = list_folder(folder);
    for (const fs::path& workbook : listing.workbooks) {
      reader_.context().diagnostics.warning({{}, place_of_file(text_of(workbook))},
                                            "this workbook is ignored, since " + error_in_file_kind(workbook));
    }
    if (listing.failure) error(folder, "cannot read this folder: " + listing.failure.message());
    add_files(std::move(listing.sheets));
  }

  // Worksheets are read in name order among the other sheets, so the workbooks are opened first to get their names.
  std::vector<xlsx::PendingSheet> list_sheets(std::vector<fs::path> paths) {
    std::sort(paths.begin(), paths.end());
    std::vector<xlsx::PendingSheet> sheets;
    for (const fs::path& path : paths) {
      if (reader_.context().stopped()) return {};
      const Place file = place_of_file(text_of(path));
      if (!is_workbook(path)) {
        sheets.push_back({std::string{sheet_name(*file.file)}, [this, path] { add_text_file(path); }});
      } else if (std::optional<std::string> bytes = read_file(path)) {
        for (auto& sheet : xlsx::open_workbook(file, std::move(*bytes), reader_)) sheets.push_back(std::move(sheet));
      }
    }
    std::stable_sort(sheets.begin(), sheets.end(),
                     [](const auto& a, const auto& b) { return fold(a.name) < fold(b.name); });
    return sheets;
  }

  void add_files(std::vector<fs::path> paths) {
    for (const xlsx::PendingSheet& sheet : list_sheets(std::move(paths))) {
      if (!reader_.context().stopped()) sheet.read();
    }
  }

  void add_text_file(const fs::path& path) {
    const Place file = place_of_file(text_of(path));
    if (const auto edit = edited_.find(path); edit != edited_.end()) {
      if (reader_.context().count_sheet(file, edit->second.size()))
        add_text(file, {std::string{edit->second}}, format_of(path));
      return;
    }
    std::optional<std::string> text = read_file(path);
    if (!text) return;
    if (is_scxml(path)) {
      add_scxml(file, *text);
    } else if (!xlsx::starts_as_workbook(*text)) {
      add_text(file, decode(*text, encoding_), format_of(path));
    } else if (!xlsx::open_workbook(file, std::move(*text), reader_).empty()) {
      error(path, "this is a workbook, not text; name it .xlsx");
    }
  }

  // The file's type and size are checked before it is opened, because a pipe would block and a device might never end.
  std::optional<std::string> read_file(const fs::path& path) {
    std::error_code failure;
    const fs::file_status status = fs::status(path, failure);
    if (status.type() == fs::file_type::not_found) return error(path, "no such file or folder");
    if (failure) return unreadable(path, failure);
    if (!fs::is_regular_file(status)) return error(path, "this is not an ordinary file or folder");
    if (std::string message = error_in_file_kind(path); !message.empty()) return error(path, std::move(message));
    const std::uintmax_t size = fs::file_size(path, failure);
    if (failure) return unreadable(path, failure);
    const Place file = place_of_file(text_of(path));
    if (!reader_.context().count_sheet(file, size)) return std::nullopt;

    std::ifstream stream{path, std::ios::binary};
    if (!stream) return unreadable(path, {errno, std::generic_category()});
    std::string text(static_cast<std::size_t>(size), '\0');
    if (!stream.read(text.data(), static_cast<std::streamsize>(size)) || stream.peek() != EOF) {
      return error(path, "this file changed or failed while it was being read; try again");
    }
    return text;
  }

  void add_scxml(const Place& file, std::string_view bytes) {
    ImportContext& context = reader_.context();
    // A file that declares UTF-16 in single bytes has been saved again without it.
    const std::string declared = fold(declared_encoding(bytes));
    const Decoded decoded = decode(bytes, declared.empty() || declared.starts_with("utf-16") ? encoding_ : declared);
    if (!decoded.warning.empty()) context.diagnostics.warning({{}, file}, decoded.warning);
    if (std::optional<ChartDraft> chart = read_scxml(decoded.text, file, sheet_name(*file.file), context.diagnostics)) {
      reader_.add_chart(std::move(*chart));
    } else {
      context.incomplete = true;
    }
  }

  void add_text(const Place& file, const Decoded& decoded, TextFormat format) {
    ImportContext& context = reader_.context();
    if (in_folder_ && format != read_markdown && !has_header_line(decoded.text)) {
      // A .txt file is most often prose, but any other may be a chart whose header is wrong.
      if (extension_of(*file.file) == ".txt" || has_only_comments(decoded.text)) return;
      const std::string_view why =
          holds_matrix(decoded.text, format) ? matrix_advice : "it has no header such as 'state, on, if, do, to'";
      return context.diagnostics.warning({{}, file}, "this file is skipped: " + std::string{why});
    }
    const std::size_t rows = context.rows;
    reader_.add_text(file, decoded.text, format);
    if (context.rows > rows && !decoded.warning.empty()) context.diagnostics.warning({{}, file}, decoded.warning);
  }

  std::nullopt_t error(const fs::path& path, std::string message) {
    reader_.context().diagnostics.error(place_of_file(text_of(path)), std::move(message));
    return std::nullopt;
  }

  std::nullopt_t unreadable(const fs::path& path, std::error_code why) {
    return error(path, "cannot read this file: " + why.message());
  }

  fs::path path_;
  WorldReader reader_;
  std::string encoding_;
  bool in_folder_ = false;
  std::map<fs::path, std::string_view> edited_;  // These are not read from disk.
};

void add_tests(const fs::path& path, const LoadOptions& options, std::vector<Result<Draft>>& tests) {
  std::error_code ignored;  // The loader reports it.
  if (!fs::is_directory(path, ignored)) return Loader{path, options}.read_each_sheet(tests);
  const FolderListing listing = list_folder(path, ~std::size_t{0});
  if (listing.failure) tests.emplace_back(file_error(path, "cannot read this folder: " + listing.failure.message()));
  std::vector<fs::path> paths;
  for (const std::vector<fs::path>* kind : {&listing.sheets, &listing.workbooks, &listing.folders})
    paths.insert(paths.end(), kind->begin(), kind->end());
  std::sort(paths.begin(), paths.end());
  for (const fs::path& inner : paths) add_tests(inner, options, tests);
}

}  // namespace

bool has_tables(const WorldDraft& sheet) {
  return sheet.has_inputs_table || sheet.has_events_table || !sheet.charts.empty() || !sheet.agents.empty() ||
         !sheet.conditions.empty() || !sheet.shared.constants.empty() || !sheet.shared.variables.empty();
}

Result<Draft> load_with_notes(const fs::path& path, const LoadOptions& options) {
  return Loader{path, options, true}.read_world();
}

Result<Draft> load_with_edits(const fs::path& folder, const std::vector<std::string_view>& on_disk,
                              const std::vector<Sheet>& edited, const LoadOptions& options) {
  return Loader{folder, options}.read_edited(on_disk, edited);
}

std::vector<Diagnostic> diagnose_world(const fs::path& path, const LoadOptions& options,
                                       const std::vector<Diagnostic>& refusal) {
  const auto names_cell = [](const Diagnostic& diagnostic) { return !diagnostic.cell.empty(); };
  return std::any_of(refusal.begin(), refusal.end(), names_cell) ? diagnose_world(path, options) : refusal;
}

std::vector<Diagnostic> diagnose_world(const fs::path& path, const LoadOptions& options) {
  return Loader{path, options}.diagnose();
}

}  // namespace detail

Result<Draft> load(const std::filesystem::path& path, const LoadOptions& options) {
  return detail::Loader{path, options}.read_world();
}

std::vector<Result<Draft>> load_tests(const std::filesystem::path& path, const LoadOptions& options) {
  std::vector<Result<Draft>> tests;
  detail::add_tests(path, options, tests);
  return tests;
}

}  // namespace stance
