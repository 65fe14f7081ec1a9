// Implements Watcher, which polls the files of a world and loads them again when an edit is complete.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "import/files/kinds.hpp"
#include "import/files/xlsx/workbook.hpp"
#include "stance/files.hpp"

namespace stance {
namespace detail {

// A summary of a file's content. It shows whether the file has changed, and whether it may be half written.
struct FileFingerprint {
  std::uintmax_t size = 0;
  bool readable = false;
  std::size_t text = 0;       // a hash
  std::size_t last_line = 0;  // a hash
  bool ends_line = false;

  friend bool operator==(const FileFingerprint&, const FileFingerprint&) = default;
};

using FileFingerprints = std::map<std::filesystem::path, FileFingerprint>;

static FileFingerprint fingerprint_of(const std::filesystem::path& file, std::uintmax_t size) {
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

}  // namespace detail

class Watcher::Impl {
 public:
  Impl(const std::filesystem::path& path, LoadOptions options) : path_(path), options_(std::move(options)) {
    reported_ = seen_ = scan({}, Read::all);
    cache_.clear();  // its times did not come from the game's clock
  }

  std::optional<Result<Draft>> poll(Clock::time_point now) {
    if (now < next_scan_) return std::nullopt;
    next_scan_ = now + scan_interval;
    if (!is_stable(scan(now, Read::if_changed), now) || seen_ == reported_) return std::nullopt;
    if (now < seen_since_ + (seems_unfinished() ? long_wait : short_wait)) return std::nullopt;

    Result<Draft> draft = load(path_, options_);
    if (!is_stable(scan(now, Read::all), now)) return std::nullopt;
    update_emptied();
    reported_ = seen_;
    if (emptied_.empty()) return draft;
    // An empty sheet would load. Its agents would then be removed, only because an editor failed to save.
    return Result<Draft>{
        detail::file_error(*emptied_.begin(), "this sheet has become empty; save it again, or delete it")};
  }

 private:
  static constexpr std::chrono::milliseconds scan_interval{100};
  static constexpr std::chrono::milliseconds short_wait{200};
  static constexpr std::chrono::milliseconds long_wait{2000};

  // An edit can leave a file's size and time unchanged: some file systems count time in steps of two seconds, and some
  // tools restore the old time. So a large file is read again until that step has passed, and a small file always.
  static constexpr std::chrono::seconds coarsest_file_time{2};
  static constexpr std::chrono::seconds reread_after{1};
  static constexpr std::uintmax_t small_file_bytes = std::uintmax_t{64} << 10;

  enum class Read { if_changed, all };

  struct CacheEntry {
    detail::FileFingerprint fingerprint;
    std::filesystem::file_time_type written;
    Clock::time_point noticed;  // when this size and time were first seen
    Clock::time_point last_read;
  };

  // Returns the fingerprint of each sheet under the path.
  detail::FileFingerprints scan(Clock::time_point now, Read read) {
    std::error_code ignored;  // `load` reports it
    const bool folder = std::filesystem::is_directory(path_, ignored);
    std::map<std::filesystem::path, CacheEntry> cached;
    detail::FileFingerprints fingerprints;
    std::uintmax_t bytes = 0;
    for (const std::filesystem::path& file : folder ? detail::list_folder(path_).sheets : std::vector{path_}) {
      // `load` refuses a world this large, so the remaining files do not matter.
      if (bytes > detail::limits::world_bytes) break;
      const std::optional<CacheEntry> found = scan_file(file, now, read);
      if (!found) continue;
      cached.emplace(file, *found);
      fingerprints.emplace(file, found->fingerprint);
      bytes += found->fingerprint.size;
    }
    cache_ = std::move(cached);
    return fingerprints;
  }

  std::optional<CacheEntry> scan_file(const std::filesystem::path& file, Clock::time_point now, Read read) const {
    // Only an ordinary file has a size, so no pipe or device is opened.
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    if (failure) return std::nullopt;
    const auto written = std::filesystem::last_write_time(file, failure);

    const auto old = cache_.find(file);
    if (old == cache_.end() || old->second.fingerprint.size != size || old->second.written != written) {
      return CacheEntry{detail::fingerprint_of(file, size), written, now, now};
    }
    const CacheEntry& cached = old->second;
    const bool is_trusted = size > small_file_bytes && cached.fingerprint.readable &&
                            cached.last_read > cached.noticed + coarsest_file_time;
    if (read == Read::if_changed && (is_trusted || now < cached.last_read + reread_after)) return cached;
    return CacheEntry{detail::fingerprint_of(file, size), written, cached.noticed, now};
  }

  // Stores the latest scan, and returns whether it equals the scan before.
  bool is_stable(detail::FileFingerprints found, Clock::time_point now) {
    if (found == seen_) return true;
    seen_ = std::move(found);
    seen_since_ = now;
    return false;
  }

  // The first half of a sheet is often a valid sheet. So a half-written file is recognized by how it ends.
  bool seems_unfinished() const {
    return std::any_of(reported_.begin(), reported_.end(), [this](const auto& entry) {
      const auto& [file, before] = entry;
      const auto found = seen_.find(file);
      if (found == seen_.end()) return true;
      const detail::FileFingerprint& after = found->second;
      if (after == before) return false;
      const bool lost_its_end = after.size < before.size && after.last_line != before.last_line;
      return !after.readable || lost_its_end || (before.ends_line && !after.ends_line);
    });
  }

  void update_emptied() {
    std::set<std::filesystem::path> emptied;
    for (const auto& [file, after] : seen_) {
      const auto before = reported_.find(file);
      const bool had_text = emptied_.contains(file) || (before != reported_.end() && before->second.size > 0);
      if (after.size == 0 && had_text) emptied.insert(file);
    }
    emptied_ = std::move(emptied);
  }

  std::filesystem::path path_;
  LoadOptions options_;
  std::map<std::filesystem::path, CacheEntry> cache_;
  detail::FileFingerprints reported_;  // the files as they were when `poll` last returned a result
  detail::FileFingerprints seen_;
  std::set<std::filesystem::path> emptied_;
  Clock::time_point seen_since_;
  Clock::time_point next_scan_ = Clock::time_point::min();
};

Watcher::Watcher(const std::filesystem::path& path, const LoadOptions& options)
    : impl_(std::make_unique<Impl>(path, options)) {}
Watcher::Watcher(Watcher&& other) noexcept = default;
Watcher& Watcher::operator=(Watcher&& other) noexcept = default;
Watcher::~Watcher() = default;

std::optional<Result<Draft>> Watcher::poll(Clock::time_point now) {
  detail::require(impl_ != nullptr, "this Watcher was moved from");
  return impl_->poll(now);
}

}  // namespace stance
