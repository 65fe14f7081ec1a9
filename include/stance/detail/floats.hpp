// The engine's own versions of the standard library's inline functions of floats. The linker keeps one copy of an
// inline function, and that may be a copy which the game compiled with -ffast-math. Only the engine and the code that
// it generates include these.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

namespace stance::detail {

template <std::floating_point Real>
constexpr bool is_nan(Real number) {
  return number != number;  // NOLINT(misc-redundant-expression): only NaN differs from itself
}

template <std::floating_point Real>
constexpr bool is_finite(Real number) {
  constexpr Real largest = (std::numeric_limits<Real>::max)();
  return number >= -largest && number <= largest;
}

constexpr double magnitude(double number) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(number) << 1U >> 1U);
}

// These three give the same results as std::min, std::max and std::clamp, also for NaN.
template <std::floating_point Real>
constexpr Real smaller(Real a, Real b) {
  return b < a ? b : a;
}
template <std::floating_point Real>
constexpr Real larger(Real a, Real b) {
  return a < b ? b : a;
}
template <std::floating_point Real>
constexpr Real clamped(Real number, Real low, Real high) {
  return smaller(larger(number, low), high);
}

inline float square_root(float number) { return ::sqrtf(number); }

}  // namespace stance::detail
