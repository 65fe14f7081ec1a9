// The table of operations: everything that a back end can be asked to do. An instruction names one operation, reads
// the operands `a`, `b` and `c`, and writes `out`. Its `item` is an index whose meaning the operation gives.
#pragma once

#include <array>
#include <cstdint>

#include "stance/detail/words.hpp"

namespace stance::detail {

/// What an operation depends on or changes, besides its operands. Analyses read these flags, not the operations.
struct Effect {
  enum : std::uint32_t {
    none = 0,
    fixed = 1 << 0,           // It reads something that stays the same while the agent runs.
    reads_time = 1 << 1,      // Its result changes as time passes.
    reads_states = 1 << 2,    // It depends on which states are active.
    reads_message = 1 << 3,   // It depends on the message that is being handled.
    reads_world = 1 << 4,     // It depends on something outside the agent.
    draws = 1 << 5,           // It takes a number from the agent's random stream.
    calls_game = 1 << 6,      // It may run the game's C++.
    uses_timer = 1 << 7,      // It reads or writes the timer `item`.
    uses_arguments = 1 << 8,  // It reads more operands, which Code::arguments_of lists.
    changes_states = 1 << 9,  // It is a step of entering or leaving the state `item`.
    sends = 1 << 10,          // It raises, sends or cancels a message.
    only_notifies = 1 << 11,  // It does nothing unless an observer wants every record.
    skips = 1 << 12,          // It may pass over the next `item` instructions.
    searches = 1 << 13,       // It may take time for each member of a group.
    changes_world = 1 << 14,  // It sets a shared variable, or asks for agents to be spawned or removed.
    changes_clock = 1 << 15,  // It freezes the agent, or sets its time scale.
    reads_clock = 1 << 16,    // Its result changes with the agent's time scale.
  };
};

// All other operations: X(name, effects). The interpreter defines each in runtime/execute.cpp. Batches use that
// definition too, one agent at a time, unless they have a faster way.
// clang-format off
#define STANCE_OTHER_OPERATIONS(X)                                                                                     \
  X(int_ticks, fixed)                            /* out = the int `a` ticks, in seconds */                             \
  X(real_ticks, fixed)                           /* out = the float `a` ticks, in seconds */                           \
  X(self, fixed)                                 /* out = the agent's id */                                            \
  X(index, fixed)                                /* out = the agent's number within its row of the agents table */     \
  X(elapsed, reads_time)                         /* out = the seconds since the state `item` was entered */            \
  X(dt, reads_clock)                             /* out = the length of the agent's tick, in seconds */                \
  X(timescale, reads_clock)                      /* out = the agent's time scale */                                    \
  X(set_timescale, changes_clock)                /* sets the agent's time scale to `a` */                              \
  X(freeze, changes_clock)                       /* makes the agent miss its ticks for `a` seconds */                  \
  X(in_state, reads_states)                      /* out = whether the state `item` is active */                        \
  X(sender, reads_message)                       /* out = the sender of the message */                                 \
  X(value, reads_message)                        /* out = the message's value, as the type `item` */                   \
  X(field, reads_message)                        /* out = the message's named value `item` */                          \
  X(matches, reads_message)                      /* out = whether the message passes the event filter `item` */        \
  X(named_agent, reads_world)                    /* out = the agent that has the name `item` */                        \
  X(get_shared, reads_world)                     /* out = the shared variable `item` */                                \
  X(set_shared, changes_world)                   /* sets the shared variable `item` to `a` */                          \
  X(read_other, reads_world)                     /* out = the property `item` of the agent `a` */                      \
  X(count, reads_world)                          /* out = the size of the group `item`, with its newcomers */          \
  X(query, uses_arguments | reads_world | searches) /* out = the result of the query `item` */                         \
  X(pick, uses_arguments | reads_world | draws)  /* out = a random one of those that the query `item` lists */         \
  X(spawn, uses_arguments | changes_world)       /* asks for `a` newcomers of the spawn site `item` */                 \
  X(remove, changes_world)                       /* asks for the agent `a` to be removed */                            \
  X(remove_group, changes_world)                 /* asks for the members of the group `item` to be removed */          \
  X(chance, draws)                               /* out = true, with the probability `a` */                            \
  X(random_int, draws)                           /* out = a random int from `a` to `b` */                              \
  X(random_real, draws)                          /* out = a random float from `a` to `b` */                            \
  X(get_native, calls_game)                      /* out = the result of the C++ function `item` */                     \
  X(run_native, calls_game)                      /* runs the C++ function `item` with the word `a` */                  \
  X(skip_if, skips)                              /* skips if `a` is true */                                            \
  X(skip_unless, skips)                          /* skips if `a` is false */                                           \
  X(say, uses_arguments | only_notifies)         /* joins the arguments into one line of speech */                     \
  X(call, uses_arguments | calls_game)           /* calls the game with the arguments */                               \
  X(function, uses_arguments | calls_game)       /* out = the result of the game's function for the arguments */       \
  X(raise, uses_arguments | sends)               /* raises the mail template `item` with the value `c` */              \
  X(send, uses_arguments | sends)                /* sends the mail template `item` to `a` after `b` with `c` */        \
  X(cancel, sends)                               /* withdraws the agent's mail that is like the template `item` */     \
  X(start_timer, uses_timer)                     /* sets the mark to `a` seconds from the state's entry */             \
  X(timer_reached, uses_timer | reads_time)      /* out = whether the state has lasted up to the mark */               \
  X(restart_timer, uses_timer | reads_time)      /* sets the mark to the timer's first length from now */              \
  X(repeat_timer, uses_timer | reads_time)       /* moves the mark on by `a` seconds */                                \
  X(stop_timer, uses_timer)                      /* sets a mark that is never reached */                               \
  X(enter_state, changes_states)                 /* makes the state active, notes the time and tells the observers */  \
  X(run_enter_rules, changes_states)             /* tries the state's rules of the phase `enter` */                    \
  X(complete_parents, changes_states | sends)    /* for a final state: raises `done`, or finishes the agent */         \
  X(notify_exit, changes_states | only_notifies) /* tells the observers that the state is being left */                \
  X(run_exit_rules, changes_states)              /* tries the state's rules of the phase `exit` */                     \
  X(leave_state, changes_states)                 /* makes the state inactive */                                        \
  X(clear_trail, changes_states)                 /* empties the trail of the region `item` */
// clang-format on

#define STANCE_ENUMERATOR(name, ...) name,
/// A `case` label for each operation of a list, so that a switch can cover all operations without a `default`.
#define STANCE_CASE_LABEL(name, ...) case Op::name:

enum class Op : std::uint8_t {
  STANCE_ARITHMETIC_OPERATIONS(STANCE_ENUMERATOR) STANCE_OTHER_OPERATIONS(STANCE_ENUMERATOR)
};

#define STANCE_NO_EFFECTS(name, ...) none,
#define STANCE_EFFECTS(name, flags) flags,

struct EffectTable : Effect {
  static constexpr auto of = std::to_array<unsigned>(
      {STANCE_ARITHMETIC_OPERATIONS(STANCE_NO_EFFECTS) STANCE_OTHER_OPERATIONS(STANCE_EFFECTS)});
};

/// Whether the operation has any of these effects.
constexpr bool has_effect(Op op, unsigned effects) {
  return (EffectTable::of[static_cast<std::size_t>(op)] & effects) != 0;
}

constexpr bool is_arithmetic(Op op) { return op <= Op::to_real; }

static_assert(EffectTable::of[static_cast<std::size_t>(Op::to_real) + 1] != Effect::none,
              "to_real must be the last arithmetic operation");

}  // namespace stance::detail
