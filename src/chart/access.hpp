// The engine's view of the private parts of public types.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "stance/message.hpp"

namespace stance::detail {

struct Access {
  static std::uint64_t key(const Name& name) { return name.key_; }
  static std::string_view text(const Name& name) { return name.text_; }
  static bool is_empty(const Payload& payload) { return payload.type_ == nullptr; }
  static std::int32_t whole(const Payload& payload) { return payload.whole_; }
  static const void* type(const Payload& payload) { return payload.type_; }
  static const std::byte* bytes(const Payload& payload) { return payload.bytes_.data(); }

  static Payload payload(const void* type, std::span<const std::byte> bytes, std::int32_t whole) {
    Payload payload;
    payload.type_ = type;
    payload.whole_ = whole;
    std::memcpy(payload.bytes_.data(), bytes.data(), bytes.size());
    return payload;
  }

  // Templates, so that this header needs none of theirs.
  static const auto& tables(const auto& draft) { return draft.tables_; }
  static const auto& program(const auto& role) { return role.program_; }
  static const auto& owner_for(const auto& role) { return role.owner_for_; }
  static const auto& chronicle(const auto& tracer) { return tracer.chronicle_; }
  static const auto& file(const auto& save) { return save.file_; }

  template <class Draft>
  static Draft draft(const auto& tables) {
    Draft draft;
    draft.tables_ = tables;
    return draft;
  }

  template <class Save>
  static Save save(std::string bytes, std::string file, std::int64_t tick, double rate) {
    Save save;
    save.bytes_ = std::move(bytes);
    save.file_ = std::move(file);
    save.tick_ = tick;
    save.rate_ = rate;
    return save;
  }
};

}  // namespace stance::detail
