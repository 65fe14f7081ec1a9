// What a letter carries, in a save and in a hash.
#pragma once

#include <optional>
#include <vector>

#include "persist/hasher.hpp"
#include "persist/save_file.hpp"
#include "persist/struct_schema.hpp"
#include "runtime/commands.hpp"

namespace stance::detail {

/// A message that has been read. Its events borrow their text from the save.
struct SavedMessage {
  std::vector<Event> events;
  AgentId sender{};
  Type type = Type::unknown;  // `object` for a payload from C++
  Word value = 0;
  Payload payload{};
};

class MailFormat {
 public:
  explicit MailFormat(Codecs codecs) : codecs_(codecs) {}

  /// A payload that has no Codec is an error.
  void write(const IncomingMessage& message, ByteWriter& writer, Diagnostics& errors);
  void read(SaveReader& reader, SavedMessage& message);
  /// A payload that has no Codec counts only as the `value` that a sheet would see.
  void hash(const IncomingMessage& message, Hasher& hasher);

 private:
  template <class Matches>
  const StructLayout* find(Matches matches);
  const StructLayout* layout_of(const Payload& payload);
  Payload read_payload(SaveReader& reader);

  Codecs codecs_;
  std::vector<StructLayout> layouts_;  // empty until a payload is met
};

}  // namespace stance::detail
