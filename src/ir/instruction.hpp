// Three-address instructions over 32-bit words.
#pragma once

#include <cstdint>

#include "base/range.hpp"
#include "ir/operations.hpp"

namespace stance::detail {

/// A state's position in chart order. The global state is 0.
using StateIndex = std::uint32_t;

/// Where an operand is stored. Constants are not literals, because `3 ticks` has no value until the rate is known.
enum class Space : std::uint32_t { literal, constant, temporary, agent };

class Operand {
 public:
  /// The literal 0, which is also false, none and 0.0.
  constexpr Operand() = default;
  constexpr Operand(Space space, std::uint32_t index) : bits_(index << 2U | static_cast<std::uint32_t>(space)) {}

  constexpr Space space() const { return static_cast<Space>(bits_ & 3U); }
  constexpr std::uint32_t index() const { return bits_ >> 2U; }
  friend constexpr bool operator==(Operand, Operand) = default;

 private:
  std::uint32_t bits_ = 0;
};

inline constexpr Operand literal_true{Space::literal, 1};
inline constexpr Operand literal_real_one{Space::literal, 2};

struct Instruction {
  Op op = Op::copy;
  Operand out{};
  Operand a{};
  Operand b{};
  Operand c{};
  std::uint32_t item = 0;
};

/// After `code` has run, the value is in `result`.
struct Expression {
  Range code{};
  Operand result{};
};

}  // namespace stance::detail
