// Writes, reads and hashes what a letter carries: its events, its sender, and its value or payload.
#pragma once

#include <vector>

#include "persist/hasher.hpp"
#include "persist/save_file.hpp"
#include "persist/struct_format.hpp"
#include "runtime/commands.hpp"
#include "runtime/payload_types.hpp"

namespace stance::detail {

class MailFormat {
 public:
  explicit MailFormat(PayloadTypes& types) : types_(types) {}

  /// A payload that has no Codec is an error.
  void write(const IncomingMessage& message, ByteWriter& writer, Diagnostics& errors);
  /// The result is valid until the next call, and has no `keys`. Its events borrow their text from the save.
  IncomingMessage read(SaveReader& reader);
  /// A payload that has no Codec counts only as the `value` that a sheet would see.
  void hash(const IncomingMessage& message, Hasher& hasher);

 private:
  Payload read_payload(SaveReader& reader);

  PayloadTypes& types_;
  std::vector<Event> events_;  // of the message that was read last
  Payload payload_;
};

}  // namespace stance::detail
