// Turns the formulas in the table of operations into functions of words.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/floats.hpp"
#include "ir/code.hpp"

namespace stance::detail {

inline constexpr Word sign_bit = 0x80000000;

constexpr float as_real(Word word) { return std::bit_cast<float>(word); }
constexpr std::int32_t as_int(Word word) { return static_cast<std::int32_t>(word); }

constexpr Word word_of(Word value) { return value; }
constexpr Word word_of(float value) { return std::bit_cast<Word>(value); }
constexpr Word word_of(std::int32_t value) { return static_cast<Word>(value); }
constexpr Word word_of(bool value) { return value ? 1 : 0; }

/// `test ? yes : no` for a test that is 0 or 1, with no branch that the processor could mispredict.
constexpr Word blend(Word test, Word yes, Word no) { return no ^ ((yes ^ no) & (0 - test)); }

/// Drops the fraction. A number outside the range of an int gives the nearest int, and NaN gives 0.
inline std::int32_t truncate(double number) {
  using Int = std::numeric_limits<std::int32_t>;
  return is_nan(number) ? 0 : static_cast<std::int32_t>(clamped<double>(number, Int::min(), Int::max()));
}

/// The result has the divisor's sign, and is 0 for a zero divisor. Dividing the smallest int by -1 would trap.
constexpr std::int32_t modulo(std::int32_t a, std::int32_t b) {
  if (b == 0 || b == -1) return 0;
  const std::int32_t rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/// `Arithmetic<op>{}(a, b, c)` computes an arithmetic operation.
template <Op op>
struct Arithmetic;

#define STANCE_DEFINE_ARITHMETIC(name, Type, formula)                                                        \
  template <>                                                                                                \
  struct Arithmetic<Op::name> {                                                                              \
    static Word typed(Type a, [[maybe_unused]] Type b, [[maybe_unused]] Type c) { return word_of(formula); } \
    Word operator()(Word a, Word b, Word c) const {                                                          \
      return typed(std::bit_cast<Type>(a), std::bit_cast<Type>(b), std::bit_cast<Type>(c));                  \
    }                                                                                                        \
  };
STANCE_ARITHMETIC_OPERATIONS(STANCE_DEFINE_ARITHMETIC)

/// Calls `use` with the function of an arithmetic operation, so that a loop inside `use` is compiled for each one.
template <class Use>
void with_arithmetic(Op op, Use use) {
#define STANCE_USE_ARITHMETIC(name, ...) \
  case Op::name: return use(Arithmetic<Op::name>{});
  switch (op) {
    STANCE_ARITHMETIC_OPERATIONS(STANCE_USE_ARITHMETIC)
    STANCE_OTHER_OPERATIONS(STANCE_CASE_LABEL) fail("this operation is not arithmetic");
  }
}

}  // namespace stance::detail
