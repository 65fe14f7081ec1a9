// Finds what a name in an expression stands for.
#include "compiler/compile.hpp"
#include "compiler/expressions.hpp"
#include "compiler/name_advice.hpp"
#include "syntax/word_advice.hpp"

namespace stance::detail {
namespace {

// C++ cannot tell the names of an enum's values, so the sheet must list them.
std::string enum_hint(const Program& program) {
  for (const BindingDraft& binding : program.source->bindings.variables) {
    const Symbol* symbol = binding.type.is_enum ? program.symbols.find(binding.name.text) : nullptr;
    if (symbol == nullptr || symbol->type != Type::integer) continue;
    return "; to name the values of the enum " + quoted(binding.name.text) +
           ", list them as its type in a variables table";
  }
  return {};
}

// Constants are compiled before the variables and the formulas are declared.
bool declares_variable(const ChartDraft& chart, std::string_view name) {
  const std::vector<VariableDraft>& variables = chart.declarations.variables;
  return std::any_of(variables.begin(), variables.end(), [&](const VariableDraft& variable) {
    return same_name(variable.name.text, name) && (is_formula(variable) || chart.layers.size() > 1);
  });
}

}  // namespace

Typed ExpressionCompiler::name(std::string_view text) {
  if (const Typed* argument = find_argument(text)) return {argument->type, argument->operand, text};
  if (const Symbol* symbol = find_symbol(text)) return declared_name(text, *symbol);
  for (std::uint32_t item = scope_.fields.first; item < scope_.fields.end(); ++item) {
    const FieldUse& field = out_.code().fields[item];
    if (field.text == text) return out_.compute(field.type, {.op = Op::field, .item = item}, text);
  }
  if (const std::optional<Typed> builtin = builtin_name(text)) return *builtin;
  if (text.find('.') != std::string_view::npos && !is_digit(text[0]) && !out_.program().has_exact_names)
    return dotted_name(text);
  const NameKind* kind = out_.program().world_names->agents.find(text);
  if (kind != nullptr && *kind == NameKind::agent) {
    const std::uint32_t item = append(out_.code().names, out_.agent_name(text));
    return not_constant(Type::agent, {.op = Op::named_agent, .item = item}, text);
  }
  if (kind != nullptr || same_name(text, "all")) {
    return out_.error(
        text, quoted(text) +
                  " is a group, not one agent; send mail to it, or take a member with lowest(), highest() or pick()");
  }
  if (scope_.member && same_name(text, "it")) return {Type::agent, *scope_.member, text};
  if (is_timescale(text)) return not_constant(Type::real, {.op = Op::timescale}, text);
  if (const std::optional<Typed> option = foreign_option(text)) return *option;
  return unknown_name(text);
}

bool ExpressionCompiler::is_timescale(std::string_view name) const {
  const Program& program = out_.program();
  return same_name(name, "timescale") && !program.has_exact_names && find_symbol(name) == nullptr &&
         !program.world_names->agents.contains(name);
}

std::optional<Typed> ExpressionCompiler::foreign_option(std::string_view text) {
  if (scope_.constant || scope_.start || out_.program().has_exact_names) return std::nullopt;
  const Catalog::Entry* option = out_.catalog().options().find(text);
  if (option == nullptr) return std::nullopt;
  if (option->other_chart == nullptr)
    return out_.literal(out_.import_type(*option->chart, option->symbol.type), option->symbol.index, text);
  return out_.error(text, quoted(text) + " is in different lists of options in the charts " +
                              quoted(option->chart->name) + " and " + quoted(option->other_chart->name) +
                              "; rename it in one, or make the lists the same");
}

Typed ExpressionCompiler::not_constant(Type type, const Instruction& instruction, std::string_view text) {
  if (!scope_.constant) return out_.compute(type, instruction, text);
  return out_.error(text,
                    quoted(text) + " is not constant; use only literals, functions that draw nothing, and " +
                        (scope_.global ? "the constants of sheets without rules here" : "earlier constants here"));
}

Typed ExpressionCompiler::declared_name(std::string_view text, const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::formula) return read_formula(out_.program().formulas[symbol.index], {}, text);
  if (symbol.kind == Symbol::Kind::constant) return {symbol.type, {Space::constant, symbol.index}, text};
  if (symbol.kind == Symbol::Kind::option && (!scope_.constant || scope_.global))
    return out_.literal(symbol.type, symbol.index, text);
  if (scope_.constant) return not_constant(symbol.type, {}, text);
  if (symbol.kind == Symbol::Kind::shared)
    return out_.compute(symbol.type, {.op = Op::get_shared, .item = symbol.index}, text);
  if (symbol.index >= scope_.variables) {
    return out_.error(text, quoted(text) + " has no value yet; a start may use only earlier variables");
  }
  return out_.load(out_.program().variables()[symbol.index], text);
}

std::optional<Typed> ExpressionCompiler::builtin_name(std::string_view text) {
  const auto is = [&](std::string_view word) { return same_name(text, word); };
  if (is("true")) return Typed{Type::boolean, literal_true, text};
  if (is("false")) return Typed{Type::boolean, {}, text};
  if (is("none")) return Typed{Type::agent, {}, text};
  if (is("self")) return not_constant(Type::agent, {.op = Op::self}, text);
  if (is("dt")) return not_constant(Type::real, {.op = Op::dt}, text);
  if (!open_formulas_.empty() && (is("elapsed") || is("sender") || is("value") || is("index")))
    return out_.error(
        text, "a formula may not use " + quoted(text) + "; give it an argument, and pass the value where it is read");
  if (is("elapsed")) return not_constant(Type::real, {.op = Op::elapsed, .item = scope_.state}, text);
  if (is("index")) {
    if (scope_.start) return not_constant(Type::integer, {.op = Op::index}, text);
    return out_.error(text,
                      "'index' is known only in a variable's start and in the agents table; keep it in a variable");
  }
  if (!is("sender") && !is("value")) return std::nullopt;
  if (!scope_.message) return out_.error(text, quoted(text) + " is known only in a row that waits for an event");
  if (is("sender")) return not_constant(Type::agent, {.op = Op::sender}, text);
  if (scope_.value && has_fields(*scope_.value)) {
    const std::string& first = out_.program().world_names->fields_of(*scope_.value).names[0];
    return out_.error(
        text, "this event has " + out_.describe(*scope_.value) + "; read one of them, as in 'value." + first + "'");
  }
  if (scope_.value) {
    return not_constant(*scope_.value, {.op = Op::value, .item = static_cast<std::uint32_t>(*scope_.value)}, text);
  }
  return out_.error(text,
                    "'value' has no one type here: the row's events must share a type, and it may list "
                    "neither 'any' nor 'done'");
}

std::string ExpressionCompiler::example_with_agent(std::string_view text) const {
  if (scope_.member) return quoted("it." + std::string{text});
  const NameTable<NameKind>& agents = out_.program().world_names->agents;
  const auto is_one = [&](const std::string& name) { return *agents.find(name) == NameKind::agent; };
  const auto one = std::find_if(agents.names().begin(), agents.names().end(), is_one);
  const bool has_name = scope_.outsider && one != agents.names().end();
  return quoted((has_name ? *one : "foe") + "." + std::string{text});
}

// For a name that would be known after `it.` or `value.`. Otherwise it is empty.
std::string ExpressionCompiler::advice_about_dot(std::string_view text) const {
  if (scope_.member && out_.catalog().variables().contains(text))
    return "; to read the member's variable, write " + quoted("it." + std::string{text});
  if (scope_.outsider && out_.catalog().variables().contains(text))
    return "; it is a variable of an agent, so put the agent first, as in " + example_with_agent(text);
  if (!scope_.value || !has_fields(*scope_.value)) return {};
  for (const std::string& known : out_.program().world_names->fields_of(*scope_.value).names) {
    if (same_name(known, text)) return "; to read the event's field, write " + quoted("value." + known);
  }
  return {};
}

Typed ExpressionCompiler::unknown_name(std::string_view text) {
  if (const Symbol* formula = find_symbol(function_key(text))) {
    if (!out_.program().formulas[formula->index].is_valid) return {.text = text};
    return out_.error(text, "the formula " + quoted(text) + " takes " +
                                counted(out_.program().formulas[formula->index].parameters.size(), "argument") +
                                ", which must follow it in parentheses");
  }
  if (same_name(text, "it"))
    return out_.error(text, "'it' is known only inside a group function, such as count(), or after 'where'");
  if (scope_.constant && !scope_.global && !out_.errors().full() && declares_variable(*out_.program().source, text))
    return out_.error(text, quoted(text) + " is not constant; only constants may be named here");
  if (const std::string advice = advice_about_dot(text); !advice.empty())
    return out_.error(text, "unknown name " + quoted(text) + advice);
  const Program& program = out_.program();
  if (const std::string advice = advice_for_word(WordUse::value, text); !advice.empty() && !program.has_exact_names)
    return out_.error(text, "unknown name " + quoted(text) + advice);
  if (!scope_.constant && !out_.errors().full()) {
    if (const std::string advice = advice_about_chart_name(text, *program.world_names); !advice.empty())
      return out_.error(text, quoted(text) + " is a chart, not an agent or a group" + advice);
  }
  Suggestion near{text, 1};
  Suggestion far{text};  // It leaves out the language's words: "sees" is not a typing mistake for "self".
  if (!out_.errors().full()) {
    const auto words = {"true", "false", "none", "self", "dt", "elapsed", "index", "sender", "value", "timescale"};
    for (std::uint32_t part = scope_.part; part != 0; part = program.tree.parts()[part].outer) {
      near.consider_all(program.part_symbols[part].names());
      far.consider_all(program.part_symbols[part].names());
    }
    if (!open_formulas_.empty()) {
      for (const Formula::Parameter& parameter : open_formulas_.back().formula->parameters)
        far.consider(parameter.name);
    }
    near.consider_all(program.symbols.names()).consider_all(words).consider_all(program.world_names->agents.names());
    far.consider_all(program.symbols.names()).consider_all(program.world_names->agents.names());
    if (!scope_.constant && !scope_.start && !program.has_exact_names)
      near.consider_all(out_.catalog().options().names());
  }
  std::string hint = program.has_owner ? "; declare it, or bind it to the owner"
                                       : "; declare it in a variables table, even if the game binds it";
  if (scope_.start) hint = "; a start may use only constants and earlier variables";
  if (scope_.constant)
    hint = program.source->layers.size() > 1 ? "; only constants may be named here"
                                             : "; only earlier constants may be named here";
  if (!open_formulas_.empty() && out_.errors().use() == nullptr)
    hint = "; the chart " + quoted(program.name) + " must declare it";
  if (scope_.global) hint = "; only the constants of sheets without rules may be named here";
  if (scope_.outsider) hint = "; use an agent's variable after a dot, a shared variable or a constant";
  if (is_digit(text[0])) hint = "; write a time as 1.5s, 250ms or 12 ticks";
  if (program.tree.find(text, scope_.state, scope_.part) != missing) hint = "; to ask about a state, write in(State)";
  return out_.error(text, "unknown name " + quoted(text) + near.text(far.text(hint + enum_hint(program))));
}

Typed ExpressionCompiler::state_test(const syntax::Expression& node) {
  const StateTree& tree = out_.program().tree;
  std::string_view path = node.word;
  const bool is_quoted = path.size() > 1 && path.front() == path.back() && (path[0] == '"' || path[0] == '\'');
  const bool is_own = node.operands.empty();
  if (is_quoted && (!is_own || tree.find(path, scope_.state, scope_.part) == missing))
    path = trim(path.substr(1, path.size() - 2));
  if (!is_own) return state_of(lower(node.operands[0]), path, node.text);
  const StateIndex state = tree.find(path, scope_.state, scope_.part);
  if (state != missing) return not_constant(Type::boolean, {.op = Op::in_state, .item = state}, node.text);
  if (out_.errors().full()) return out_.error(path, {});
  if (scope_.constant || scope_.start || path.empty() || tree.is_ambiguous(path) || !out_.catalog().has_state(path))
    return out_.error(path, tree.explain_missing(path));
  const std::string example = example_with_agent("in(" + std::string{path} + ")");
  if (scope_.outsider) return out_.error(path, "say whose state this is, as in " + example);
  return out_.error(path, "unknown state " + quoted(path) +
                              ": only another chart has it; to ask about another agent, write " + example);
}

}  // namespace stance::detail
