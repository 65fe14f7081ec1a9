// What the sheets under a path hold, found with as little reading as is safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "stance/files.hpp"

namespace stance::detail {

struct Fingerprint {
  std::uintmax_t size = 0;
  bool readable = false;
  std::size_t text = 0;       // a hash
  std::size_t last_line = 0;  // a hash
  bool ends_line = false;

  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

using Fingerprints = std::map<std::filesystem::path, Fingerprint>;

class Survey {
 public:
  using Moment = Watcher::Clock::time_point;

  explicit Survey(std::filesystem::path path) : path_(std::move(path)) {}

  /// Reads only the files that may have changed.
  Fingerprints glance(Moment now) { return take(now, false); }
  /// Reads them all.
  Fingerprints study(Moment now) { return take(now, true); }

  const std::filesystem::path& path() const { return path_; }

 private:
  struct Known {
    Fingerprint fingerprint;
    std::filesystem::file_time_type written;
    Moment noticed;  // when this size and time were first seen
    Moment read;
  };

  Fingerprints take(Moment now, bool read_all);
  std::optional<Known> examine(const std::filesystem::path& file, Moment now, bool read) const;

  std::filesystem::path path_;
  std::map<std::filesystem::path, Known> known_;
};

}  // namespace stance::detail
