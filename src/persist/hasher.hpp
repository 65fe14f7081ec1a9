// The hash functions behind `World::hash`, `World::checksum` and `Machine::hash`.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "ir/code.hpp"

namespace stance::detail {

class Hasher {
 public:
  Hasher& add(std::uint64_t number) {
    bits_ = mix(bits_ ^ number) + 0x9E3779B97F4A7C15;
    return *this;
  }
  Hasher& add_time(double ticks) { return add(std::bit_cast<std::uint64_t>(ticks)); }
  Hasher& add_name(std::string_view name) { return add(hash_name(name)); }

  std::uint64_t value() const { return bits_; }

 private:
  std::uint64_t bits_ = 0;
};

/// For the values of one agent in `World::checksum`. It mixes less well, so its result must go through a Hasher. A
/// change of any one number still changes the result.
class QuickHasher {
 public:
  QuickHasher& add(std::uint64_t number) {
    bits_ = (std::rotl(bits_, 29) ^ number) * 0xD1342543DE82EF95;
    return *this;
  }

  std::uint64_t value() const { return bits_; }

 private:
  std::uint64_t bits_ = 0;
};

/// Replaces any NaN with one fixed NaN. Processors differ in the bits of a NaN, and no chart can see those bits.
constexpr Word portable(Type type, Word word) {
  return type == Type::real && (word & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FC00000U : word;
}

}  // namespace stance::detail
