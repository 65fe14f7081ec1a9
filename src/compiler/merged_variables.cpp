// Declares the variables and formulas of a chart and of the charts that it uses.
#include <map>

#include "compiler/used_data.hpp"
#include "ir/arithmetic.hpp"

namespace stance::detail {

namespace {

// Tells whether two starts have the same value, without knowing the rate or the agent.
class StartComparer {
 public:
  explicit StartComparer(const Program& program) : program_(program) {}

  bool are_same(const std::optional<Expression>& a, const std::optional<Expression>& b) {
    while (constants_.size() < program_.constants.size())
      constants_.push_back(number_of(program_.constants[constants_.size()]));
    return number_of(a.value_or(Expression{})) == number_of(b.value_or(Expression{}));
  }

 private:
  // The value itself if it is known, and otherwise a hash of how it is worked out, which has this bit.
  static constexpr std::uint64_t is_unknown = std::uint64_t{1} << 63U;

  std::uint64_t number_of(const Expression& expression) const {
    std::map<std::uint32_t, std::uint64_t> temporaries;
    const auto read = [&](Operand operand) -> std::uint64_t {
      if (operand.space() == Space::literal) return program_.code.literals[operand.index()];
      if (operand.space() == Space::constant)
        return operand.index() < constants_.size() ? constants_[operand.index()] : is_unknown;
      return operand.space() == Space::temporary ? temporaries[operand.index()] : is_unknown | operand.index();
    };
    for (const Instruction& step : expression.code.of(program_.code.instructions)) {
      const std::array operands{read(step.a), read(step.b), read(step.c)};
      std::uint64_t result = mix(static_cast<std::uint64_t>(step.op) + (std::uint64_t{step.item} << 8U));
      for (const std::uint64_t operand : operands) result = mix(result + operand) | is_unknown;
      if (is_arithmetic(step.op) && ((operands[0] | operands[1] | operands[2]) & is_unknown) == 0) {
        with_arithmetic(step.op, [&](auto compute) {
          result =
              compute(static_cast<Word>(operands[0]), static_cast<Word>(operands[1]), static_cast<Word>(operands[2]));
        });
      }
      if (step.out.space() == Space::temporary) temporaries[step.out.index()] = result;
    }
    return read(expression.result);
  }

  const Program& program_;
  std::vector<std::uint64_t> constants_;
};

void check_same_variable(const MergedVariable& variable, const SlotInfo& repeated, const SlotInfo& known,
                         const std::uint32_t* first_layer, StartComparer& starts, const Program& program,
                         Compilation& errors) {
  const VariableDraft& draft = *variable.draft;
  const std::vector<Layer>& layers = program.source->layers;
  if (repeated.type == Type::unknown || known.type == Type::unknown) return;
  if (repeated.type != known.type) {
    errors.error(draft.type.blank() ? draft.name : draft.type,
                 quoted(known.name) + " is " + program.describe(repeated.type) + " here, but the agent has it as " +
                     program.describe(known.type) + "; give it one type, or rename one of them");
  } else if (first_layer != nullptr && layers[*first_layer].sheet == layers[variable.layer].sheet &&
             !starts.are_same(repeated.start, known.start)) {
    errors.error(draft.start, "all uses of " + quoted(layers[variable.layer].sheet) + " share the variable " +
                                  quoted(known.name) + ", but 'with' gives it another start here than at " +
                                  place_text(layers[*first_layer].use->place) + "; set it in an 'enter' row instead");
  }
}

}  // namespace

void declare_merged_formulas(const MergedDeclarations& merged, DataDeclarer& declarer, Program& program,
                             Compilation& errors) {
  for (const MergedVariable& variable : merged.variables) {
    const Diagnostics::InUse in_use{errors, program.source->use_of(variable.layer)};
    const VariableDraft& draft = *variable.draft;
    if (is_formula(*variable.first)) declarer.formula(draft, variable.layer);
    if (!draft.type.blank() && is_formula(draft) != is_formula(*variable.first)) {
      errors.error(draft.type, quoted(variable.first->name.text) +
                                   (is_formula(draft) ? " is a variable at " : " is a formula at ") +
                                   place_text(variable.first->name.place) + ", and must stay one");
    }
  }
}

void declare_merged_variables(const MergedDeclarations& merged, DataDeclarer& declarer, Program& program,
                              Compilation& errors) {
  StartComparer starts{program};
  NameTable<std::uint32_t> layers;  // of the variables that parts have added
  for (const MergedVariable& variable : merged.variables) {
    if (is_formula(*variable.first) || errors.exhausted()) continue;
    const Diagnostics::InUse in_use{errors, program.source->use_of(variable.layer)};
    const VariableDraft& draft = *variable.draft;
    const std::uint32_t part = program.source->part_of(variable.layer);
    if (is_formula(draft)) {
      declarer.variable(*variable.first, {.part = part, .start = true});
      continue;
    }
    const bool has_failed = errors.has_error_in(draft.type) || errors.has_error_in(draft.start);
    if (has_failed && part != 0 && program.find_variable(Name{draft.name.text}) != nullptr) continue;
    SlotInfo compiled = declarer.compile_variable(draft, *variable.first, {.part = part, .start = true});
    if (part != 0 && program.part_symbols[part].contains(compiled.name))
      errors.error(draft.name, quoted(compiled.name) + " is declared twice: it already names a constant or a formula");
    if (const SlotInfo* known = part == 0 ? nullptr : program.find_variable(Name{compiled.name})) {
      check_same_variable(variable, compiled, *known, layers.find(compiled.name), starts, program, errors);
    } else {
      if (part != 0) layers.add(compiled.name, variable.layer);
      declarer.add(std::move(compiled), draft);
    }
    // In a part, its own variable hides a constant or a formula of the part that uses it.
    if (const Symbol* own = program.symbols.find(draft.name.text);
        own != program.find_symbol(draft.name.text, part) && own != nullptr)
      program.part_symbols[part].add(draft.name.text, *own);
  }
}

}  // namespace stance::detail
