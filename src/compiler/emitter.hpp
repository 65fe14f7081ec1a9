// Checks types and writes instructions, for the parsers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/compilation.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// Where compiled text goes, and what it may name.
struct Unit {
  const Program& program;
  Code& code;
  Compilation& errors;
};

/// A value that has been compiled. Its type is unknown after an error, which keeps one fault from causing more.
struct Typed {
  Type type = Type::unknown;
  Operand operand{};
  std::string_view text{};
};

/// Such as "an int".
std::string describe(Type type, const Program& program);

/// Returns its place in Code::natives.
std::uint32_t add_native(Code& code, const Native& native, StateIndex state);

class Emitter {
 public:
  Emitter(const Unit& unit, const Cell& cell) : unit_(unit), cell_(cell) {}

  const Program& program() const { return unit_.program; }
  Code& code() const { return unit_.code; }
  Compilation& errors() const { return unit_.errors; }
  const Cell& cell() const { return cell_; }

  /// Reports an error, and gives a value of unknown type.
  Typed error(std::string_view part, std::string message) const;

  Typed literal(Type type, Word bits, std::string_view text) const;
  std::optional<Word> literal_bits(const Typed& value) const;
  std::uint32_t cast_name(std::string_view name) const;

  /// Adds an instruction whose result goes to a fresh temporary.
  Typed compute(Type type, Instruction instruction, std::string_view text);
  void add(const Instruction& instruction) const { code().instructions.push_back(instruction); }
  Typed load(std::uint32_t variable, std::string_view text);
  /// Stores a value that has the variable's type.
  void assign(std::uint32_t variable, const Typed& value) const;
  /// No value outlives its action, so the next one can use the same temporaries.
  void release_temporaries() { temporaries_ = 0; }

  std::uint32_t here() const { return size_of(code().instructions); }

  /// Makes the instructions since `start` depend on `test`, if working them out for nothing could be noticed.
  void skip_since(std::uint32_t start, Op skip, const Typed& test) const;

  Typed convert(Type wanted, const Typed& value);
  /// Converts the values to the type that they share, and returns it.
  Type unify(std::span<Typed> values, bool numbers, std::string_view whole);
  Typed arithmetic(char sign, const Typed& left, const Typed& right, std::string_view whole);
  Typed comparison(std::string_view sign, const Typed& left, const Typed& right, std::string_view whole);
  Typed negative(Typed value, std::string_view whole);

 private:
  Unit unit_;
  const Cell& cell_;
  std::uint32_t temporaries_ = 0;
};

}  // namespace stance::detail
