// Lets a test change the bytes of a save and still reach the checks that come after the checksum.
#pragma once

#include <string>

#include "persist/save_file.hpp"

namespace stance::test {

/// Makes the save's length and checksum match its bytes again. The offsets are those of docs/save-format.md.
inline void repair_checksum(std::string& bytes) {
  if (bytes.size() < 44) return;
  const auto overwrite = [&](std::size_t offset, std::uint64_t number, std::size_t size) {
    detail::ByteWriter writer;
    writer.fixed(number, size);
    bytes.replace(offset, size, writer.bytes());
  };
  const std::size_t end = bytes.size() - 4;
  overwrite(16, bytes.size(), 8);
  overwrite(end, detail::save_checksum(std::string_view{bytes}.substr(0, end)), 4);
}

}  // namespace stance::test
