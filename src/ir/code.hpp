// Compiled expressions and actions: three-address instructions over 32-bit words.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "base/name_table.hpp"
#include "base/owned_events.hpp"
#include "import/draft.hpp"
#include "stance/message.hpp"

namespace stance::detail {

/// Any value: an int, a float's bits, 0 or 1, an agent's id or an option's number.
using Word = std::uint32_t;
/// A time as a double's bits, or the state of a random stream.
using Wide = std::uint64_t;

/// A state's place in chart order. The global state is 0.
using StateIndex = std::uint32_t;

inline constexpr std::uint32_t missing = std::numeric_limits<std::uint32_t>::max();

/// A run of items in one of the flat arrays below.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  bool empty() const { return count == 0; }
  /// Relies on unsigned wrap-around to test both ends at once.
  bool contains(std::uint32_t index) const { return index - first < count; }

  template <class T>
  std::span<const T> of(const std::vector<T>& items) const {
    return {items.data() + first, count};
  }
};

template <class T>
std::uint32_t size_of(const std::vector<T>& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// From `first` to the end of `items`.
template <class T>
Range added_since(std::uint32_t first, const std::vector<T>& items) {
  return {first, size_of(items) - first};
}

/// Constants are not literals, because `3 ticks` has no value until the chart is given a rate.
enum class Space : std::uint32_t { literal, constant, temporary, variable };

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

// clang-format off
enum class Op : std::uint8_t {
  // out = a function of a, b and c alone.
  copy, select, both, either, invert, equal, unequal,
  add_int, subtract_int, multiply_int, modulo, negate_int, abs_int, sign_int, min_int, max_int, less_int, at_most_int,
  add_real, subtract_real, multiply_real, divide, negate_real, abs_real, sign_real, min_real, max_real, less_real,
  at_most_real, equal_real, unequal_real, sqrt, floor, ceil, round, to_real,
  // out = something about the agent or its surroundings. `item` is a state, a type or one of Code::names.
  int_ticks, real_ticks, dt, elapsed, in_state, self, index, sender, value, named_agent,
  // These draw from the agent's stream.
  chance, random_int, random_real,
  // out = what the game's C++ gives: `item` is one of Code::natives.
  ask,
  // Pass over the next `item` instructions. They guard only draws and `ask`: all else is harmless to discard.
  skip_if, skip_unless,
  // `item` is one of Code::phrases or Code::mailings. Mail goes to a, after b, with c.
  say, call, raise, send, cancel,
  // Runs one of Code::natives, with a.
  invoke,
};
// clang-format on

constexpr bool is_draw(Op op) { return op == Op::chance || op == Op::random_int || op == Op::random_real; }
constexpr bool is_action(Op op) { return op >= Op::say; }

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

/// A piece of speech or an argument of a call. The value of a text is its place in Code::texts.
struct Argument {
  Type type = Type::unknown;
  Operand value{};
};

/// A piece of the game's C++, and the state that it runs for.
struct NativeUse {
  Native native{};
  StateIndex state = 0;
};

struct Phrase {
  std::string name;  // of a call
  Range arguments;
  NativeUse function;  // of a call that is bound
};

/// The name of an agent or a group, which the host looks up as the chart runs.
struct CastName {
  std::string text;
  std::uint64_t key = 0;
};

struct Mailing {
  Signal signal;
  Type type = Type::integer;
  std::uint32_t group = missing;  // one of Code::names
  Place origin;
};

/// Instructions and what they refer to. A chart has one; text compiled against it later, such as an input, has its own.
struct Code {
  std::vector<Instruction> instructions;
  std::vector<Word> literals{0, 1};
  std::vector<std::string> texts;
  std::vector<Argument> arguments;
  std::vector<Phrase> phrases;
  std::vector<Mailing> mailings;
  std::vector<CastName> names;
  std::vector<NativeUse> natives;
  std::uint32_t temporaries = 0;
  NameTable<Type> events;  // all that it mentions
};

}  // namespace stance::detail
