#include "files/load.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "chart/limits.hpp"
#include "files/markdown.hpp"
#include "files/paths.hpp"
#include "stance/files.hpp"
#include "tables/csv.hpp"
#include "tables/world_reader.hpp"

namespace stance {
namespace detail {
namespace {

namespace fs = std::filesystem;

Format format_of(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  if (extension == ".csv") return read_csv;
  if (extension == ".tsv") return read_tsv;
  if (extension == ".md") return read_markdown;
  return nullptr;
}

bool is_workbook(const fs::path& path) {
  const std::string extension = extension_of(text_of(path));
  return extension == ".xlsx" || extension == ".xls" || extension == ".ods";
}

// Excel's lock files start with `~$`; those of other editors are hidden.
bool is_hidden_or_lock(const fs::path& path) {
  const std::string name = text_of(path.filename());
  return name.starts_with('.') || name.starts_with("~$");
}

class Loader {
 public:
  explicit Loader(const fs::path& path) : reader_(place_of_file(text_of(path))) {}

  void add_folder(const fs::path& folder) {
    Listing listing = list_folder(folder);
    for (const fs::path& workbook : listing.workbooks) {
      reader_.reading().diagnostics.warning({{}, place_of_file(text_of(workbook))},
                                            "this workbook is ignored; save its sheets as CSV");
    }
    if (listing.failure) error(folder, "cannot read this folder: " + listing.failure.message());
    std::sort(listing.sheets.begin(), listing.sheets.end(),
              [](const fs::path& a, const fs::path& b) { return read_before(text_of(a), text_of(b)); });
    for (const fs::path& file : listing.sheets) {
      if (!reader_.reading().stopped()) add_file(file);
    }
  }

  // Kind and size are looked at before opening: a pipe would block, and a device might never end.
  void add_file(const fs::path& path) {
    std::error_code failure;
    const fs::file_status status = fs::status(path, failure);
    if (status.type() == fs::file_type::not_found) return error(path, "no such file or folder");
    if (failure) return unreadable(path, failure);
    if (!fs::is_regular_file(status)) return error(path, "this is not an ordinary file or folder");
    const Format format = format_of(path);
    if (format == nullptr) return error(path, "cannot read this kind of file; save it as .csv, .tsv or .md");
    const std::uintmax_t size = fs::file_size(path, failure);
    if (failure) return unreadable(path, failure);
    const Place file = place_of_file(text_of(path));
    if (!reader_.reading().admit_sheet(file, size)) return;

    std::ifstream stream{path, std::ios::binary};
    if (!stream) return unreadable(path, {errno, std::generic_category()});
    std::string text(static_cast<std::size_t>(size), '\0');
    if (!stream.read(text.data(), static_cast<std::streamsize>(size)) || stream.peek() != EOF) {
      return error(path, "this file changed or failed while it was being read; try again");
    }
    reader_.add_text(file, text, format);
  }

  Result<Draft> finish() && { return std::move(reader_).finish(); }

 private:
  void error(const fs::path& path, std::string message) {
    reader_.reading().diagnostics.error(place_of_file(text_of(path)), std::move(message));
  }

  void unreadable(const fs::path& path, std::error_code why) { error(path, "cannot read this file: " + why.message()); }

  WorldReader reader_;
};

}  // namespace

Listing list_folder(const fs::path& folder) {
  Listing listing;
  // One sheet past the limit is enough for the refusal.
  for (fs::directory_iterator entry{folder, listing.failure};
       !listing.failure && entry != fs::directory_iterator{} && listing.sheets.size() <= limits::sheets;
       entry.increment(listing.failure)) {
    const fs::path& path = entry->path();
    std::error_code ignored;  // add_file reports it
    if (is_hidden_or_lock(path) || entry->is_directory(ignored)) continue;
    if (format_of(path) != nullptr) {
      listing.sheets.push_back(path);
    } else if (is_workbook(path)) {
      listing.workbooks.push_back(path);
    }
  }
  return listing;
}

}  // namespace detail

Result<Draft> load(const std::filesystem::path& path) {
  detail::Loader loader{path};
  std::error_code ignored;  // add_file reports it
  if (std::filesystem::is_directory(path, ignored)) {
    loader.add_folder(path);
  } else {
    loader.add_file(path);
  }
  return std::move(loader).finish();
}

}  // namespace stance
