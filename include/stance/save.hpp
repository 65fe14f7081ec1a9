// Snapshots, which keep the state of a run in memory, and saves, which keep it in a file.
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
struct WorldSnapshot;
/// `bytes` must have a valid header and checksum.
Save make_save(std::string bytes, std::string file);
const std::string& file_of(const Save& save);
}  // namespace detail

/// The whole state of a World at one moment, for rewinding within one process. It holds the charts and the addresses of
/// the owners, but not the owners themselves or the observers. A Machine needs no Snapshot: just copy the machine.
///
/// A snapshot shares some data with the world that took it, so use it only on that world's thread.
class Snapshot {
 public:
  Snapshot() noexcept;
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  /// Returns false until a world has filled the snapshot.
  explicit operator bool() const { return data_ != nullptr; }
  /// Returns the tick on which the snapshot was taken.
  std::int64_t tick() const;
  /// Returns how many bytes are copied to take or restore the snapshot.
  std::size_t size() const;

 private:
  friend class World;

  std::unique_ptr<detail::WorldSnapshot> data_;
};

/// A saved World, a saved Machine, a recording or extracted agents, as the bytes of a file. The bytes are the same on
/// every platform. They identify things by name, so a save still works after the charts are edited. A Save is
/// immutable, so another thread may write it to disk.
class Save {
 public:
  /// Opens a save. It fails if the bytes are incomplete, damaged, or from a newer Stance. `file` is the name to use in
  /// errors.
  static Result<Save> from_bytes(std::string bytes, std::string file = {});

  const std::string& bytes() const { return bytes_; }
  /// Returns the tick on which the save was made, or on which the recording starts.
  std::int64_t tick() const { return tick_; }
  /// Returns the ticks per second. Only a world or machine with this rate can restore the save.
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

struct RecordingOptions {
  /// Whether to record every change of every agent, so that a replay can name the agent and the variable that differ.
  /// If this is false, a tick takes only ten bytes, but a replay can name only the tick.
  bool agents = true;
};

/// Describes how the new charts differ from those that were running, or from those that were saved.
struct Changes {
  /// Lines for people to read, such as "boss: added the state 'Rage'". There are none if nothing differs.
  std::vector<std::string> lines;
  std::size_t moved_agents = 0;  ///< How many agents had to enter other states.
};

}  // namespace stance
