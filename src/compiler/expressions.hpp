// Checks the names and types of an expression's syntax tree, and lowers it to instructions.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "compiler/code_builder.hpp"
#include "syntax/tree.hpp"

namespace stance::detail {

/// Where an expression stands, which decides what it may use.
struct Scope {
  StateIndex state = 0;
  std::uint32_t part = 0;             // whose constants, formulas and states it sees
  bool constant = false;              // It may use only literals, constants and functions that draw nothing.
  bool global = false;                // It is a constant one outside any chart: a count, or a shared start.
  bool always = false;                // It is the `if` or a weight of an always row, so it may not draw.
  bool start = false;                 // It is a variable's start, so it may use `index`.
  bool outsider = false;              // It is worked out by no agent, for a test, a sweep or a proof.
  std::uint32_t variables = missing;  // how many variables have a value by now
  bool message = false;               // It may use `sender`.
  std::optional<Type> value{};        // the type of `value`, if it may use that
  Range fields{};                     // in Code::fields: the named values of the message that it may use
  std::optional<Operand> member{};    // `it`, inside a group function or a `where`
};

struct GroupFunction {
  std::string_view name;
  Query::Kind kind;
  bool has_measure;
};

inline constexpr std::array<GroupFunction, 5> group_functions{{
    {"count", Query::Kind::count, false},
    {"sum", Query::Kind::sum, true},
    {"lowest", Query::Kind::lowest, true},
    {"highest", Query::Kind::highest, true},
    {"pick", Query::Kind::list, false},
}};

class ExpressionCompiler {
 public:
  ExpressionCompiler(CodeBuilder& builder, const Scope& scope) : out_(builder), scope_(scope) {}

  Typed compile(const syntax::Expression& node);
  /// Compiles a length of time, with advice about units if it is an int.
  Typed time(const syntax::Expression& node);
  Typed name(std::string_view text);
  Typed arithmetic(char sign, const Typed& left, const Typed& right, std::string_view whole);

  /// Null if the name is not declared here.
  const Symbol* find_symbol(std::string_view name) const { return out_.program().find_symbol(name, scope_.part); }
  /// Whether the name is the time scale that every agent has.
  bool is_timescale(std::string_view name) const;
  /// Checks the expression of a formula, even if the game has replaced it. The code that this adds must not run.
  Type type_of_body(const Formula& formula);

  /// Whether the node names a group, or `all`.
  bool is_group(const syntax::Expression& node) const;

  /// Compiles a test and a measure of each member of a group. Either may be null.
  std::shared_ptr<Query> query(Query::Kind kind, const syntax::Expression& group, const syntax::Expression* test,
                               const syntax::Expression* measure, std::string_view whole);

  using SettingVisitor = std::function<void(std::string_view name, const syntax::Expression& value)>;
  /// Checks a list such as `a = 1, b = 2`, and visits each setting. `advice` ends the error about a malformed list.
  void for_each_setting(const syntax::Expression& list, std::string_view advice, const SettingVisitor& visit);
  /// Compiles the value of one setting, which must have this type.
  Typed setting_value(Type type, const syntax::Expression& node);

  /// Gives a mail template the fields of its type. `list` may be null.
  void fill_fields(const syntax::Expression* list, MailTemplate& mail);
  /// Returns false, after an error, if `text` names fields although the events carry one value of this type.
  bool check_plain_value(std::string_view text, std::span<const Event> events, Type type);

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
  std::string advice_about_dot(std::string_view text) const;
  std::string example_with_agent(std::string_view text) const;
  std::optional<Typed> foreign_option(std::string_view text);
  Typed state_test(const syntax::Expression& node);
  Typed not_constant(Type type, const Instruction& instruction, std::string_view text);

  // expression_functions.cpp
  Typed function(const syntax::Expression& node);
  static bool is_function(std::string_view name);
  Typed wrong_function(const syntax::Expression& node, bool is_known, bool has_group);
  Typed numeric_function(std::string_view name, std::span<Typed> arguments, std::string_view whole);
  void check_draw(std::string_view name, const Typed& first, std::string_view whole);
  Typed distance(std::span<Typed> arguments, std::string_view whole);
  Typed choose(const syntax::Expression& node);

  // expression_dots.cpp
  Typed dotted_name(std::string_view text);
  Typed dots(Typed agent, std::string_view names, const char* first);
  Typed variable_of(const Typed& agent, std::string_view name, std::string_view whole);
  Typed state_of(const Typed& agent, std::string_view path, std::string_view whole);
  Typed read_other(const Typed& agent, Property property, std::string_view whole);
  bool check_dot(const Typed& agent, std::string_view whole);
  bool may_look_at_others(std::string_view whole);

  // expression_formulas.cpp
  const Typed* find_argument(std::string_view name) const;
  const Formula* called_formula(const syntax::Expression& call) const;
  Typed read_formula(const Formula& formula, std::span<const syntax::Expression> written, std::string_view whole);
  bool may_read(const Formula& formula, std::size_t arguments, std::string_view whole);
  Typed formula_body(const Formula& formula, std::span<const Typed> arguments);
  Typed call_function(const Formula& formula, std::span<const Typed> arguments, std::string_view whole);

  // expression_fields.cpp
  Typed field(std::string_view name, std::string_view whole);

  // group_functions.cpp
  std::optional<Typed> group_function(const syntax::Expression& node);
  bool check_group(const syntax::Expression& node, std::string_view whole);

  CodeBuilder& out_;
  Scope scope_;
  bool has_syntax_error_ = false;

  struct OpenFormula {
    const Formula* formula;
    std::span<const Typed> arguments;
  };

  std::vector<OpenFormula> open_formulas_;  // those that are being compiled, the innermost last
  std::size_t depth_ = 0;                   // of the node that is being lowered, through all of them
  int members_ = 0;                         // how many group functions are around it
};

struct TypedExpression {
  Expression expression{};
  Type type = Type::unknown;
};

/// Parses and compiles a cell that may have any type.
TypedExpression compile_any(const Unit& unit, const Cell& cell, const Scope& scope);
/// Compiles a part of a cell that may have any type.
TypedExpression compile_any(const Unit& unit, const Cell& cell, const syntax::Expression& node, const Scope& scope);
/// Parses and compiles a cell that must have this type.
Expression compile_as(Type type, const Unit& unit, const Cell& cell, const Scope& scope);
/// Compiles a part of a cell that must have this type.
Expression compile_as(Type type, const Unit& unit, const Cell& cell, const syntax::Expression& node,
                      const Scope& scope);
/// Compiles a part of a cell that must be a length of time.
Expression compile_time(const Unit& unit, const Cell& cell, const syntax::Expression& node, const Scope& scope);

}  // namespace stance::detail
