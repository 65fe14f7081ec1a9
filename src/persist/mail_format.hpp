// What a letter carries, in a save and in a hash.
#pragma once

#include <optional>
#include <vector>

#include "persist/digest.hpp"
#include "persist/envelope.hpp"
#include "persist/shapes.hpp"
#include "runtime/execution_context.hpp"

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
  void write(const Arrival& message, ByteWriter& writer, Diagnostics& errors);
  void read(SaveReader& reader, SavedMessage& message);
  /// A payload that has no Codec counts only as the `value` that a sheet would see.
  void digest(const Arrival& message, Digest& digest);

 private:
  template <class Matches>
  const StructLayout* find(Matches matches);
  const StructLayout* layout_of(const Payload& payload);
  Payload read_payload(SaveReader& reader);

  Codecs codecs_;
  std::vector<StructLayout> layouts_;  // empty until a payload is met
};

}  // namespace stance::detail
