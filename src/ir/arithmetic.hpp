// The one definition of each operation that depends on its operands alone.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "ir/code.hpp"

namespace stance::detail {

constexpr float as_real(Word word) { return std::bit_cast<float>(word); }
constexpr std::int32_t as_int(Word word) { return static_cast<std::int32_t>(word); }
constexpr Word word_of(float value) { return std::bit_cast<Word>(value); }
constexpr Word word_of(std::int32_t value) { return static_cast<Word>(value); }
constexpr Word word_of(bool value) { return value ? 1 : 0; }

/// `test` is 0 or 1. It has no branch to mispredict.
constexpr Word blend(Word test, Word yes, Word no) { return no ^ ((yes ^ no) & (0 - test)); }

inline Word saturate(double whole) {
  using Int = std::numeric_limits<std::int32_t>;
  return std::isnan(whole) ? 0 : word_of(static_cast<std::int32_t>(std::clamp<double>(whole, Int::min(), Int::max())));
}

/// With the divisor's sign, and 0 for a zero divisor. Dividing the smallest int by -1 would trap.
constexpr std::int32_t modulo(std::int32_t a, std::int32_t b) {
  if (b == 0 || b == -1) return 0;
  const std::int32_t rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

constexpr bool is_pure(Op op) { return op <= Op::to_real; }

/// Hands `use` the function of three words that `op` stands for. False if it stands for something else.
template <class Use>
bool with_operation(Op op, Use use) {
  const auto one = [&](auto f) { use([f](Word a, Word /*b*/, Word /*c*/) -> Word { return f(a); }); };
  const auto two = [&](auto f) { use([f](Word a, Word b, Word /*c*/) -> Word { return f(a, b); }); };
  const auto ints = [&](auto f) { two([f](Word a, Word b) { return word_of(f(as_int(a), as_int(b))); }); };
  const auto reals = [&](auto f) { two([f](Word a, Word b) { return word_of(f(as_real(a), as_real(b))); }); };
  const auto rounded = [&](auto f) { one([f](Word a) { return saturate(f(static_cast<double>(as_real(a)))); }); };
  constexpr Word sign_bit = 0x80000000;
  switch (op) {
    case Op::copy: one([](Word a) { return a; }); break;
    case Op::select: use([](Word a, Word b, Word c) { return blend(a, b, c); }); break;
    // Where a draw was skipped, b holds anything.
    case Op::both: two([](Word a, Word b) { return a & b; }); break;
    case Op::either: two([](Word a, Word b) { return (a | b) & 1U; }); break;
    case Op::invert: one([](Word a) { return a ^ 1U; }); break;
    case Op::equal: two([](Word a, Word b) { return word_of(a == b); }); break;
    case Op::unequal: two([](Word a, Word b) { return word_of(a != b); }); break;

    // Unsigned arithmetic wraps as the language's ints do.
    case Op::add_int: two([](Word a, Word b) { return a + b; }); break;
    case Op::subtract_int: two([](Word a, Word b) { return a - b; }); break;
    case Op::multiply_int: two([](Word a, Word b) { return a * b; }); break;
    case Op::modulo: ints([](int a, int b) { return modulo(a, b); }); break;
    case Op::negate_int: one([](Word a) { return 0 - a; }); break;
    case Op::abs_int: one([](Word a) { return as_int(a) < 0 ? 0 - a : a; }); break;
    case Op::sign_int: one([](Word a) { return word_of(as_int(a) > 0) - word_of(as_int(a) < 0); }); break;
    case Op::min_int: ints([](int a, int b) { return b < a ? b : a; }); break;
    case Op::max_int: ints([](int a, int b) { return b > a ? b : a; }); break;
    case Op::less_int: ints([](int a, int b) { return a < b; }); break;
    case Op::at_most_int: ints([](int a, int b) { return a <= b; }); break;

    case Op::add_real: reals([](float a, float b) { return a + b; }); break;
    case Op::subtract_real: reals([](float a, float b) { return a - b; }); break;
    case Op::multiply_real: reals([](float a, float b) { return a * b; }); break;
    case Op::divide:
      two([](Word a, Word b) { return blend(word_of(as_real(b) == 0), 0, word_of(as_real(a) / as_real(b))); });
      break;
    case Op::negate_real: one([](Word a) { return a ^ sign_bit; }); break;
    case Op::abs_real: one([](Word a) { return a & ~sign_bit; }); break;
    case Op::sign_real: one([](Word a) { return word_of(as_real(a) > 0) - word_of(as_real(a) < 0); }); break;
    case Op::min_real: reals([](float a, float b) { return b < a ? b : a; }); break;
    case Op::max_real: reals([](float a, float b) { return b > a ? b : a; }); break;
    case Op::less_real: reals([](float a, float b) { return a < b; }); break;
    case Op::at_most_real: reals([](float a, float b) { return a <= b; }); break;
    case Op::equal_real: reals([](float a, float b) { return a == b; }); break;
    case Op::unequal_real: reals([](float a, float b) { return a != b; }); break;
    case Op::sqrt: one([](Word a) { return word_of(std::sqrt(as_real(blend(word_of(as_real(a) < 0), 0, a)))); }); break;
    case Op::floor: rounded([](double a) { return std::floor(a); }); break;
    case Op::ceil: rounded([](double a) { return std::ceil(a); }); break;
    case Op::round: rounded([](double a) { return a < 0 ? a - 0.5 : a + 0.5; }); break;  // `saturate` truncates
    case Op::to_real: one([](Word a) { return word_of(static_cast<float>(as_int(a))); }); break;
    default: return false;
  }
  return true;
}

}  // namespace stance::detail
