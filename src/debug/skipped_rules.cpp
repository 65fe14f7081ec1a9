#include "debug/skipped_rules.hpp"

#include <algorithm>
#include <set>

#include "debug/guard_terms.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {
namespace {

class SkippedRuleFinder {
 public:
  explicit SkippedRuleFinder(const ExecutionContext& context)
      : context_(context), agent_(context.agent), program_(*agent_.program) {}

  std::vector<SkippedRule> find(std::span<const Rule* const> winners, std::span<const Move> moves) {
    for (const Rule* winner : winners) {
      const std::span<const Rule> rules = program_.rules_of(winner->state, winner->phase);
      add(rules.subspan(static_cast<std::size_t>(winner - rules.data()) + 1), *winner);
    }
    if (winners[0]->phase == Phase::tick) {
      add_exited_states(*winners[0], moves[0]);
    } else {
      add_ancestors(winners);
    }
    return std::move(skipped_);
  }

 private:
  // States tick in chart order, so those after the winner's own have not ticked yet.
  void add_exited_states(const Rule& winner, const Move& move) {
    if (move.exited.empty()) return;
    agent_.for_each_active(move.domain, [&](StateIndex state) {
      if (state > winner.state && move.exited.contains(state)) add(program_.rules_of(state, Phase::tick), winner);
    });
  }

  // An ancestor of a winner still gets its turn if a parallel region chooses nothing on the way to it.
  void add_ancestors(std::span<const Rule* const> winners) {
    std::set<StateIndex> done;
    for (const Rule* winner : winners) done.insert(winner->state);
    agent_.for_each_leaf(0, [&](StateIndex state) {
      while (state != missing && done.insert(state).second) state = agent_.node(state).parent;
    });
    for (const Rule* winner : winners) {
      StateIndex state = agent_.node(winner->state).parent;
      for (; state != missing && done.insert(state).second; state = agent_.node(state).parent) {
        add(program_.rules_of(state, winner->phase), *winner);
      }
    }
  }

  void add(std::span<const Rule> rules, const Rule& winner) {
    for (const Rule& rule : rules) {
      if (!is_due(rule)) continue;
      const bool is_false = rule.is_guarded() && holds(rule.guard) == std::optional{false};
      skipped_.push_back({&rule, &winner});
      if (is_false) skipped_.back().false_part = first_false_part(guard_parts(program_, rule), *interpreter_);
      if (!is_false && rule.selector) skipped_.back().has_no_winner = holds(*rule.selector) == std::optional{false};
    }
  }

  bool is_due(const Rule& rule) {
    if (rule.defers && context_.message->done != missing) return false;
    const auto conditions = rule.conditions.of(program_.conditions);
    return std::all_of(conditions.begin(), conditions.end(), [&](const Condition& condition) {
      return condition.outcome_if_false == RuleOutcome::failed || holds(condition.test).value_or(true);
    });
  }

  // A second interpreter evaluates the test, so that the running one keeps its temporaries.
  std::optional<bool> holds(const Expression& test) {
    if (program_.code.has_effect(test.code, Effect::draws | Effect::calls_game)) return std::nullopt;
    if (!interpreter_) {
      interpreter_.emplace(context_.host, context_.clock.rate).select(agent_);
      interpreter_->context.clock = context_.clock;
      interpreter_->context.message = context_.message;
    }
    return interpreter_->evaluate(program_.code, test) != 0;
  }

  const ExecutionContext& context_;
  const Agent& agent_;
  const Program& program_;
  std::optional<Interpreter> interpreter_;
  std::vector<SkippedRule> skipped_;
};

}  // namespace

std::vector<SkippedRule> find_skipped_rules(const ExecutionContext& context, std::span<const Rule* const> winners,
                                            std::span<const Move> moves) {
  if (winners.empty()) return {};
  return SkippedRuleFinder{context}.find(winners, moves);
}

}  // namespace stance::detail
