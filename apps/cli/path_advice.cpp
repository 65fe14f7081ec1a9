#include "path_advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "import/draft.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

namespace fs = std::filesystem;

// The user has not asked for these files, so the search stays small.
constexpr std::size_t max_searched_folders = 50;
constexpr std::size_t max_searched_sheets = 100;
constexpr std::size_t max_suggested_folders = 3;

bool has_rules(const Result<Draft>& draft) { return draft && !detail::tables_of(*draft).charts.empty(); }

void suggest_subfolders(const fs::path& top, const LoadOptions& options, Console& console) {
  if (detail::list_folder(top).folders.empty()) return;
  if (const Result<Draft> own = load(top, options); !own || has_rules(own)) return;
  std::vector<fs::path> folders{top};
  std::size_t suggested = 0;
  for (std::size_t next = 0; next < std::min(folders.size(), max_searched_folders); ++next) {
    detail::FolderListing listing = detail::list_folder(folders[next], max_searched_sheets);
    if (next > 0 && listing.sheets.size() <= max_searched_sheets && has_rules(load(folders[next], options))) {
      console.write_stderr(fmt::format("stance: subfolders are not read, but '{}' holds sheets; give that folder\n",
                                       printable(detail::text_of(folders[next]))));
      if (++suggested == max_suggested_folders) return;
    } else {
      std::ranges::sort(listing.folders);
      folders.insert(folders.end(), listing.folders.begin(), listing.folders.end());
    }
  }
}

void suggest_whole_folder(const fs::path& sheet, const LoadOptions& options, Console& console) {
  const fs::path folder = sheet.has_parent_path() ? sheet.parent_path() : ".";
  const std::size_t count = detail::list_folder(folder, max_searched_sheets).sheets.size();
  if (count < 2 || count > max_searched_sheets || !load(sheet, options)) return;
  const auto errors_in = [&](const fs::path& path) {
    return std::ranges::count(detail::diagnose_world(path, options), Severity::error, &Diagnostic::severity);
  };
  const auto errors = errors_in(sheet);
  if (errors == 0 || !has_rules(load(folder, options)) || errors_in(folder) >= errors) return;
  console.write_stderr(
      fmt::format("stance: only this file was read, but it needs the sheets beside it; give their folder, '{}'\n",
                  printable(detail::text_of(folder))));
}

}  // namespace

void suggest_other_path(const std::string& path, const std::string& encoding, Console& console) {
  std::error_code ignored;
  const fs::path given = detail::path_of(path);
  (fs::is_directory(given, ignored) ? suggest_subfolders : suggest_whole_folder)(given, {.encoding = encoding},
                                                                                 console);
}

}  // namespace stance::cli
