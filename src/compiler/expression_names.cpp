// What a name in an expression stands for.
#include "compiler/expression.hpp"

namespace stance::detail {
namespace {

// C++ cannot tell the names of an enum's values, so the sheet must.
std::string enum_hint(const Program& program) {
  if (!program.has_owner) return {};
  for (const BindingDraft& binding : program.source->bindings.variables) {
    const Symbol* symbol = binding.type.is_enum ? program.symbols.find(binding.name.text) : nullptr;
    if (symbol == nullptr || symbol->type != Type::integer) continue;
    return "; to name the values of the enum " + quoted(binding.name.text) +
           ", list them as its type in a variables table";
  }
  return {};
}

}  // namespace

Typed ExpressionParser::varying(Type type, const Instruction& instruction, std::string_view text) {
  if (!setting_.constant) return emit_.compute(type, instruction, text);
  return emit_.error(text, quoted(text) +
                               " is not constant; use only literals, functions that draw nothing, and "
                               "earlier constants here");
}

std::optional<Typed> ExpressionParser::builtin_name(std::string_view text) {
  const auto is = [&](std::string_view word) { return same_name(text, word); };
  if (is("true")) return Typed{Type::boolean, literal_true, text};
  if (is("false")) return Typed{Type::boolean, {}, text};
  if (is("none")) return Typed{Type::agent, {}, text};
  if (is("self")) return varying(Type::agent, {.op = Op::self}, text);
  if (is("dt")) return varying(Type::real, {.op = Op::dt}, text);
  if (is("elapsed")) return varying(Type::real, {.op = Op::elapsed, .item = setting_.state}, text);
  if (is("index")) {
    if (setting_.start) return varying(Type::integer, {.op = Op::index}, text);
    return emit_.error(text,
                       "'index' is known only in a variable's start and in the agents table; keep it in a variable");
  }
  if (!is("sender") && !is("value")) return std::nullopt;
  if (!setting_.message) return emit_.error(text, quoted(text) + " is known only in a row that waits for an event");
  if (is("sender")) return varying(Type::agent, {.op = Op::sender}, text);
  if (setting_.value) {
    return varying(*setting_.value, {.op = Op::value, .item = static_cast<std::uint32_t>(*setting_.value)}, text);
  }
  return emit_.error(text,
                     "'value' has no one type here: the row's events must share a type, and it may list "
                     "neither 'any' nor 'done'");
}

Typed ExpressionParser::declared_name(std::string_view text, const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::constant) return {symbol.type, {Space::constant, symbol.index}, text};
  if (setting_.constant) return varying(symbol.type, {}, text);
  if (symbol.kind == Symbol::Kind::option) return emit_.literal(symbol.type, symbol.index, text);
  if (symbol.index >= setting_.variables) {
    return emit_.error(text, quoted(text) + " has no value yet; a start may use only earlier variables");
  }
  return emit_.load(symbol.index, text);
}

Typed ExpressionParser::unknown_name(std::string_view text) {
  const Program& program = emit_.program();
  Suggestion near{text, 1};
  Suggestion far{text};  // Not the language's words: "sees" is no slip for "self".
  if (!emit_.errors().full()) {
    const auto words = {"true", "false", "none", "self", "dt", "elapsed", "index", "sender", "value"};
    near.consider_all(program.symbols.names()).consider_all(words).consider_all(program.vocabulary->cast.names());
    far.consider_all(program.symbols.names()).consider_all(program.vocabulary->cast.names());
  }
  std::string hint = program.has_owner ? "; declare it, or bind it to the owner"
                                       : "; declare it in a variables table, even if the game binds it";
  if (setting_.start) hint = "; a start may use only constants and earlier variables";
  if (setting_.constant) hint = "; only earlier constants may be named here";
  if (is_digit(text[0])) hint = "; write a time as 1.5s, 250ms or 12 ticks";
  if (program.tree.find(text, setting_.state) != missing) hint = "; to ask about a state, write in(State)";
  return emit_.error(text, "unknown name " + quoted(text) + near.text(far.text(hint + enum_hint(program))));
}

Typed ExpressionParser::name(std::string_view text) {
  if (const Symbol* symbol = emit_.program().symbols.find(text)) return declared_name(text, *symbol);
  if (const std::optional<Typed> builtin = builtin_name(text)) return *builtin;
  const CastKind* cast = emit_.program().vocabulary->cast.find(text);
  if (cast != nullptr && *cast == CastKind::agent) {
    return varying(Type::agent, {.op = Op::named_agent, .item = emit_.cast_name(text)}, text);
  }
  if (cast == nullptr && !same_name(text, "all")) return unknown_name(text);
  return emit_.error(text, quoted(text) + " is a group, not one agent; it can only follow 'to' in a send");
}

}  // namespace stance::detail
