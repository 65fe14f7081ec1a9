// An observer that also learns why an agent acts: each rule that is tried, and how each tick ends.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "ir/program.hpp"
#include "runtime/commands.hpp"

namespace stance::detail {

struct Agent;
class ExecutionContext;
class Interpreter;

/// What has happened to a letter, apart from its delivery to one agent.
struct LetterReport {
  enum class Kind {
    sent,
    passed_to_game,  // A machine has sent it to another agent, so the game decides what becomes of it.
    undeliverable,
    forwarded,     // It is due, and has been handed to the game for an agent in another world.
    group_begins,  // The next letters that agents get are copies of this one.
    group_ends,
    group_is_empty,  // It comes before `group_ends`, if no agent has got the letter.
  };

  Kind kind = Kind::sent;
  IncomingMessage message{};
  std::uint32_t to = 0;  // an agent's id, or a group's number
  bool to_group = false;
  // The rest is only for a sending.
  std::string_view name{};  // of the recipient, if the sender gave a name
  float seconds = 0;
  std::uint64_t set = 0;  // what `cancel` compares
};

/// Each function is about the context's agent, unless it is given another.
class TraceListener {
 public:
  virtual ~TraceListener() = default;

  /// Its observers drop it at the end of the next tick. So it can be removed by one who no longer has its world.
  bool is_finished = false;
  /// A world that has more agents than this is large.
  std::size_t fully_traced_agents = limits::fully_traced_agents;

  /// In a large world: appends the agents that it follows, and returns true, if it needs to hear of no others.
  virtual bool list_followed(std::vector<AgentId>& /*ids*/) const { return false; }
  /// The tick that has just ended has told only of those.
  virtual void on_others_left_out() {}

  virtual void on_record(const ExecutionContext& /*context*/, const Record& /*record*/) {}
  /// The context's message is about to be offered to the rules.
  virtual void on_message(const ExecutionContext& /*context*/) {}
  /// The same for a message that the agent has kept until now.
  virtual void on_kept_message(const ExecutionContext& /*context*/) {}
  /// The agent is about to look at what its rules would do with the message.
  virtual void on_look(const ExecutionContext& /*context*/) {}
  /// The look has met a rule that is due. Its `if` has just been worked out, unless it could draw.
  virtual void on_rule_in_look(const Interpreter& /*interpreter*/, const Rule& /*rule*/, bool /*holds*/) {}
  /// The message is kept, until this time of the agent's clock. `rules` are the rules that the
  /// look has found to defer it. There are none if a hook has deferred the message, or has not taken it.
  virtual void on_keep(const ExecutionContext& /*context*/, std::span<const Rule* const> /*rules*/, double /*until*/) {}
  /// The look was at a kept message, and nothing wants it.
  virtual void on_still_kept(const ExecutionContext& /*context*/, const IncomingMessage& /*message*/) {}
  /// The rule's `if` has just been worked out, so the interpreter still holds the values of its parts.
  virtual void on_guard(const Interpreter& /*interpreter*/, const Rule& /*rule*/) {}
  /// The same for the rule's selector, and so for the weights of all its transitions.
  virtual void on_selector(const Interpreter& /*interpreter*/, const Rule& /*rule*/) {}
  /// The same for one weight of a rule that picks by chance.
  virtual void on_weight(const Interpreter& /*interpreter*/, const Rule& /*rule*/, const Transition& /*transition*/) {}
  /// It is called before the rule's actions run.
  virtual void on_rule(const ExecutionContext& /*context*/, const Rule& /*rule*/, RuleOutcome /*outcome*/) {}
  /// The moves of the rules that were just chosen, or that C++ asked for, are about to be taken.
  virtual void on_moves(const ExecutionContext& /*context*/, std::span<const Move> /*moves*/) {}
  /// The actions of an input, which have this text, are about to run.
  virtual void on_input(const ExecutionContext& /*context*/, std::string_view /*text*/) {}
  /// These two are called before and after each instruction of an action or a move.
  virtual void before_instruction(const Instruction& /*instruction*/) {}
  virtual void on_instruction(const Interpreter& /*interpreter*/, const Code& /*code*/,
                              const Instruction& /*instruction*/) {}
  /// These two need not be about the context's agent.
  virtual void on_letter(const ExecutionContext& /*context*/, const LetterReport& /*report*/) {}
  virtual void on_cancel(const ExecutionContext& /*context*/, AgentId /*sender*/, std::uint64_t /*set*/) {}
  /// A tick, or the start, has ended. `on_agent` is then called for each agent.
  virtual void on_tick_end(const ExecutionContext& /*context*/) {}
  virtual void on_agent(const ExecutionContext& /*context*/, const Agent& /*agent*/) {}
};

}  // namespace stance::detail
