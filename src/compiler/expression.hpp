// Compiles the text of expressions, in one pass.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/emitter.hpp"
#include "syntax/lexer.hpp"

namespace stance::detail {

/// Where a piece of text stands, which decides what it may use.
struct Setting {
  StateIndex state = 0;
  bool constant = false;              // only literals, functions that draw nothing, and constants
  bool always = false;                // the `if` or a weight of an always row: no draws
  bool start = false;                 // `index` is known
  std::uint32_t variables = missing;  // how many have a value by now
  bool message = false;               // `sender` is known
  std::optional<Type> value{};
};

class ExpressionParser {
 public:
  ExpressionParser(Emitter& emitter, Lexer& lexer, const Setting& setting)
      : emit_(emitter), lexer_(lexer), setting_(setting) {}

  Typed expression();
  /// An expression that is all of the text.
  Typed whole();
  /// Refuses a value that is not a float, with advice about units.
  Typed duration(const Typed& value);
  Typed name(std::string_view text);

  /// Reports that the next token is out of place. Until `recover`, all else is passed over in silence.
  Typed unexpected(std::string_view expected);
  bool expect(std::string_view sign);
  bool lost() const { return lost_; }
  void recover() { lost_ = false; }

 private:
  Typed give_up(std::string_view part, std::string message);
  Typed nested(Typed (ExpressionParser::*parse)());
  Typed disjunction();
  Typed conjunction();
  Typed shortcut(Op op, const Typed& left, Typed (ExpressionParser::*right)());
  Typed negation();
  Typed comparison();
  Typed sum();
  Typed product();
  Typed signed_value();
  Typed atom();
  Typed number(std::string_view text);

  std::optional<Typed> builtin_name(std::string_view text);
  Typed declared_name(std::string_view text, const Symbol& symbol);
  Typed unknown_name(std::string_view text);
  Typed varying(Type type, const Instruction& instruction, std::string_view text);

  Typed function(std::string_view name);
  Typed in_state(std::string_view name);
  Typed conditional(std::span<Typed> arguments, std::string_view whole);
  std::vector<Typed> arguments(bool conditional);
  Typed numeric_function(std::string_view name, std::span<Typed> arguments, std::string_view whole);
  void check_draw(std::string_view name, const Typed& first, std::string_view whole);

  Emitter& emit_;
  Lexer& lexer_;
  Setting setting_;
  std::size_t depth_ = 0;
  bool lost_ = false;
};

struct Compiled {
  Expression expression;
  Type type;
};

/// Each compiles `text`, which is part of `cell`.
Compiled compile_any(const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting);
Expression compile_as(Type type, const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting);
Expression compile_duration(const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting);

}  // namespace stance::detail
