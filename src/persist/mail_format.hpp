// Writes, reads and hashes what a letter carries: its events, its sender, and its value or payload.
#pragma once

#include <vector>

#include "persist/hasher.hpp"
#include "persist/save_file.hpp"
#include "persist/struct_format.hpp"
#include "runtime/commands.hpp"

namespace stance::detail {

class MailFormat {
 public:
  explicit MailFormat(Codecs codecs) : codecs_(codecs) {}

  /// A payload that has no Codec is an error.
  void write(const IncomingMessage& message, ByteWriter& writer, Diagnostics& errors);
  /// The result is valid until the next call, and has no `keys`. Its events borrow their text from the save.
  IncomingMessage read(SaveReader& reader);
  /// A payload that has no Codec counts only as the `value` that a sheet would see.
  void hash(const IncomingMessage& message, Hasher& hasher);

 private:
  template <class Matches>
  const StructLayout* find(Matches matches);
  const StructLayout* layout_of(const Payload& payload);
  Payload read_payload(SaveReader& reader);

  Codecs codecs_;
  std::vector<StructLayout> layouts_;  // It is filled when the first payload is met.
  std::vector<Event> events_;          // of the message that was read last
  Payload payload_;
};

}  // namespace stance::detail
