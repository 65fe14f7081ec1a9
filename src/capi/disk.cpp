// Reads a world from disk, with stance::files if the library has it.
#include "base/diagnostics.hpp"
#include "capi/sheets.hpp"

#if defined(STANCE_NO_DISK)

stance::Result<stance::Draft> stance::capi::read_from_disk(const std::string& /*path*/) {
  return Result<Draft>{
      {detail::diagnose(Severity::error, {}, {}, "this library has no disk; give it the files' bytes")}};
}

#elif defined(STANCE_C_HAS_FILES)

#include "stance/files.hpp"

stance::Result<stance::Draft> stance::capi::read_from_disk(const std::string& path) {
  return load(std::u8string{path.begin(), path.end()});
}

#else

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/world_reader.hpp"

namespace stance::capi {
namespace {

namespace fs = std::filesystem;

std::string name_of_path(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

Result<Draft> refuse_path(const fs::path& path, const std::string& why) {
  return Result<Draft>{{detail::diagnose(Severity::error, {{}, detail::place_of_file(name_of_path(path))}, {}, why)}};
}

std::vector<fs::path> list_files(const fs::path& path, std::error_code& failure) {
  if (!fs::is_directory(path, failure)) return {path};
  std::vector<fs::path> files;
  for (fs::directory_iterator entry{path, failure}; !failure && entry != fs::directory_iterator{};
       entry.increment(failure)) {
    std::error_code ignored;  // Reading the file reports it.
    if (!entry->is_directory(ignored)) files.push_back(entry->path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

Result<Draft> read_from_disk(const std::string& path) {
  const fs::path root{std::u8string{path.begin(), path.end()}};
  std::error_code failure;
  const std::vector<fs::path> paths = list_files(root, failure);
  if (failure == std::errc::no_such_file_or_directory) return refuse_path(root, "no such file or folder");
  if (failure) return refuse_path(root, "cannot read this: " + failure.message());
  std::deque<std::string> texts;
  std::vector<Sheet> files;
  std::uintmax_t total = 0;
  for (const fs::path& file : paths) {
    Sheet& sheet = files.emplace_back(Sheet{texts.emplace_back(name_of_path(file)), {}});
    if (!may_be_sheet(sheet.file)) continue;
    // Only an ordinary file has a size, so a pipe is never opened.
    const std::uintmax_t size = fs::file_size(file, failure);
    if (failure) return refuse_path(file, "cannot read this file: " + failure.message());
    total += size;
    if (total > detail::limits::world_bytes)
      return refuse_path(file, "the sheets are too large; the limit is " +
                                   detail::with_commas(detail::limits::world_bytes) + " bytes in a world");
    std::string& bytes = texts.emplace_back(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream{file, std::ios::binary}.read(bytes.data(), static_cast<std::streamsize>(size)))
      return refuse_path(file, "cannot read this file");
    sheet.text = bytes;
  }
  return read_folder(files);
}

}  // namespace stance::capi

#endif
