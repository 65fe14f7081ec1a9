// Keeping a run: snapshots in memory, and saves for files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "stance/result.hpp"

namespace stance {

class Save;

namespace detail {
struct WorldImage;
/// `bytes` must have a valid header and checksum.
Save make_save(std::string bytes, std::string file);
const std::string& file_of(const Save& save);
}  // namespace detail

/// All of a World at one moment, for rewinding within one process. It holds the charts and the owners' addresses, but
/// neither the owners themselves nor the observers. A Machine needs none: its copy is its snapshot.
/// Use it only on the thread of the world that took it, with which it shares parts.
class Snapshot {
 public:
  Snapshot() noexcept;
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  /// False until a world has filled it.
  explicit operator bool() const { return image_ != nullptr; }
  /// On which it was taken.
  std::int64_t tick() const;
  /// How many bytes taking or restoring it copies.
  std::size_t size() const;

 private:
  friend class World;

  std::unique_ptr<detail::WorldImage> image_;
};

/// A saved World or Machine, or a recording, as the bytes of a file. They are the same on every platform, and go by
/// names, so they outlive edits to the charts. It is immutable, so another thread may write it out.
class Save {
 public:
  /// Refuses bytes that are cut short, damaged, or from a newer Stance. `file` names them in errors.
  static Result<Save> from_bytes(std::string bytes, std::string file = {});

  const std::string& bytes() const { return bytes_; }
  /// When it was saved, or when the recording starts.
  std::int64_t tick() const { return tick_; }
  /// Ticks per second. Only a world or machine of this rate can restore it.
  double rate() const { return rate_; }

 private:
  friend Save detail::make_save(std::string bytes, std::string file);
  friend const std::string& detail::file_of(const Save& save);

  Save() = default;

  std::string bytes_;
  std::string file_;
  std::int64_t tick_ = 0;
  double rate_ = 0;
};

/// How the charts differ from those that were running, or were saved.
struct Changes {
  std::vector<std::string> lines;  ///< For people, such as "boss: added the state 'Rage'". Empty if nothing differs.
  std::size_t moved_agents = 0;    ///< How many had to enter other states.
};

}  // namespace stance
