// Writes and checks the header and the checksum that are around every save.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "persist/bytes.hpp"
#include "runtime/clock.hpp"
#include "stance/save.hpp"

namespace stance::detail {

enum class SaveKind : std::uint32_t { world = 1, machine, recording, machine_recording, agents };

/// A saved world lists its agents in blocks of this many ids. Empty blocks are listed too, so that a small file cannot
/// ask for a huge directory.
inline constexpr std::uint32_t ids_per_block = 512;

/// Puts a header, with the clock's tick and rate, and a checksum around the body. Fails if `errors` holds an error.
Result<Save> finish_save(SaveKind kind, const Clock& clock, const ByteWriter& body, const Diagnostics& errors);

std::uint32_t version_of(const Save& save);

/// Returns the CRC-32 of the bytes, as zlib and PNG define it.
std::uint32_t save_checksum(std::string_view bytes);

/// Reads the body of a save, and reports what is wrong with it.
class SaveReader : public ByteReader {
 public:
  /// The reader fails at once if the save is of another kind or rate.
  SaveReader(const Save& save, SaveKind kind, double rate, Diagnostics& errors);

  /// Fails with this reason. It is for a save that is not damaged, but cannot be restored here.
  void refuse(std::string reason);
  /// Reports any damage. Returns false if reading has failed for any reason.
  bool finish();

 private:
  Place place_;
  Diagnostics& errors_;
  bool refused_ = false;
};

}  // namespace stance::detail
