// Writes the entries that the recordings of worlds and of machines have in common.
#pragma once

#include "persist/command_format.hpp"
#include "persist/facts.hpp"

namespace stance::detail {

class RecordingWriter {
 public:
  RecordingWriter(Run& run, const RecordingOptions& options);
  virtual ~RecordingWriter() = default;

 protected:
  /// The game can write some values without a command, so they are compared around each one. Each topic is a slot.
  virtual Facts direct_values() = 0;
  void write_direct_changes();
  /// Call it after a command that may have changed direct values, so that those changes are not taken for the game's.
  void note_effects_of(const Command& command);

  /// Writes the whole state.
  void write_keyframe();
  void write_check();
  /// Writes the entry of a command. The caller writes the rest of a Spawn.
  void write(const Command& command);
  /// Makes the recording's last entries.
  void end();
  void warn_of_end();
  Result<Save> finish(SaveKind kind);

  ByteWriter out;
  Facts known_values;
  bool has_ended = false;

 private:
  void write_kind(EntryKind kind);

  Run& run_;
  RecordingOptions options_;
  Clock start_;
  MailFormat mail_;
  Diagnostics errors_;
  std::int64_t checked_tick_ = 0;
  FactCollector collector_;
  Facts facts_;  // at the last check
};

template <class... Kinds>
bool is_one_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command.action) || ...);
}

}  // namespace stance::detail
