// A routine is one tick of an agent, written out as a list of steps that only jump forwards. It is derived from the
// rules and from the planner's moves, so it adds no meaning of its own. Machines and blocks run routines step by
// step, and `stance compile` writes them as C++. What a routine cannot do, it leaves to the interpreter.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/program.hpp"
#include "stance/detail/compiled.hpp"

namespace stance::detail {

enum class StepOp : std::uint8_t {
  STANCE_ARITHMETIC_OPERATIONS(STANCE_ENUMERATOR) STANCE_MIXED_OPERATIONS(STANCE_ENUMERATOR)
};

inline constexpr unsigned step_ops = static_cast<unsigned>(StepOp::store_bool) + 1;

constexpr bool is_mixed(StepOp op) { return op >= StepOp::dt; }

struct Step {
  enum class Kind : std::uint8_t {
    compute,      // out = op(a, b, c)
    jump_unless,  // goes to the step `item` unless op(a, b, c) is true
    jump,
    leave,       // ends the routine, with `item` as its Rest
    note_move,   // only in a crowd: the agent has changed state
    push_stamp,  // not in a compiled crowd: calls push_stamp on `out` with a, b and c
    // The rest are only in a Machine, and RoutineCall::perform runs them. `item` is the first step of the next state.
    hook,             // asks the hook of the rule
    try_rule,         // tests the rule's conditions, and fires it
    fire,             // fires the rule, whose conditions hold
    leave_if_queued,  // ends the routine if the agent has something to settle
  };

  Kind kind = Kind::compute;
  StepOp op = StepOp::copy;
  Location out{};
  Location a{};
  Location b{};
  Location c{};
  std::uint32_t item = 0;
  std::uint32_t rule = missing;  // that it comes from
  std::uint8_t code = 0;         // the kind and the operation in one number

  bool is_performed() const { return kind >= Kind::hook; }
  bool has_target() const {
    return kind == Kind::jump_unless || kind == Kind::jump || (is_performed() && kind != Kind::leave_if_queued);
  }

  static constexpr std::uint8_t code_of(Kind kind, StepOp op = StepOp::copy) {
    const auto number = static_cast<unsigned>(kind);
    return static_cast<std::uint8_t>(kind <= Kind::jump_unless ? number * step_ops + static_cast<unsigned>(op)
                                                               : 2 * step_ops + number);
  }
};

struct Routine {
  static constexpr std::uint32_t most_temporaries = 64;  // in a Machine. Each takes 8 bytes.

  std::vector<Step> steps;
  std::vector<Word> literals{0, 0};  // An operand that a step does not use may be read as a wide 0.
  std::uint32_t temporaries = 0;
  bool uses_floats = false;
  bool performs = false;             // Some step needs RoutineCall::perform.
  bool enters_always_rules = false;  // Some move enters a state that has or inherits always rules.

  /// The constants, slots and members that it uses, in the order of their first use.
  std::vector<Location> parameters() const;
  /// Routines with the same fingerprint become the same C++. With `any_parameters`, it does not depend on where those
  /// are.
  std::uint64_t fingerprint(bool any_parameters) const;
};

/// In the routines of a crowd, the first uniform says whether changes are observed. No routine runs while an observer
/// wants all records.
inline constexpr std::uint32_t wants_changes_uniform = 0;
inline constexpr std::uint32_t first_world_uniform = 1;
inline constexpr std::uint32_t most_uniforms = 18;

struct RoutineOptions {
  StateIndex leaf = missing;  // an innermost state that the agent is known to be in. A Machine needs one.
  bool takes_moves = true;
  /// For a crowd: the code of each *uniform*, which reads the world and gives all agents the same. It may add to them.
  std::vector<Range>* uniforms = nullptr;
  /// For a block that is interpreted: only the states tick. There is no routine if it would leave any row over.
  bool is_for_block = false;
};

/// The routine is for a Machine if the chart has an owner. It returns nothing if it would have more than `most_steps`.
std::optional<Routine> write_routine(const Program& program, const RoutineOptions& options, std::size_t most_steps);

}  // namespace stance::detail
