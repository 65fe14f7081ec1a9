// The types of payload that a save can hold: those that the game lists, and the built-in ones.
#pragma once

#include <string>
#include <string_view>

#include "base/stable_vector.hpp"
#include "base/struct_layout.hpp"

namespace stance::detail {

class PayloadTypes {
 public:
  explicit PayloadTypes(Codecs codecs) : codecs_(codecs) {}

  /// Both return null if there is no such type.
  const StructLayout* find(TypeId type);
  const StructLayout* find(std::string_view name);

  /// Makes a type of a layout from a save, so that its payloads can be kept and saved again. Returns null if the layout
  /// is not that of a payload.
  const StructLayout* add_unknown(StructLayout layout);

  /// Whether a restore keeps the payloads that have no Codec. If not, it refuses the save.
  bool keeps_unknown = false;

 private:
  template <class Matches>
  const StructLayout* find_if(Matches matches);

  Codecs codecs_;
  StableVector<StructLayout> layouts_;  // It is filled when the first payload is met.
  StableVector<std::string> unknown_names_;
};

}  // namespace stance::detail
