// Cuts the text of an expression or of actions into tokens.
#pragma once

#include <optional>
#include <string_view>

#include "base/text.hpp"

namespace stance::detail {

struct Token {
  enum class Kind { end, name, number, text, unclosed_text, sign, separator, stray };

  Kind kind = Kind::end;
  std::string_view text;  // points into the source; a text keeps its quotes

  /// Whether it is this sign, or this word in any case.
  bool is(std::string_view word) const {
    return text.size() == word.size() &&
           (kind == Kind::sign ? text == word : kind == Kind::name && same_name(text, word));
  }
  bool ends_action() const { return kind == Kind::end || kind == Kind::separator; }
};

class Lexer {
 public:
  /// With `lines`, a line break outside parentheses separates as `;` does; otherwise it is space.
  Lexer(std::string_view source, bool lines);

  const Token& peek() const { return next_; }
  Token take();
  bool take_if(std::string_view word) {
    if (!next_.is(word)) return false;
    take();
    return true;
  }

  /// The next token must be `(`. Takes the text up to the next `)` unchanged, since a state's name may be any text.
  std::optional<std::string_view> take_bracketed();

  /// The text from the start of `first` to the end of the last token taken.
  std::string_view since(std::string_view first) const;

 private:
  void advance();

  std::string_view rest_;
  Token next_;
  const char* taken_end_;
  bool lines_;
  int depth_ = 0;
};

}  // namespace stance::detail
