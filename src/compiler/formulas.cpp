// Declares formulas and the game's functions, and checks them. expression_formulas.cpp compiles a read of one.
#include <algorithm>

#include "compiler/data_declarer.hpp"
#include "syntax/names.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

namespace {

std::vector<Formula::Parameter> read_parameters(const syntax::FormulaHead& head, const Cell& cell,
                                                Diagnostics& errors) {
  std::vector<Formula::Parameter> parameters;
  if (head.error) errors.error(cell, head.error->word, head.error->message);
  if (head.parameters.size() > limits::formula_parameters) {
    errors.error(cell, "too many arguments: the limit is " + std::to_string(limits::formula_parameters));
    return parameters;
  }
  for (const auto& [name, type_name] : head.parameters) {
    const std::optional<Type> type = basic_type(type_name);
    const auto has_name = [name = name](const Formula::Parameter& other) { return same_name(other.name, name); };
    if (type_name.empty()) {
      errors.error(cell, name, "an argument needs a name and a type, as in 'near(who: agent, range: float)'");
    } else if (!type) {
      errors.error(cell, type_name,
                   "unknown type " + quoted(type_name) +
                       Suggestion{type_name}
                           .consider_all(basic_type_names)
                           .text("; an argument is an int, a float, a bool or an agent"));
    } else if (check_name(name, "an argument", cell, errors) &&
               std::any_of(parameters.begin(), parameters.end(), has_name)) {
      errors.error(cell, name, "the argument " + quoted(name) + " is listed twice");
    }
    parameters.push_back({std::string{name}, type.value_or(Type::unknown)});
  }
  return parameters;
}

std::string describe(const std::vector<Type>& types, const Program& program) {
  std::string text;
  for (const Type type : types) text += (text.empty() ? "" : ", ") + program.describe(type);
  return text.empty() ? "no arguments" : text;
}

void check_parameters(const Formula& formula, const CallDraft& function, const Program& program, Diagnostics& errors) {
  std::vector<Type> written;
  std::vector<Type> bound;
  for (const Formula::Parameter& parameter : formula.parameters) written.push_back(parameter.type);
  for (const NativeType& parameter : function.parameters) bound.push_back(parameter.type);
  if (written == bound || !formula.is_valid || !formula.draft) return;
  errors.error(formula.draft->name, "the formula " + quoted(formula.name) + " takes " + describe(written, program) +
                                        ", but the game's function at " + place_text(function.name.place) + " takes " +
                                        describe(bound, program));
}

}  // namespace

void DataDeclarer::formula(const VariableDraft& draft, std::uint32_t layer) {
  if (errors_.exhausted()) return;
  const std::size_t known_errors = errors_.error_count();
  const syntax::FormulaHead head = syntax::parse_formula_head(draft.name.text);
  Formula formula{draft, std::string{head.name}, layer, true, read_parameters(head, draft.name, errors_)};
  formula.is_valid = errors_.error_count() == known_errors;
  if (bound_.contains(head.name) && formula.parameters.empty())
    errors_.error((*bound_.find(head.name))->name,
                  quoted(head.name) + " is a formula; replace it with Builder::function, not with bind");
  declare(draft.name, head.name, {Symbol::Kind::formula, Type::unknown, size_of(program_.formulas)},
          program_.source->part_of(layer), !formula.parameters.empty() || !formula.is_valid);
  program_.formulas.push_back(std::move(formula));
}

// A function replaces every formula of its name, those of parts too.
void DataDeclarer::add_functions() {
  NameTable<bool> named;
  for (const CallDraft& function : program_.source->bindings.functions) {
    const std::string& name = function.name.text;
    if (!named.add(name, true)) {
      errors_.error(function.name, quoted(name) + " is bound twice");
      continue;
    }
    for (Formula& formula : program_.formulas) {
      if (!same_name(formula.name, name)) continue;
      const Diagnostics::InUse in_use{errors_, program_.source->use_of(formula.layer)};
      if (!function.for_types) check_parameters(formula, function, program_, errors_);
      formula.function = &function;
    }
    const auto is_replaced = [&](const Formula& formula) {
      return formula.function == &function && program_.source->part_of(formula.layer) == 0;
    };
    if (function.for_types || std::any_of(program_.formulas.begin(), program_.formulas.end(), is_replaced)) continue;
    Formula formula{.name = name, .function = &function};
    for (const NativeType& parameter : function.parameters) formula.parameters.push_back({{}, parameter.type});
    declare(function.name, name, {Symbol::Kind::formula, Type::unknown, size_of(program_.formulas)}, 0,
            !formula.parameters.empty());
    program_.formulas.push_back(std::move(formula));
  }
}

void check_formulas(const Declarations& shared, const Program& program, Compilation& errors) {
  auto of_all_charts = std::count_if(shared.variables.begin(), shared.variables.end(), is_formula);
  for (const Formula& formula : program.formulas) {
    const bool has_typed_function = formula.function != nullptr && !formula.function->for_types;
    const bool may_not_fit = of_all_charts-- > 0 && !has_typed_function;
    if (!formula.draft || !formula.is_valid || errors.exhausted()) continue;
    const Diagnostics::InUse in_use{errors, program.source->use_of(formula.layer)};
    const Cell& start = formula.draft->start;
    if (start.blank()) {
      if (!has_typed_function)
        errors.error(start, "the formula " + quoted(formula.name) +
                                " needs an expression as its start, which stands in until the game replaces it");
      continue;
    }
    if (may_not_fit && !syntax::has_error(syntax::parse_expression(start.text))) continue;
    Code unused;
    CodeBuilder builder{{program, unused, errors}, start};
    const Type type = ExpressionCompiler{builder, {}}.type_of_body(formula);
    if (!has_typed_function || type == Type::unknown || type == formula.function->result.type) continue;
    errors.error(start, "the formula " + quoted(formula.name) + " gives " + builder.describe(type) +
                            ", but the game's function at " + place_text(formula.function->name.place) + " gives " +
                            builder.describe(formula.function->result.type));
  }
}

}  // namespace stance::detail
