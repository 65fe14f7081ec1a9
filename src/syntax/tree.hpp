// The syntax tree: what the text of a cell says, before any name is looked up. Every view points into the cell's text,
// so a node always knows its place. Parsing never fails: a syntax error becomes a node, which the compiler reports.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stance::detail::syntax {

struct Expression {
  enum class Kind : std::uint8_t {
    error,        // `message` is about `word`. The operands were read before the error.
    number,       // `word`
    name,         // `word`, which may have dots in it
    text,         // `word`, without its quotes; only in `say` and in a call to the game
    state_test,   // in(`word`), or operand.in(`word`)
    member,       // operand.`word`, where the operand is not a name
    function,     // `word`(operands...)
    parentheses,  // (operand)
    negative,     // -operand
    logical_not,  // not operand
    ticks,        // operand ticks
    chain,        // a + b - c: operands joined from the left by signs of one precedence
    settings,     // a = 1, b = 2: each operand is a `setting` or an error
    setting,      // `word` = operand
  };

  Kind kind = Kind::error;
  std::string_view text{};  // all of the expression
  std::string_view word{};
  std::vector<Expression> operands{};
  std::string_view prefix{};  // the sign before an operand of a chain, or the word before a clause of an action
  std::string message{};      // empty for an error that only follows from an earlier one
};

/// The grammar of an action that starts with a keyword. The compiler lists these in compiler/actions.cpp.
struct ActionForm {
  enum class Argument : std::uint8_t { events, speech, expression, name };

  std::string_view keyword;
  Argument argument = Argument::expression;             // what follows the keyword
  std::array<std::string_view, 4> clauses{};            // words that may follow in any order, each with an expression
  std::string_view expected = "the end of the action";  // for the error about any other word
  std::string_view operand = "a value";                 // for the error about a name or an expression that is missing
};

/// One action of a `do` cell.
struct Action {
  enum class Kind : std::uint8_t {
    error,       // It is only its `error`.
    assignment,  // `word` `sign` operand. If `word` has a dot, it may be any expression.
    call,        // `word`(operands...)
    keyword,     // `word` is the keyword of `form`
    unknown,     // `word` starts no action. If it is a variable, `error` says what should have followed it.
  };

  Kind kind = Kind::error;
  std::string_view text{};
  std::string_view word{};
  std::string_view sign{};
  const ActionForm* form = nullptr;
  std::vector<std::string_view> events{};
  std::vector<Expression> operands{};  // A clause has its word as its `prefix`.
  std::optional<Expression> error{};   // a syntax error that is in no operand
  bool is_complete = true;             // false after any syntax error
};

/// One of the alternatives that an `on` cell lists.
struct EventPattern {
  enum class Kind : std::uint8_t { events, any, done };

  Kind kind = Kind::events;
  std::string_view text{};
  std::vector<std::string_view> events{};  // A message must carry all of them.
};

enum class TriggerKind : std::uint8_t { always, events, enter, exit, tick, after, sustained, every };

/// The grammar of a trigger that starts with a keyword.
struct TriggerForm {
  enum class Argument : std::uint8_t { none, time, expression };

  std::string_view keyword;
  TriggerKind kind;
  Argument argument = Argument::none;
  /// No event may have a reserved keyword as its name. A new keyword is not reserved, since sheets may use it already:
  /// it counts as a keyword only where an argument follows it.
  bool is_reserved = false;
};

inline constexpr std::array trigger_forms{
    TriggerForm{"enter", TriggerKind::enter, TriggerForm::Argument::none, true},
    TriggerForm{"entry", TriggerKind::enter, TriggerForm::Argument::none, true},
    TriggerForm{"exit", TriggerKind::exit, TriggerForm::Argument::none, true},
    TriggerForm{"tick", TriggerKind::tick, TriggerForm::Argument::none, true},
    TriggerForm{"update", TriggerKind::tick, TriggerForm::Argument::none, true},
    TriggerForm{"after", TriggerKind::after, TriggerForm::Argument::time, true},
    TriggerForm{"for", TriggerKind::sustained, TriggerForm::Argument::time, true},
    TriggerForm{"every", TriggerKind::every, TriggerForm::Argument::time, true},
};

/// An `on` cell.
struct Trigger {
  TriggerKind kind = TriggerKind::always;
  Expression argument{};
  std::vector<EventPattern> patterns{};
  std::optional<Expression> error{};  // about an argument that is missing, or that should not be there
};

/// One of the choices that a `to` cell lists.
struct Target {
  enum class Kind : std::uint8_t { state, resume, resume_shallow, back, stay };

  Kind kind = Kind::state;
  std::string_view path{};  // for `back` and `stay`, the word itself
  std::optional<Expression> weight{};
  std::string_view weight_text{};

  bool names_state() const { return kind != Kind::back && kind != Kind::stay; }
};

/// A `to` cell.
struct Destination {
  enum class Kind : std::uint8_t { by_chance, best, defer };

  Kind kind = Kind::by_chance;
  std::string_view keyword{};
  std::vector<Target> targets{};
  std::optional<Expression> time{};  // after `defer`
};

/// An `at` cell. Each time in it is an expression.
struct Times {
  enum class Kind : std::uint8_t {
    tick,   // `last`
    after,  // after `last`, which means between that tick and the next
    range,  // `first`..`last`
    by,     // by `last`, or `first`..by `last`
  };

  Kind kind = Kind::tick;
  std::optional<std::string_view> first{};
  std::string_view last{};
};

/// A `kind` cell.
struct Kinds {
  std::vector<std::string_view> words{};  // before any `use`
  std::string_view use{};                 // that word itself, if it is there
  std::string_view chart{};
  std::optional<Expression> settings{};  // after `with`
};

/// The `variable` cell of a formula, such as `near(who: agent)`.
struct FormulaHead {
  struct Parameter {
    std::string_view name;
    std::string_view type;  // empty if it is missing
  };

  std::string_view name{};
  std::vector<Parameter> parameters{};
  std::optional<Expression> error{};
};

}  // namespace stance::detail::syntax
