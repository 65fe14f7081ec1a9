// Checks the names and types of an expression's syntax tree, and lowers it to instructions.
#pragma once

#include "compiler/code_builder.hpp"
#include "syntax/tree.hpp"

namespace stance::detail {

/// Where an expression stands, which decides what it may use.
struct Scope {
  StateIndex state = 0;
  bool constant = false;              // It may use only literals, constants and functions that draw nothing.
  bool always = false;                // It is the `if` or a weight of an always row, so it may not draw.
  bool start = false;                 // It is a variable's start, so it may use `index`.
  std::uint32_t variables = missing;  // how many variables have a value by now
  bool message = false;               // It may use `sender`.
  std::optional<Type> value{};        // the type of `value`, if it may use that
  Range fields{};                     // in Code::fields: the named values of the message that it may use
};

class ExpressionCompiler {
 public:
  ExpressionCompiler(CodeBuilder& builder, const Scope& scope) : out_(builder), scope_(scope) {}

  Typed compile(const syntax::Expression& node);
  /// Compiles a length of time, with advice about units if it is an int.
  Typed time(const syntax::Expression& node);
  Typed name(std::string_view text);
  Typed arithmetic(char sign, const Typed& left, const Typed& right, std::string_view whole);

 private:
  // expressions.cpp
  Typed lower(const syntax::Expression& node);
  Typed lower_by_kind(const syntax::Expression& node);
  Typed number(std::string_view text);
  Typed negative(const syntax::Expression& node);
  Typed chain(const syntax::Expression& node);
  Typed logical(Op op, const Typed& left, const syntax::Expression& right, std::string_view whole);
  Typed comparison(std::string_view sign, const Typed& left, const Typed& right, std::string_view whole);

  // expression_names.cpp
  std::optional<Typed> builtin_name(std::string_view text);
  Typed declared_name(std::string_view text, const Symbol& symbol);
  Typed unknown_name(std::string_view text);
  Typed state_test(const syntax::Expression& node);
  Typed not_constant(Type type, const Instruction& instruction, std::string_view text);

  // expression_functions.cpp
  Typed function(const syntax::Expression& node);
  Typed numeric_function(std::string_view name, std::span<Typed> arguments, std::string_view whole);
  void check_draw(std::string_view name, const Typed& first, std::string_view whole);

  CodeBuilder& out_;
  Scope scope_;
  bool has_syntax_error_ = false;
};

struct TypedExpression {
  Expression expression{};
  Type type = Type::unknown;
};

/// Parses and compiles a cell that may have any type.
TypedExpression compile_any(const Unit& unit, const Cell& cell, const Scope& scope);
/// Parses and compiles a cell that must have this type.
Expression compile_as(Type type, const Unit& unit, const Cell& cell, const Scope& scope);
/// Compiles a part of a cell that must have this type.
Expression compile_as(Type type, const Unit& unit, const Cell& cell, const syntax::Expression& node,
                      const Scope& scope);
/// Compiles a part of a cell that must be a length of time.
Expression compile_time(const Unit& unit, const Cell& cell, const syntax::Expression& node, const Scope& scope);

}  // namespace stance::detail
