// Compiled code: three-address instructions over 32-bit words, and the tables that they refer to.
#pragma once

#include <optional>
#include <string>

#include "base/cell.hpp"
#include "base/name_table.hpp"
#include "base/owned_events.hpp"
#include "base/range.hpp"
#include "ir/operations.hpp"
#include "stance/detail/native.hpp"

namespace stance::detail {

/// Any value of the language: an int, the bits of a float, 0 or 1, an agent's id or an option's number.
using Word = std::uint32_t;
/// A 64-bit value: a time as the bits of a double, or the state of a random stream.
using Wide = std::uint64_t;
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

/// A piece of speech, or an argument of a call. The value of a text is its index in Code::texts.
struct Argument {
  Type type = Type::unknown;
  Operand value{};
};

/// A function of the game's C++, and the state that it runs for.
struct NativeUse {
  Native native{};
  StateIndex state = 0;
};

/// A `say`, a call to the game, or mail that carries named values.
struct CallSite {
  std::string name;
  Range arguments;
  NativeUse function;            // empty unless the game has bound the call
  std::uint32_t mail = missing;  // in Code::mail_templates
};

/// The name of an agent or a group. The host looks it up while the chart runs.
struct AgentOrGroupName {
  std::string text;
  std::uint64_t key = 0;
};

/// The part of a message that is known at compile time.
struct MailTemplate {
  OwnedEvents events;
  Type type = Type::integer;  // of its value
  Place origin{};
  std::optional<AgentOrGroupName> group{};  // if it goes to a group
  std::vector<Word> field_keys{};           // if it carries named values instead of one value
};

/// A field is a named value of a message. Its key is never 0, and leaves these bits free for its type.
inline constexpr Word field_type_bits = 7;
constexpr Word field_key(std::string_view name) {
  return (static_cast<Word>(mix(hash_exactly(name))) & ~field_type_bits) | (field_type_bits + 1);
}

/// A field that a rule reads.
struct FieldUse {
  std::string text;  // as an expression names it
  Word key = 0;
  Type type = Type::integer;
  bool accepts_value = false;  // If the message has one value without a name, that is the field.
};

/// A chart has one Code. Text that is compiled against the chart later, such as an input, has a Code of its own.
struct Code {
  std::vector<Instruction> instructions;
  std::vector<Word> literals{0, 1, 0x3F800000};
  std::vector<std::string> texts;
  std::vector<Argument> arguments;
  std::vector<CallSite> call_sites;
  std::vector<MailTemplate> mail_templates;
  std::vector<FieldUse> fields;
  std::vector<AgentOrGroupName> names;
  std::vector<NativeUse> natives;
  std::uint32_t temporaries = 0;
  NameTable<Type> events;  // every event that the code mentions

  /// Whether any of these instructions has one of the effects.
  bool has_effect(Range range, unsigned effects) const {
    for (const Instruction& instruction : range.of(instructions)) {
      if (detail::has_effect(instruction.op, effects)) return true;
    }
    return false;
  }

  /// Visits each operand that an instruction reads or writes.
  template <class Visit>
  void for_each_operand(const Instruction& instruction, Visit visit) const {
    for (const Operand operand : {instruction.out, instruction.a, instruction.b, instruction.c}) visit(operand);
    if (!detail::has_effect(instruction.op, Effect::uses_arguments)) return;
    for (const Argument& argument : call_sites[instruction.item].arguments.of(arguments)) visit(argument.value);
  }
};

}  // namespace stance::detail
