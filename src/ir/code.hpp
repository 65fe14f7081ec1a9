// Compiled code: instructions, and the tables that they refer to.
#pragma once

#include <memory>
#include <optional>
#include <stance/result.hpp>
#include <string>

#include "base/cell.hpp"
#include "base/name_table.hpp"
#include "base/owned_events.hpp"
#include "base/range.hpp"
#include "ir/operations.hpp"
#include "ir/other_agents.hpp"
#include "stance/detail/native.hpp"

namespace stance::detail {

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

/// A `say`, a call to the game, or a read of one of its functions.
struct CallSite {
  std::string name;
  Range arguments;
  NativeUse function;  // empty unless the game has bound the call
};

/// The part of a message that is known at compile time.
struct MailTemplate {
  OwnedEvents events;
  Type type = Type::integer;  // of its value
  Place origin{};
  std::optional<AgentOrGroupName> group{};        // if it goes to a group
  std::vector<Word> field_tags{};                 // if it carries fields instead of one value
  std::shared_ptr<const Query> readers{};         // if it has a `where`
  std::shared_ptr<const Query> looped_readers{};  // in place of `group` and `readers`, if that query has a loop
  Range arguments{};                              // in Code::arguments: those of `readers`, and then the fields
};

/// A field is a named value of a message. Its *tag* is its key, which is never 0, with its type in these bits.
inline constexpr Word field_type_bits = 7;
constexpr Word field_key(std::string_view name) {
  return (static_cast<Word>(mix(hash_exactly(name))) & ~field_type_bits) | (field_type_bits + 1);
}

constexpr Word field_tag(Word key, Type type) { return key | static_cast<Word>(type); }

/// The fields of an event in the events table.
struct FieldList {
  std::vector<std::string> names;
  std::vector<Word> tags;

  Type type(std::size_t field) const { return static_cast<Type>(tags[field] & field_type_bits); }
};

// Two kinds of Type have a number besides those of a chart's own options.
inline constexpr std::uint32_t first_field_list = 1U << 29U;       // in WorldNames::field_lists
inline constexpr std::uint32_t first_foreign_options = 1U << 30U;  // in Code::foreign_options

constexpr bool has_fields(Type type) { return static_cast<std::uint32_t>(type) / first_field_list == 1; }

/// A field that a rule reads.
struct FieldUse {
  std::string text;  // as an expression names it
  Word key = 0;
  Type type = Type::integer;
  bool accepts_value = false;  // If the message has one value without a name, that is the field.
  std::vector<Word> tags{};    // If it is not empty, the message must have exactly these fields.
};

/// A place where an expression reads a formula. Only traces need it.
struct FormulaRead {
  std::string text;  // as it was written, with its arguments
  Type type = Type::unknown;
  Operand value{};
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
  std::vector<FormulaRead> formula_reads;
  std::vector<AgentOrGroupName> names;
  std::vector<NativeUse> natives;
  std::vector<Property> properties;
  std::vector<AgentOrGroupName> groups;  // those that it counts, searches or removes
  std::vector<std::shared_ptr<const Query>> queries;
  std::vector<std::shared_ptr<const SpawnSite>> spawn_sites;
  std::vector<std::vector<std::string>> foreign_options;  // lists of other charts, which this one does not have
  std::optional<Diagnostic> machine_error;                // about the first cell that needs a World
  std::uint32_t temporaries = 0;
  NameTable<Type> events;  // every event that the code mentions

  bool sees_others() const { return !properties.empty() || !groups.empty(); }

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
    for (const Argument& argument : arguments_of(instruction).of(arguments)) visit(argument.value);
  }

  /// The operation must have the effect `uses_arguments`.
  Range arguments_of(const Instruction& instruction) const {
    const Op op = instruction.op;
    if (op == Op::raise || op == Op::send) return mail_templates[instruction.item].arguments;
    if (op == Op::query || op == Op::pick) return queries[instruction.item]->arguments;
    return op == Op::spawn ? spawn_sites[instruction.item]->arguments : call_sites[instruction.item].arguments;
  }
};

}  // namespace stance::detail
