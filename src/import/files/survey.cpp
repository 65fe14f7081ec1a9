#include "import/files/survey.hpp"

#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "import/files/kinds.hpp"
#include "import/files/xlsx/workbook.hpp"

namespace stance::detail {
namespace {

// An edit can leave both size and time as they were: file systems count time as coarsely as this, and some tools put
// the old time back. So a file is read again until its time is that old, and a small one for ever.
constexpr std::chrono::seconds coarsest_file_time{2};
constexpr std::chrono::seconds reread_after{1};
constexpr std::uintmax_t small_file_bytes = std::uintmax_t{64} << 10;

Fingerprint fingerprint_of(const std::filesystem::path& file, std::uintmax_t size) {
  if (size > limits::file_bytes) return {.size = size};
  std::string bytes(static_cast<std::size_t>(size), '\0');
  std::ifstream stream{file, std::ios::binary};
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) return {.size = size};

  const std::string_view text = bytes;
  const std::hash<std::string_view> hash;
  if (xlsx::starts_as_workbook(text)) {
    return {.size = size, .readable = xlsx::ends_as_workbook(text), .text = hash(text)};
  }
  const std::string_view lines = text.substr(0, text.find_last_not_of("\r\n") + 1);
  return {.size = size,
          .readable = true,
          .text = hash(text),
          .last_line = hash(lines.substr(lines.find_last_of("\r\n") + 1)),
          .ends_line = lines.size() < text.size()};
}

}  // namespace

Fingerprints Survey::take(Moment now, bool read_all) {
  std::error_code ignored;  // `load` reports it
  const bool folder = std::filesystem::is_directory(path_, ignored);
  std::map<std::filesystem::path, Known> known;
  Fingerprints fingerprints;
  std::uintmax_t bytes = 0;
  for (const std::filesystem::path& file : folder ? list_folder(path_).sheets : std::vector{path_}) {
    // `load` refuses a world this large, whatever the rest holds.
    if (bytes > limits::world_bytes) break;
    const std::optional<Known> found = examine(file, now, read_all);
    if (!found) continue;
    known.emplace(file, *found);
    fingerprints.emplace(file, found->fingerprint);
    bytes += found->fingerprint.size;
  }
  known_ = std::move(known);
  return fingerprints;
}

std::optional<Survey::Known> Survey::examine(const std::filesystem::path& file, Moment now, bool read) const {
  // Only an ordinary file has a size, so no pipe or device is opened.
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) return std::nullopt;
  const auto written = std::filesystem::last_write_time(file, failure);

  const auto old = known_.find(file);
  if (old == known_.end() || old->second.fingerprint.size != size || old->second.written != written) {
    return Known{fingerprint_of(file, size), written, now, now};
  }
  const Known& known = old->second;
  const bool sure =
      size > small_file_bytes && known.fingerprint.readable && known.read > known.noticed + coarsest_file_time;
  if (!read && (sure || now < known.read + reread_after)) return known;
  return Known{fingerprint_of(file, size), written, known.noticed, now};
}

}  // namespace stance::detail
