#include "compiler/actions.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stance::detail {
namespace {

// In the order in which they are worked out.
constexpr std::array<std::string_view, 3> clause_words{"to", "after", "with"};

struct Clause {
  bool given = false;
  Operand value{};
  std::vector<Instruction> code{};
};

class ActionParser {
 public:
  ActionParser(const Unit& unit, const Cell& cell, const Setting& setting)
      : emit_(unit, cell), lexer_(cell.text, true), setting_(setting), parser_(emit_, lexer_, setting) {}

  void run() {
    while (lexer_.peek().kind != Token::Kind::end) {
      if (!at_end_of_action()) action();
      if (!at_end_of_action()) parser_.unexpected("';' or a line break before the next action");
      while (!at_end_of_action()) lexer_.take();
      lexer_.take();
      parser_.recover();
      emit_.release_temporaries();
    }
  }

 private:
  bool at_end_of_action() const {
    return lexer_.peek().kind == Token::Kind::end || lexer_.peek().kind == Token::Kind::separator;
  }

  void action() {
    const Token first = lexer_.peek();
    const Token second = lexer_.peek_second();
    if (first.kind != Token::Kind::name) {
      parser_.unexpected("an action");
    } else if (second.is("=") || second.is("+=") || second.is("-=") || second.is("*=") || second.is("/=")) {
      assignment();
    } else if (second.is("(")) {
      call();
    } else if (lexer_.take_if("say")) {
      say();
    } else if (first.is("raise") || first.is("send") || first.is("cancel")) {
      lexer_.take();
      mail(first.is("raise") ? Op::raise : first.is("send") ? Op::send : Op::cancel);
    } else {
      unknown_action();
    }
  }

  void unknown_action() {
    const std::string_view word = lexer_.take().text;
    if (emit_.program().symbols.find(word) != nullptr) {
      parser_.unexpected("'=', '+=', '-=', '*=' or '/='");
      return;
    }
    const auto verbs = {"say", "raise", "send", "cancel"};
    const std::string hint = "; a call to the game is written with parentheses, as in play()";
    emit_.error(word, "unknown action " + quoted(word) +
                          (at_end_of_action() ? hint : Suggestion{word}.consider_all(verbs).text(hint)));
    while (!at_end_of_action()) lexer_.take();
  }

  void assignment() {
    const std::string_view name = lexer_.take().text;
    const char sign = lexer_.take().text[0];
    const Symbol* symbol = emit_.program().symbols.find(name);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) {
      if (parser_.name(name).type != Type::unknown)
        emit_.error(name, quoted(name) + " is not a variable, so it cannot be set");
      parser_.expression();
      return;
    }
    if (const VariableInfo& variable = emit_.program().variables[symbol->index]; variable.load && !variable.store) {
      emit_.error(name, quoted(name) + " is bound to a value that can only be read, so it cannot be set");
    }
    if (sign == '/' && symbol->type == Type::integer) {
      emit_.error(name, "'/' gives a float, but " + quoted(name) + " is an int; write " + std::string{name} +
                            " = floor(" + std::string{name} + " / ...)");
      parser_.expression();
      return;
    }
    const Typed old = sign == '=' ? Typed{} : parser_.name(name);
    Typed value = parser_.expression();
    if (sign != '=') value = emit_.arithmetic(sign, old, value, lexer_.since(name));
    if (symbol->type == Type::integer && value.type == Type::real && !emit_.program().is_statechart) {
      emit_.error(
          value.text,
          quoted(name) +
              " is an int, but is given a float; declare it with the type float, or use round(), floor() or ceil()");
      return;
    }
    emit_.assign(symbol->index, emit_.convert(symbol->type, value));
  }

  Typed text_argument(std::string text, std::string_view source = {}) {
    emit_.code().texts.push_back(std::move(text));
    return emit_.literal(Type::text, size_of(emit_.code().texts) - 1, source);
  }

  std::string_view take_text() {
    const std::string_view token = lexer_.take().text;
    return token.substr(1, token.size() - 2);
  }

  void add_phrase(Op op, std::string_view name, const std::vector<Typed>& arguments, const Native& function = {}) {
    Code& code = emit_.code();
    emit_.add({.op = op, .item = size_of(code.phrases)});
    code.phrases.push_back(
        {std::string{name}, {size_of(code.arguments), size_of(arguments)}, {function, setting_.state}});
    for (const Typed& argument : arguments) code.arguments.push_back({argument.type, argument.operand});
  }

  void call() {
    const std::string_view name = lexer_.take().text;
    lexer_.take();
    std::vector<Typed> arguments;
    while (!parser_.lost() && !lexer_.take_if(")")) {
      if (!arguments.empty() && !lexer_.take_if(",")) parser_.unexpected("',' or ')'");
      const Token next = lexer_.peek();
      arguments.push_back(next.kind == Token::Kind::text ? text_argument(std::string{take_text()}, next.text)
                                                         : parser_.expression());
    }
    if (parser_.lost()) return;
    const Native function = bind_call(name, arguments);
    add_phrase(Op::call, name, arguments, function);
  }

  // Finds the game's function, if there must be one, and fits the arguments to its parameters.
  Native bind_call(std::string_view name, std::vector<Typed>& arguments) {
    const NameTable<CallDraft>& calls = emit_.program().calls;
    const CallDraft* bound = calls.find(name);
    if (bound == nullptr && emit_.program().calls_must_be_bound) {
      emit_.error(name, "the call " + quoted(name) + " is not bound" +
                            Suggestion{name}.consider_all(calls.names()).text("; bind it with Builder::call"));
    }
    if (bound == nullptr && !emit_.program().calls_must_be_bound && same_name(name, "say")) {
      emit_.errors().warning(emit_.cell(),
                             "say(...) is a call to the game; to speak, write say \"...\" without parentheses");
    }
    if (bound == nullptr) return {};
    if (arguments.size() != bound->parameters.size()) {
      emit_.error(lexer_.since(name), quoted(name) + " is bound to a function that takes " +
                                          counted(bound->parameters.size(), "argument") + ", not " +
                                          std::to_string(arguments.size()));
      return {};
    }
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      const NativeType& parameter = bound->parameters[index];
      Typed& argument = arguments[index];
      // An option passes as its name to text, and as its number to an enum.
      const bool is_option = argument.type >= Type::first_options;
      if (is_option && parameter.is_enum) argument.type = Type::integer;
      if (!is_option || parameter.type != Type::text) argument = emit_.convert(parameter.type, argument);
    }
    return bound->function;
  }

  void say() {
    if (lexer_.peek().kind != Token::Kind::text) {
      parser_.unexpected("quoted text after 'say'");
      return;
    }
    std::vector<Typed> pieces;
    std::string plain;
    for (std::string_view rest = take_text(); !rest.empty();) {
      const bool doubled = rest.starts_with("{{") || rest.starts_with("}}");
      const std::size_t close = rest[0] == '{' && !doubled ? rest.find('}') : std::string_view::npos;
      if (close != std::string_view::npos) {
        if (!plain.empty()) pieces.push_back(text_argument(std::exchange(plain, {})));
        pieces.push_back(spoken_value(rest.substr(1, close - 1)));
        rest.remove_prefix(close + 1);
        continue;
      }
      if (!doubled && (rest[0] == '{' || rest[0] == '}')) {
        emit_.error(rest.substr(0, 1), "this brace has no partner; write {{ or }} for a brace itself");
      }
      plain += rest[0];
      rest.remove_prefix(doubled ? 2 : 1);
    }
    if (!plain.empty()) pieces.push_back(text_argument(std::move(plain)));
    add_phrase(Op::say, {}, pieces);
  }

  Typed spoken_value(std::string_view text) {
    Lexer lexer{text, false};
    return ExpressionParser{emit_, lexer, setting_}.whole();
  }

  WrittenSet events() {
    std::vector<std::string_view> names;
    do {
      const Token::Kind kind = lexer_.peek().kind;
      if (kind != Token::Kind::name && kind != Token::Kind::number) {
        parser_.unexpected("an event");
        return {};
      }
      names.push_back(lexer_.take().text);
    } while (lexer_.take_if("+"));
    return read_event_set(names, emit_.cell(), *emit_.program().vocabulary, emit_.code(), emit_.errors());
  }

  void mail(Op op) {
    const WrittenSet set = events();
    Mailing mailing{Signal{set.events}, set.type, missing, emit_.cell().place};
    std::array<Clause, 3> clauses{};
    while (!parser_.lost() && !at_end_of_action()) clause(op, mailing, clauses);
    if (op == Op::send && !clauses[0].given)
      clauses[0].value = emit_.compute(Type::agent, {.op = Op::self}, {}).operand;
    for (const Clause& clause : clauses) {
      for (const Instruction& instruction : clause.code) emit_.add(instruction);
    }
    const std::uint32_t item = size_of(emit_.code().mailings);
    emit_.add({.op = op, .a = clauses[0].value, .b = clauses[1].value, .c = clauses[2].value, .item = item});
    emit_.code().mailings.push_back(std::move(mailing));
  }

  // Clauses stand in any order, so the code of each is set aside until all have been read.
  void clause(Op op, Mailing& mailing, std::array<Clause, 3>& clauses) {
    const Token word = lexer_.peek();
    std::size_t which = 0;
    while (which < clause_words.size() && !word.is(clause_words[which])) ++which;
    if (which == clause_words.size() || op == Op::cancel || (op == Op::raise && !word.is("with"))) {
      parser_.unexpected(op == Op::send    ? "'to', 'after', 'with' or the end of the action"
                         : op == Op::raise ? "'with' or the end of the action (only 'send' has 'to' and 'after')"
                                           : "the end of the action ('cancel' takes only events)");
      return;
    }
    lexer_.take();
    Clause& clause = clauses[which];
    if (std::exchange(clause.given, true)) emit_.error(word.text, quoted(word.text) + " is given twice");
    const std::uint32_t start = emit_.here();
    if (word.is("to") && at_group()) {
      mailing.group = emit_.cast_name(lexer_.take().text);
    } else if (word.is("after")) {
      clause.value = parser_.duration(parser_.expression()).operand;
    } else {
      clause.value = emit_.convert(word.is("to") ? Type::agent : mailing.type, parser_.expression()).operand;
    }
    std::vector<Instruction>& instructions = emit_.code().instructions;
    clause.code.assign(instructions.begin() + start, instructions.end());
    instructions.resize(start);
  }

  bool at_group() const {
    const CastKind* kind = emit_.program().vocabulary->cast.find(lexer_.peek().text);
    const bool named = lexer_.peek().is("all") || (kind != nullptr && *kind == CastKind::group);
    return named && !lexer_.peek_second().is("(");
  }

  Emitter emit_;
  Lexer lexer_;
  Setting setting_;
  ExpressionParser parser_;
};

}  // namespace

Range compile_actions(const Unit& unit, const Cell& cell, const Setting& setting) {
  const std::uint32_t start = size_of(unit.code.instructions);
  ActionParser{unit, cell, setting}.run();
  const Range actions = added_since(start, unit.code.instructions);
  unit.errors.spend(unit.errors.operations, actions.count, cell);
  return actions;
}

}  // namespace stance::detail
