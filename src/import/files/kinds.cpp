// Maps file extensions to formats, and lists the sheets in a folder.
#include "import/files/kinds.hpp"

#include "base/limits.hpp"
#include "import/files/markdown.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/world_reader.hpp"

namespace stance::detail {
namespace {

namespace fs = std::filesystem;

bool is_readable(const fs::path& path) { return format_of(path) != nullptr || is_workbook(path) || is_scxml(path); }

bool is_unsupported_workbook(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  return extension == ".xls" || extension == ".xlsb" || extension == ".ods";
}

bool is_archive(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  return extension == ".zip" || extension == ".7z" || extension == ".rar" || extension == ".tar" ||
         extension == ".gz" || extension == ".tgz";
}

}  // namespace

std::string text_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::vector<Diagnostic> file_error(const fs::path& path, std::string message) {
  return {diagnose(Severity::error, {{}, place_of_file(text_of(path))}, {}, std::move(message))};
}

TextFormat format_of(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  if (extension == ".csv") return read_csv;
  if (extension == ".tsv" || extension == ".txt") return read_tsv;
  if (extension == ".md") return read_markdown;
  return nullptr;
}

bool is_workbook(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  return extension == ".xlsx" || extension == ".xlsm";
}

bool is_scxml(const fs::path& path) { return extension_of(text_of(path)) == ".scxml"; }

std::string error_in_file_kind(const fs::path& path) {
  if (is_unsupported_workbook(path)) return extension_of(text_of(path)) + " workbooks cannot be read; save it as .xlsx";
  if (is_archive(path)) return "this is an archive; unzip it, and give the folder that holds the sheets";
  return is_readable(path) ? "" : "cannot read this kind of file; save it as .xlsx, .csv, .tsv, .md or .scxml";
}

// Excel's lock files start with `~$`. The lock files of other editors are hidden files.
bool is_hidden_or_lock(std::string_view name) { return name.starts_with('.') || name.starts_with("~$"); }

FolderListing list_folder(const fs::path& folder, std::size_t most_sheets) {
  FolderListing listing;
  for (fs::directory_iterator entry{folder, listing.failure};
       !listing.failure && entry != fs::directory_iterator{} && listing.sheets.size() <= most_sheets;
       entry.increment(listing.failure)) {
    const fs::path& path = entry->path();
    std::error_code ignored;  // `load` reports it
    if (is_hidden_or_lock(text_of(path.filename()))) continue;
    if (entry->is_directory(ignored)) {
      if (!entry->is_symlink(ignored)) listing.folders.push_back(path);
    } else if (is_readable(path)) {
      listing.sheets.push_back(path);
    } else if (is_unsupported_workbook(path)) {
      listing.workbooks.push_back(path);
    }
  }
  return listing;
}

}  // namespace stance::detail
