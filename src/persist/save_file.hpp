// The header and the checksum around every save.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "persist/bytes.hpp"
#include "runtime/clock.hpp"
#include "stance/save.hpp"

namespace stance::detail {

enum class SaveKind : std::uint32_t { world = 1, machine, recording };

/// With `clock`'s tick and rate.
Save seal(SaveKind kind, const Clock& clock, std::string_view body);

/// Makes the length and the checksum right again after the bytes have been changed. For tests.
void reseal(std::string& bytes);

/// A save that is being read, and what is wrong with it.
class SaveReader : public ByteReader {
 public:
  /// It has failed from the start if the save is of another kind or rate.
  SaveReader(const Save& save, SaveKind kind, double rate, Diagnostics& errors);

  /// The save is sound, but cannot be restored here.
  void refuse(std::string reason);
  /// Reports damage, if there is any. False if reading has failed for any reason.
  bool finish();

 private:
  Place place_;
  Diagnostics& errors_;
  bool refused_ = false;
};

}  // namespace stance::detail
