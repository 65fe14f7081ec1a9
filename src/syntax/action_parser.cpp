// Parses the actions of a `do` cell.
#include <algorithm>

#include "base/text.hpp"
#include "syntax/expression_parser.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::syntax {
namespace {

// Splits the text of `say` into plain text and the expressions in braces.
std::vector<Expression> parse_speech(std::string_view rest) {
  std::vector<Expression> pieces;
  while (!rest.empty()) {
    std::string_view piece = rest.substr(0, std::max<std::size_t>(rest.find_first_of("{}"), 1));
    const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
    if (is_doubled || (piece != "{" && piece != "}")) {
      pieces.push_back({Expression::Kind::text, piece, piece});
    } else if (const std::size_t close = rest.find('}'); piece == "{" && close != std::string_view::npos) {
      pieces.push_back(parse_expression(rest.substr(1, close - 1)));
      piece = rest.substr(0, close + 1);
    } else {
      pieces.push_back({.word = piece, .message = "this brace has no partner; write {{ or }} for a brace itself"});
    }
    rest.remove_prefix(is_doubled ? 2 : piece.size());
  }
  return pieces;
}

bool is_assignment_sign(const Token& token) {
  return token.is("=") || token.is("+=") || token.is("-=") || token.is("*=") || token.is("/=");
}

// Takes a `(`, and all up to its `)` or the end of the action.
void skip_parentheses(Lexer& lexer) {
  int depth = 0;
  do {
    const Token token = lexer.take();
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
  } while (depth > 0 && !lexer.peek().ends_action());
}

// Parses one action, and leaves the lexer at its end.
class ActionParser {
 public:
  ActionParser(Lexer& lexer, const HasFields& has_fields) : lexer_(lexer), parser_(lexer), has_fields_(has_fields) {}

  Action run(std::span<const ActionForm* const> forms) && {
    const Token first = lexer_.peek();
    if (std::optional<Expression> error = increment()) {
      action_.error = std::move(*error);
    } else if (sets_after_parentheses()) {
      while (!is_assignment_sign(lexer_.peek())) lexer_.take();
      action_.word = lexer_.since(first.text);
      parse_assignment();
    } else if (first.kind == Token::Kind::name) {
      action_.word = lexer_.take().text;
      parse_rest(forms);
    } else {
      expect("an action");
    }
    if (!lexer_.peek().ends_action()) expect("';' or a line break before the next action");
    while (!lexer_.peek().ends_action()) lexer_.take();
    action_.text = lexer_.since(first.text);
    action_.is_complete = !parser_.failed();
    return std::move(action_);
  }

 private:
  void expect(std::string_view expected) {
    if (!parser_.failed()) action_.error = parser_.unexpected(expected);
  }

  // Returns an error if the whole action is such as `n++` or `--n`.
  std::optional<Expression> increment() {
    const std::string_view start = lexer_.peek().text;
    Lexer ahead = lexer_;
    const Token first = ahead.take();
    const Token sign = ahead.take();
    if (!sign.is("+") && !sign.is("-")) return std::nullopt;
    const Token last = ahead.take();
    const Token& name = first.is(sign.text) ? last : first;
    if (name.kind != Token::Kind::name || !(first.is(sign.text) || last.is(sign.text)) || !ahead.peek().ends_action())
      return std::nullopt;
    return parser_.error(ahead.since(start), "there is no " + quoted(std::string(2, sign.text[0])) + "; write " +
                                                 quoted(std::string{name.text} + ' ' + sign.text[0] + "= 1"));
  }

  // An action that is only a word and its parentheses is a call, but `remove (foe).target` is not.
  bool ends_after_parentheses() const {
    Lexer ahead = lexer_;
    skip_parentheses(ahead);
    return ahead.peek().ends_action();
  }

  // Whether the action starts as `lowest(...).hp =` does. That is a mistake, which the compiler explains.
  bool sets_after_parentheses() const {
    Lexer ahead = lexer_;
    if (ahead.peek().kind == Token::Kind::name) ahead.take();
    if (!ahead.peek().is("(")) return false;
    skip_parentheses(ahead);
    if (!ahead.take_if(".") || ahead.peek().kind != Token::Kind::name) return false;
    ahead.take();
    return is_assignment_sign(ahead.peek());
  }

  void parse_assignment() {
    action_.kind = Action::Kind::assignment;
    action_.sign = lexer_.take().text;
    action_.operands.push_back(parser_.expression());
  }

  // A keyword is also free to name a variable or a call, so those are tried first.
  void parse_rest(std::span<const ActionForm* const> forms) {
    const Token next = lexer_.peek();
    const auto form = std::find_if(forms.begin(), forms.end(),
                                   [&](const ActionForm* one) { return same_name(one->keyword, action_.word); });
    if (is_assignment_sign(next)) {
      parse_assignment();
    } else if (next.is("(") && (form == forms.end() || (*form)->argument != ActionForm::Argument::expression ||
                                ends_after_parentheses())) {
      action_.kind = Action::Kind::call;
      action_.operands = parser_.arguments(true);
    } else if (form != forms.end()) {
      action_.kind = Action::Kind::keyword;
      action_.form = *form;
      parse_argument(**form);
      while (!parser_.failed() && !lexer_.peek().ends_action()) parse_clause(**form);
    } else {
      action_.kind = Action::Kind::unknown;
      expect("'=', '+=', '-=', '*=' or '/='");
    }
  }

  void parse_argument(const ActionForm& form) {
    const std::string operand = std::string{form.operand} + " after " + quoted(form.keyword);
    switch (form.argument) {
      case ActionForm::Argument::expression:
        if (lexer_.peek().ends_action()) return expect(operand);
        return action_.operands.push_back(parser_.expression());
      case ActionForm::Argument::name:
        if (lexer_.peek().kind != Token::Kind::name) return expect(operand);
        action_.operands.push_back({Expression::Kind::name, lexer_.peek().text, lexer_.peek().text});
        lexer_.take();
        return;
      case ActionForm::Argument::speech:
        if (lexer_.peek().kind != Token::Kind::text) return expect("quoted text after " + quoted(form.keyword));
        action_.operands = parse_speech(parser_.text().word);
        return;
      case ActionForm::Argument::events:
        do {
          const Token::Kind kind = lexer_.peek().kind;
          if (kind != Token::Kind::name && kind != Token::Kind::number) return expect("an event");
          action_.events.push_back(lexer_.take().text);
        } while (lexer_.take_if("+"));
    }
  }

  void parse_clause(const ActionForm& form) {
    const Token word = lexer_.peek();
    const auto is_word = [&](std::string_view clause) { return word.is(clause); };
    if (std::none_of(form.clauses.begin(), form.clauses.end(), is_word)) return expect(form.expected);
    lexer_.take();
    const bool is_list = word.is("with") &&
                         (action_.events.empty() || has_fields_(action_.events[0]) || count_settings_ahead(lexer_) > 1);
    action_.operands.emplace_back(is_list ? parser_.settings() : parser_.expression()).prefix = word.text;
  }

  Lexer& lexer_;
  ExpressionParser parser_;
  const HasFields& has_fields_;
  Action action_;
};

}  // namespace

std::vector<Action> parse_actions(std::string_view text, std::span<const ActionForm* const> forms,
                                  const HasFields& has_fields) {
  std::vector<Action> actions;
  for (Lexer lexer{text, true}; lexer.peek().kind != Token::Kind::end; lexer.take()) {
    if (!lexer.peek().ends_action()) actions.push_back(ActionParser{lexer, has_fields}.run(forms));
  }
  return actions;
}

}  // namespace stance::detail::syntax
