// Lowers a read of a formula. Its expression is compiled in place, so a formula costs no more than writing it out.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "compiler/adapted_natives.hpp"
#include "compiler/expressions.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

const Typed* ExpressionCompiler::find_argument(std::string_view name) const {
  if (open_formulas_.empty()) return nullptr;
  const auto& [formula, arguments] = open_formulas_.back();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (same_name(formula->parameters[index].name, name)) return &arguments[index];
  }
  return nullptr;
}

// A formula may have the name of one of the language's functions. Its own expression can still call that function.
const Formula* ExpressionCompiler::called_formula(const syntax::Expression& call) const {
  const Program& program = out_.program();
  if (program.formulas.empty()) return nullptr;
  const Symbol* symbol = program.find_symbol(function_key(call.word), scope_.part);
  if (symbol == nullptr && call.operands.empty()) symbol = program.find_symbol(call.word, scope_.part);
  if (symbol == nullptr || symbol->kind != Symbol::Kind::formula) return nullptr;
  const Formula& formula = program.formulas[symbol->index];
  const bool is_own = !open_formulas_.empty() && open_formulas_.back().formula == &formula;
  const bool fits = !formula.is_valid || formula.parameters.size() == call.operands.size();
  return (is_own || !fits) && is_function(call.word) ? nullptr : &formula;
}

Typed ExpressionCompiler::read_formula(const Formula& formula, std::span<const syntax::Expression> written,
                                       std::string_view whole) {
  std::vector<Typed> arguments;
  for (const syntax::Expression& argument : written) {
    const Typed value = lower(argument);
    const bool is_expected = arguments.size() < formula.parameters.size();
    arguments.push_back(is_expected ? out_.convert(formula.parameters[arguments.size()].type, value) : value);
  }
  if (has_syntax_error_ || !formula.is_valid || !may_read(formula, arguments.size(), whole)) return {.text = whole};
  const std::uint32_t start = out_.here();
  const std::size_t groups = out_.code().groups.size();
  Typed value =
      formula.function != nullptr ? call_function(formula, arguments, whole) : formula_body(formula, arguments);
  // The game may replace the formula, so its value is never taken for a literal. Its arguments may draw, too.
  if (value.type != Type::unknown && out_.literal_bits(value))
    value = out_.compute(value.type, {.op = Op::copy, .a = value.operand});
  value.text = whole;
  if (out_.code().has_effect(added_since(start, out_.code().instructions), Effect::draws) &&
      (scope_.member || scope_.always)) {
    return out_.error(
        whole,
        "the formula " + quoted(formula.name) + " draws a chance, which " +
            (scope_.member ? "a group function or a 'where' may not do; put its result in a variable first"
                           : "an always row (one with a blank 'on') may not do; write 'tick' or 'every 1s' in 'on'"));
  }
  if (scope_.member && out_.code().groups.size() > groups) {
    return out_.error(whole, "the formula " + quoted(formula.name) +
                                 " has a group function, which cannot stand inside another, or after 'where'; put its "
                                 "result in a variable first");
  }
  if (members_ == 0 && out_.errors().spend(out_.errors().operations, 2, out_.cell()))
    out_.code().formula_reads.push_back({std::string{whole.substr(0, limits::name_bytes)}, value.type, value.operand});
  return value;
}

// Returns false after an error.
bool ExpressionCompiler::may_read(const Formula& formula, std::size_t arguments, std::string_view whole) {
  const auto is_it = [&](const OpenFormula& open) { return open.formula == &formula; };
  std::string fault;
  if (scope_.constant || scope_.start) {
    fault = "the formula " + quoted(formula.name) + " cannot be read in " +
            (scope_.start ? "a start; set the variable in an 'enter' row instead" : "a constant");
  } else if (arguments != formula.parameters.size()) {
    fault = quoted(formula.name) + " takes " + counted(formula.parameters.size(), "argument") + ", not " +
            std::to_string(arguments);
  } else if (auto open = std::find_if(open_formulas_.begin(), open_formulas_.end(), is_it);
             open != open_formulas_.end()) {
    fault = "a formula may not lead back to itself: ";
    for (; open != open_formulas_.end(); ++open) fault += open->formula->name + " -> ";
    fault += formula.name;
  } else if (open_formulas_.size() >= limits::formula_depth || depth_ > 4 * limits::expression_depth) {
    out_.stop_at_reader("formulas nest too deep: the limit is " + std::to_string(limits::formula_depth) +
                        " formulas, or " + std::to_string(4 * limits::expression_depth) + " levels in all");
    return false;
  }
  if (!fault.empty()) out_.error(whole, fault);
  return fault.empty();
}

Typed ExpressionCompiler::call_function(const Formula& formula, std::span<const Typed> arguments,
                                        std::string_view whole) {
  Native function = formula.function->function;
  Type type = formula.function->result.type;
  if (formula.function->for_types) {
    Code unused;
    CodeBuilder builder{{out_.program(), unused, out_.errors()}, out_.cell()};
    ExpressionCompiler checker{builder, {}};
    checker.open_formulas_ = open_formulas_;
    checker.depth_ = depth_;
    type = checker.type_of_body(formula);
    if (type == Type::unknown) return {};
    if (type > Type::agent)
      return out_.error(whole, "the game can replace the formula " + quoted(formula.name) +
                                   " only if it gives an int, a float, a bool or an agent");
    function = formula.function->for_types(arguments.size(), type);
  }
  const CallSite site{
      formula.function->name.text, out_.add_arguments(arguments), {in_part(function, scope_.part), scope_.state}};
  return out_.compute(type, {.op = Op::function, .item = append(out_.code().call_sites, site)});
}

Type ExpressionCompiler::type_of_body(const Formula& formula) {
  std::vector<Typed> arguments;
  for (const Formula::Parameter& parameter : formula.parameters)
    arguments.push_back({parameter.type, out_.new_temporary()});
  return formula_body(formula, arguments).type;
}

Typed ExpressionCompiler::formula_body(const Formula& formula, std::span<const Typed> arguments) {
  if (!formula.draft || formula.draft->start.blank()) return {};
  if (out_.errors().has_error_in(formula.draft->start)) return out_.follow_on_error({});
  if (!out_.spend_on_formula(formula.draft->start.text.size())) return {};
  const Program& program = out_.program();
  const Cell& cell = formula.draft->start;
  const std::uint32_t part = program.source->part_of(formula.layer);
  const Diagnostics::InUse in_use{out_.errors(), program.source->use_of(formula.layer)};
  const Cell& reader = out_.switch_cell(cell);
  const Scope outer = std::exchange(scope_, {.state = program.tree.parts()[part].top, .part = part});
  open_formulas_.push_back({&formula, arguments});
  const Typed value = lower(syntax::parse_expression(cell.text));
  has_syntax_error_ = false;
  open_formulas_.pop_back();
  scope_ = outer;
  out_.switch_cell(reader);
  return value;
}

}  // namespace stance::detail
