// The arithmetic of the chart language, with that of time and of chance. Every back end uses these definitions, the
// generated C++ too, so all of them compute the same bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "stance/detail/floats.hpp"

#if defined(__GNUC__)
#define STANCE_RARELY_CALLED __attribute__((noinline, cold))
#else
#define STANCE_RARELY_CALLED
#endif

namespace stance::detail {

/// Any value of the language: an int, the bits of a float, 0 or 1, an agent's id or an option's number.
using Word = std::uint32_t;
/// A 64-bit value: a time as the bits of a double, or the state of a random stream.
using Wide = std::uint64_t;
using Byte = unsigned char;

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
  return is_nan(number) ? 0 : static_cast<std::int32_t>(clamped<double>(number, (Int::min)(), (Int::max)()));
}

/// The result has the divisor's sign, and is 0 for a zero divisor. Dividing the smallest int by -1 would trap.
constexpr std::int32_t floored_modulo(std::int32_t a, std::int32_t b) {
  if (b == 0 || b == -1) return 0;
  const std::int32_t rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

constexpr double as_time(Wide wide) { return std::bit_cast<double>(wide); }
constexpr Wide wide_of(double ticks) { return std::bit_cast<Wide>(ticks); }
constexpr Wide blend_wide(Word test, Wide yes, Wide no) { return no ^ ((yes ^ no) & (0 - Wide{test})); }

// Chance. An agent's stream of random numbers is SplitMix64.

/// SplitMix64's output function.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
  return bits ^ bits >> 31U;
}

constexpr std::uint64_t stream_start(std::uint64_t seed, std::uint64_t number) { return mix(mix(seed) + number); }

inline constexpr std::uint64_t stream_step = 0x9E3779B97F4A7C15;

/// Moves the stream on, and returns its next draw.
constexpr std::uint64_t next_draw(std::uint64_t& stream) { return mix(stream += stream_step); }

/// Returns a number from 0 up to, but not including, 1.
constexpr float to_unit_float(std::uint64_t draw) {
  return static_cast<float>(static_cast<std::int32_t>(draw >> 40U)) * 0x1p-24F;
}

/// Whether an event of this probability happens.
constexpr bool chance_holds(float odds, std::uint64_t draw) { return to_unit_float(draw) < odds; }

constexpr std::int32_t random_in_range(std::int32_t a, std::int32_t b, std::uint64_t draw) {
  const std::int64_t low = a < b ? a : b;
  const auto count = static_cast<std::uint64_t>((a < b ? b : a) - low + 1);
  return static_cast<std::int32_t>(low + static_cast<std::int64_t>((draw >> 32U) * count >> 32U));
}

constexpr float random_in_range(float a, float b, std::uint64_t draw) { return a + (b - a) * to_unit_float(draw); }

// Time, which is counted in ticks.

/// A timer this close to its mark has reached it, so that a rounding error never costs a tick.
inline constexpr double slack = 0.01;
inline constexpr double never = std::numeric_limits<double>::infinity();

constexpr bool reached(double lasted, double mark) { return lasted + slack >= mark; }

constexpr float to_seconds(double ticks, double rate) { return static_cast<float>(ticks / rate); }

/// A timer's length in ticks.
inline double timer_length(float seconds, double rate) {
  const double ticks = smaller(static_cast<double>(seconds) * rate, 0x1p53);
  // Adding 2^52 leaves no room for a fraction, so it rounds to the nearest whole number, without a call to libm.
  const double whole = ticks < 0x1p52 ? ticks + 0x1p52 - 0x1p52 : ticks;
  const double length = magnitude(ticks - whole) <= larger(slack, ticks * 0x1p-22) ? whole : ticks;
  return ticks > 1 ? length : 1;
}

/// The next mark of an `every` timer. Periods that were missed are skipped.
constexpr double repeated_mark(double lasted, double mark, double length) {
  return length + (reached(lasted, mark + length) ? lasted : mark);
}

/// An agent's time on one tick.
struct TickTime {
  double now;
  double rate;
  float dt;
};

// The stamps of a trail, which are bytes. The first is the latest that was given out, and `count` others follow.

/// Makes the stamps small again, in the same order.
template <class Stamps>
STANCE_RARELY_CALLED void renumber_stamps(Stamps stamps, Word count) {
  std::array<Wide, 4> used{};  // a bit for each stamp that is not 0
  for (Word index = 1; index <= count; ++index) used[stamps[index] / 64U] |= Wide{1} << stamps[index] % 64U;
  used[0] &= ~Wide{1};
  std::array<int, 5> before{};
  for (std::size_t part = 0; part < used.size(); ++part) before[part + 1] = before[part] + std::popcount(used[part]);
  for (Word index = 1; index <= count; ++index) {
    const unsigned stamp = stamps[index];
    stamps[index] = static_cast<Byte>(before[stamp / 64] + std::popcount(used[stamp / 64] << (63 - stamp % 64)));
  }
  stamps[0] = static_cast<Byte>(before.back());
}

/// Puts the position `from` at the end of the trail, and takes `to` out of it.
template <class Stamps>
inline void push_stamp(Stamps stamps, Word count, Word from, Word to) {
  if (stamps[0] == (std::numeric_limits<Byte>::max)()) [[unlikely]] {
    stamps[to] = 0;
    renumber_stamps(stamps, count);
  }
  const auto latest = static_cast<Byte>(stamps[0] + 1);
  stamps[to] = 0;
  stamps[from] = latest;
  stamps[0] = latest;
}

// Arithmetic, whose result depends on the operands alone: X(name, the type of the operands, formula). Each back end
// expands this one list, so all of them compute the same bits.
// `Word` is unsigned, so its sums wrap as the language's ints do. Where an `and` or an `or` has skipped the code of its
// right side, `b` holds any bits.
#define STANCE_ARITHMETIC_OPERATIONS(X)                                      \
  X(copy, Word, a)                                                           \
  X(select, Word, blend(a, b, c))                                            \
  X(logical_and, Word, (a & b))                                              \
  X(logical_or, Word, (a | b) & 1U)                                          \
  X(logical_not, Word, a ^ 1U)                                               \
  X(equal, Word, a == b)                                                     \
  X(unequal, Word, a != b)                                                   \
  X(add_int, Word, a + b)                                                    \
  X(subtract_int, Word, a - b)                                               \
  X(multiply_int, Word, (a * b))                                             \
  X(modulo, int, floored_modulo(a, b))                                       \
  X(negate_int, Word, 0 - a)                                                 \
  X(abs_int, Word, as_int(a) < 0 ? 0 - a : a)                                \
  X(sign_int, int, word_of(a > 0) - word_of(a < 0))                          \
  X(min_int, int, b < a ? b : a)                                             \
  X(max_int, int, b > a ? b : a)                                             \
  X(less_int, int, a < b)                                                    \
  X(at_most_int, int, a <= b)                                                \
  X(add_real, float, a + b)                                                  \
  X(subtract_real, float, a - b)                                             \
  X(multiply_real, float, (a * b))                                           \
  X(divide, float, blend(word_of(b == 0), 0, word_of(a / b)))                \
  X(negate_real, Word, a ^ sign_bit)                                         \
  X(abs_real, Word, a & ~sign_bit)                                           \
  X(sign_real, float, word_of(a > 0) - word_of(a < 0))                       \
  X(min_real, float, b < a ? b : a)                                          \
  X(max_real, float, b > a ? b : a)                                          \
  X(less_real, float, a < b)                                                 \
  X(at_most_real, float, a <= b)                                             \
  X(equal_real, float, a == b)                                               \
  X(unequal_real, float, a != b)                                             \
  X(sqrt, float, square_root(as_real(blend(word_of(a < 0), 0, word_of(a))))) \
  X(length, float, square_root(a* a + b * b + c * c))                        \
  X(floor, float, truncate(std::floor(double{a})))                           \
  X(ceil, float, truncate(std::ceil(double{a})))                             \
  X(round, float, truncate(a < 0 ? double{a} - 0.5 : double{a} + 0.5))       \
  X(to_real, int, static_cast<float>(a))

// What the operations on timers and the random stream come to in a Routine: X(name, the types of the result and of the
// three operands, formula). The formula may use the TickTime `time`.
// clang-format off
#define STANCE_MIXED_OPERATIONS(X)                                                                                  \
  X(dt, Word, Word, Word, Word, word_of(time.dt))                                                                   \
  X(now, Wide, Word, Word, Word, wide_of(time.now))                                                                 \
  X(end_of_time, Wide, Word, Word, Word, wide_of(never))                                                            \
  X(copy_wide, Wide, Wide, Word, Word, a)                                                                           \
  X(int_ticks, Word, Word, Word, Word, word_of(to_seconds(as_int(a), time.rate)))                                   \
  X(real_ticks, Word, Word, Word, Word, word_of(to_seconds(as_real(a), time.rate)))                                 \
  X(elapsed, Word, Wide, Word, Word, word_of(to_seconds(time.now - as_time(a), time.rate)))                         \
  X(timer_reached, Word, Wide, Wide, Word, word_of(reached(time.now - as_time(a), as_time(b))))                     \
  X(to_length, Wide, Word, Word, Word, wide_of(timer_length(as_real(a), time.rate)))                                \
  X(restart_mark, Wide, Wide, Wide, Word, wide_of(time.now - as_time(a) + as_time(b)))                              \
  X(repeat_mark, Wide, Wide, Wide, Wide, wide_of(repeated_mark(time.now - as_time(a), as_time(b), as_time(c))))     \
  X(step_stream, Wide, Wide, Word, Word, a + blend_wide(b, stream_step, 0))                                         \
  X(chance, Word, Word, Word, Wide, word_of(chance_holds(as_real(a), mix(c))))                                      \
  X(random_int, Word, Word, Word, Wide, word_of(random_in_range(as_int(a), as_int(b), mix(c))))                     \
  X(random_real, Word, Word, Word, Wide, word_of(random_in_range(as_real(a), as_real(b), mix(c))))                  \
  X(add_product, Word, Word, Word, Word, op::add_real(a, op::multiply_real(b, c)))                                  \
  X(load_bool, Word, Byte, Word, Word, a)                                                                           \
  X(get_byte, Word, Word, Word, Word, a >> b % 32 & 0xFFU)                                                          \
  X(set_byte, Word, Word, Word, Word, (a & ~(0xFFU << b % 32)) | c << b % 32)                                       \
  X(store_bool, Byte, Word, Word, Word, static_cast<Byte>(a))

/// A function for each operation of the two lists.
namespace op {

#define STANCE_DEFINE_ARITHMETIC(name, Type, formula)                                                               \
  inline Word name(Word first, Word second = 0, Word third = 0) {                                                   \
    [[maybe_unused]] const auto a = std::bit_cast<Type>(first), b = std::bit_cast<Type>(second),                    \
                                c = std::bit_cast<Type>(third);                                                     \
    return word_of(formula);                                                                                        \
  }
STANCE_ARITHMETIC_OPERATIONS(STANCE_DEFINE_ARITHMETIC)

#define STANCE_DEFINE_MIXED(name, Result, A, B, C, formula)                                                         \
  inline Result name([[maybe_unused]] const TickTime& time, [[maybe_unused]] A a = 0, [[maybe_unused]] B b = 0,     \
                     [[maybe_unused]] C c = 0) {                                                                    \
    return formula;                                                                                                 \
  }
STANCE_MIXED_OPERATIONS(STANCE_DEFINE_MIXED)
// clang-format on

}  // namespace op

}  // namespace stance::detail
