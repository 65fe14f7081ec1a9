// Writes the instructions for one cell, and checks the types of their operands.
#pragma once

#include <utility>

#include "compiler/compilation.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// Where compiled text goes, and the chart whose names it may use.
struct Unit {
  const Program& program;
  Code& code;
  Compilation& errors;
  std::uint32_t first_temporary = 0;  // The temporaries below it hold values that are still needed.
};

/// A value that has been compiled. Its type is unknown after an error, which keeps one mistake from causing more.
struct Typed {
  Type type = Type::unknown;
  Operand operand{};
  std::string_view text{};  // the part of the cell that gave it
};

class CodeBuilder {
 public:
  CodeBuilder(const Unit& unit, const Cell& cell) : unit_(unit), cell_(&cell), own_cell_(cell), start_(here()) {}

  const Program& program() const { return unit_.program; }
  Code& code() const { return unit_.code; }
  Compilation& errors() const { return unit_.errors; }
  const Cell& cell() const { return *cell_; }
  /// Lets errors name another cell, while a formula is compiled. Returns the cell that they named before.
  const Cell& switch_cell(const Cell& cell) { return *std::exchange(cell_, &cell); }
  /// Fails without a message, where the mistake is listed at another cell.
  Typed follow_on_error(std::string_view part) const;
  /// Reports a limit at the cell that reads the formulas, and makes the compiler stop.
  void stop_at_reader(std::string message) const;
  /// Counts the text of a formula that is about to be compiled. Returns false, after an error, if there is too much.
  bool spend_on_formula(std::size_t bytes);
  const Catalog& catalog() const { return errors().catalog.read(program()); }
  std::string describe(Type type) const { return program().describe(type, code()); }
  /// Reports an error in a part of the cell, and returns a value of unknown type.
  Typed error(std::string_view part, std::string message) const;

  std::uint32_t here() const { return size_of(code().instructions); }
  /// All instructions that were added since this builder was made.
  Range added() const { return added_since(start_, code().instructions); }
  void add(const Instruction& instruction) const { code().instructions.push_back(instruction); }
  /// Adds a copy of instructions that were written earlier.
  void add_copy(Range instructions) const;
  Operand new_temporary();
  /// Adds an instruction whose result goes to a new temporary.
  Typed compute(Type type, Instruction instruction, std::string_view text = {});
  /// No value outlives its action, so the next action can use the same temporaries.
  void release_temporaries() { temporaries_ = 0; }
  /// Puts a skip before the instructions since `start`, if anyone could notice that they ran when they were not needed.
  void skip_since(std::uint32_t start, Op skip, const Typed& test) const;
  /// Puts a skip before the code of a query that has a loop, and keeps its ranges right when later skips move it.
  void skip_loop(const std::shared_ptr<Query>& query);

  Typed literal(Type type, Word bits, std::string_view text = {}) const;
  std::optional<Word> literal_bits(const Typed& value) const;
  Typed text_literal(std::string_view content, std::string_view text = {}) const;
  AgentOrGroupName agent_name(std::string_view name) const;
  /// The type that this code uses for a type of another chart.
  Type import_type(const Program& chart, Type type) const;
  /// Notes that a Machine cannot run a part of the cell.
  void require_world(std::string_view part, std::string_view what) const;
  Range add_arguments(std::span<const Typed> arguments) const;
  void add_call(Op op, std::string_view name, std::span<const Typed> arguments, const NativeUse& function = {}) const;
  Typed load(const SlotInfo& variable, std::string_view text);
  /// The value must have the variable's type.
  void store(const SlotInfo& variable, const Typed& value) const;

  Typed convert(Type wanted, const Typed& value);
  /// Converts the values to the type that they share, and returns that type. With `numbers`, it must be a number.
  Type unify(std::span<Typed> values, bool numbers, std::string_view whole);

 private:
  void insert_skip(std::uint32_t start, Op skip, Operand test) const;

  Unit unit_;
  const Cell* cell_;
  const Cell& own_cell_;
  const UseSite* own_use_ = unit_.errors.use();
  std::size_t formula_bytes_ = 0;
  std::vector<std::shared_ptr<Query>> loops_;
  std::uint32_t start_;
  std::uint32_t temporaries_ = 0;
};

}  // namespace stance::detail
