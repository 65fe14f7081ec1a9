// Warns of shadowed rules: those that never fire, because another rule always goes first.
#include <algorithm>
#include <deque>
#include <unordered_map>

#include "base/text.hpp"
#include "compiler/checks/checks.hpp"
#include "compiler/checks/deadlines.hpp"
#include "compiler/checks/event_set_index.hpp"
#include "compiler/checks/guard_analysis.hpp"

namespace stance::detail::checks {
namespace {

// The keys of a set of events, and all the keys that a message with those events carries.
struct AwaitedSet {
  std::vector<std::uint64_t> set;
  std::vector<std::uint64_t> carried;
};

std::vector<AwaitedSet> awaited_by(const Program& program, const Rule& rule) {
  const bool keeps_case = !program.filters[rule.filter].spellings.empty();
  std::vector<AwaitedSet> all;
  for (const Range set : event_sets_of(program, rule)) {
    AwaitedSet awaited;
    for (const std::uint64_t key : set.of(program.event_keys)) {
      const std::string_view name = keeps_case ? program.filters[rule.filter].spellings[all.size()]
                                               : program.code.events.names()[program.code.events.place(key)];
      const auto hash = keeps_case ? hash_exactly : hash_name;
      awaited.set.push_back(hash(name));
      awaited.carried.push_back(hash(name));
      for (std::size_t dot = 0; dot < name.size(); ++dot) {
        if (name[dot] == '.') awaited.carried.push_back(hash(name.substr(0, dot)));
      }
    }
    all.push_back(std::move(awaited));
  }
  return all;
}

// Rules of one state and phase that are chosen whenever they are due, indexed by what they wait for.
class TriggerIndex {
 public:
  explicit TriggerIndex(const Program& program) : program_(&program) {}

  void add(const Rule& rule) {
    if (rule.phase != Phase::event) return deadlines_.add(*program_, rule);
    for (const AwaitedSet& awaited : awaited_by(*program_, rule)) events_.add(awaited.set, rule);
    if (waits_for_done(*program_, rule)) done_ = &rule;
  }

  /// Returns a rule that is due whenever `rule` is, or null if there is none.
  const Rule* find_covering(const Rule& rule) const {
    return rule.phase == Phase::event ? find_covering_events(rule) : deadlines_.no_later_than(*program_, rule);
  }

 private:
  const Rule* find_covering_events(const Rule& rule) const {
    const Rule* winner = done_ != nullptr ? done_ : events_.find({});
    if (waits_for_done(*program_, rule) && winner == nullptr) return nullptr;
    for (const AwaitedSet& awaited : awaited_by(*program_, rule)) {
      winner = events_.find(awaited.carried);
      if (winner == nullptr) break;
    }
    return winner;
  }

  const Program* program_;
  EventSetIndex events_;
  const Rule* done_ = nullptr;
  Deadlines deadlines_;
};

// An earlier rule that is chosen whenever it is due and its `if` holds.
struct GuardedRule {
  TriggerIndex trigger;
  GuardFacts facts;
};

class ShadowCheck {
 public:
  explicit ShadowCheck(const CheckedChart& chart)
      : chart_(chart),
        program_(chart.program),
        guards_(program_, false),
        most_guarded_(std::clamp<std::size_t>(500'000 / (program_.rules.size() + 1), 4, 256)),
        shadowed_(program_.rules.size()) {}

  std::vector<bool> run() && {
    std::vector<CertainExits> exits(program_.tree.size());
    for (StateIndex state = 0; state < program_.tree.size(); ++state) {
      exits[state] = check_state(state, state == 0 ? CertainExits{} : exits[program_.tree[state].parent]);
    }
    for (const Rule& rule : program_.rules) {
      if (rule.phase != Phase::event || waits_for_done(program_, rule) || is_exempt(rule)) continue;
      if (const Rule* winner = nullptr; is_handled_inside(rule.state, rule, winner) && winner != nullptr) {
        report(rule, *winner,
               "every state inside " + chart_.name(rule.state) + " takes the event first, as " +
                   chart_.locate(*winner, rule) + " does; move this one into them, or remove it");
      }
    }
    return std::move(shadowed_);
  }

 private:
  // The rules of a state and of its ancestors that are certain to leave the state.
  struct CertainExits {
    const Rule* always_rule = nullptr;  // one with no `if`
    Deadlines deadlines;
  };

  CertainExits check_state(StateIndex state, const CertainExits& outer) {
    for (const Phase phase : {Phase::enter, Phase::exit, Phase::always}) check_rules(program_.rules_of(state, phase));
    CertainExits own = outer;
    const std::span<const Rule> always = program_.rules_of(state, Phase::always);
    const auto is_certain = [&](const Rule& rule) { return !rule.is_guarded() && is_chosen_when_due(program_, rule); };
    if (const auto first = std::find_if(always.begin(), always.end(), is_certain); first != always.end())
      own.always_rule = &*first;
    if (own.always_rule != nullptr) {
      for (const Phase phase : {Phase::tick, Phase::event}) {
        for (const Rule& rule : program_.rules_of(state, phase)) report_left_at_once(rule, *own.always_rule);
      }
      return own;
    }
    if (const auto rules = program_.rules_of(state, Phase::event); !rules.empty())
      event_handlers_.emplace(state, check_rules(rules));
    check_rules(program_.rules_of(state, Phase::tick));
    own.deadlines.add_exits_of(program_, state);
    for (const Rule& rule : program_.rules_of(state, Phase::tick)) {
      const Rule* winner = outer.deadlines.no_later_than(program_, rule);
      if (winner == nullptr)
        winner = own.deadlines.sooner_than(program_, rule, chart_.world.largest_timescale(chart_.number));
      if (winner != nullptr && !is_exempt(rule)) report_timer_too_long(rule, *winner);
    }
    return own;
  }

  // Checks the rules of one state and phase. Returns those that have no `if` and are chosen whenever they are due.
  TriggerIndex check_rules(std::span<const Rule> rules) {
    TriggerIndex unguarded{program_};
    std::deque<GuardedRule> guarded;
    // A message is kept only if the agent finds no other row with a `to`, not even one that would then be passed over.
    bool defer_decides = !rules.empty() && program_.tree[rules[0].state].is_leaf() &&
                         program_.states[0].lanes.count == 1 && !program_.has_owner;
    for (const Rule& rule : rules) {
      GuardFacts facts = guards_.facts_of(rule);
      if (const Rule* winner = unguarded.find_covering(rule)) {
        report_shadowed(rule, *winner);
      } else if (facts.holds.is_impossible()) {
        report(rule, rule, "its " + chart_.words.guard + " contradicts itself; look at its signs, and at each 'and'");
      } else if (!report_if_covered(guarded, rule, facts) &&
                 (rule.defers ? defer_decides : is_chosen_when_due(program_, rule))) {
        if (rule.is_guarded()) guarded.push_back({TriggerIndex{program_}, std::move(facts)});
        (rule.is_guarded() ? guarded.back().trigger : unguarded).add(rule);
      }
      if (program_.has_defer_rules && !rule.transitions.empty())
        defer_decides = defer_decides && is_chosen_when_due(program_, rule) &&
                        !program_.code.has_effect(rule.guard.code, Effect::draws);
      // An action that runs between two tests may change the result of the second.
      const auto is_changed = [&](const GuardedRule& earlier) {
        return may_change(program_, rule, earlier.facts.reads);
      };
      if (rule.transitions.empty() || program_.draft_of(rule).native_guard) std::erase_if(guarded, is_changed);
      if (guarded.size() > most_guarded_) guarded.pop_front();
    }
    return unguarded;
  }

  bool report_if_covered(const std::deque<GuardedRule>& guarded, const Rule& rule, const GuardFacts& facts) {
    Constraints remaining = facts.holds;  // the cases in which the rule is reached and its `if` holds
    const Rule* overriding = nullptr;
    for (const GuardedRule& earlier : guarded) {
      const Rule* winner = earlier.trigger.find_covering(rule);
      if (winner == nullptr) continue;
      if (!chart_.is_known_to(*winner, rule)) overriding = winner;
      remaining = remaining & earlier.facts.fails;
      if (!remaining.is_impossible()) continue;
      if ((facts.holds & earlier.facts.fails).is_impossible()) {
        report_shadowed(rule, *winner);
      } else {
        report(rule, overriding != nullptr ? *overriding : *winner,
               chart_.locate(*winner, rule) + " and those above it leave no case for it; " +
                   (row_to_move_above(rule, *winner) != nullptr ? "move this one up" : "remove this one") +
                   ", or narrow their " + chart_.words.guard);
      }
      return true;
    }
    return false;
  }

  // Whether every innermost state under `state`, or an ancestor of it below `state`, handles the events of `rule`.
  bool is_handled_inside(StateIndex state, const Rule& rule, const Rule*& example) {
    const StateTree& tree = program_.tree;
    for (StateIndex inner = state + 1; inner < tree[state].end();) {
      const auto handlers = event_handlers_.find(inner);
      const Rule* handler = handlers == event_handlers_.end() ? nullptr : handlers->second.find_covering(rule);
      const bool is_closed = handler != nullptr || (tree[inner].final && tree[inner].parent == 0);
      if (--budget_ < 0 || (!is_closed && tree[inner].is_leaf())) return false;
      if (example == nullptr || (handler != nullptr && !chart_.is_known_to(*handler, rule))) example = handler;
      inner = is_closed ? tree[inner].end() : inner + 1;
    }
    return true;
  }

  // A rule is reported only once. A hook is never reported, since its author cannot move it.
  bool is_exempt(const Rule& rule) const {
    return shadowed_[program_.index_of(rule)] || program_.draft_of(rule).is_hook;
  }

  void report_shadowed(const Rule& rule, const Rule& winner) {
    if (!chart_.is_known_to(winner, rule)) return report(rule, winner, {});
    const std::string other = chart_.locate(winner, rule);
    const Cell& guard = program_.draft_of(winner).guard;
    const Cell& shown = winner.is_guarded() && !guard.blank() ? guard : chart_.cell(winner);
    const bool is_bare = winner.phase == Phase::always && !winner.is_guarded();
    const Rule* above = row_to_move_above(rule, winner);
    const std::string first_advice = above == nullptr   ? "remove one of the two"
                                     : above == &winner ? "move this one above it"
                                                        : "move this one above " + chart_.locate(*above, rule);
    const char* article = winner.is_guarded() ? " another " : program_.source->scxml != nullptr ? " a " : " an ";
    report(rule, winner,
           other + (is_bare ? "" : " (" + quoted(shown.text) + ")") + " always goes first; " + first_advice +
               ", or give " + other + article + chart_.words.guard);
  }

  bool is_due_whenever(const Rule& rule, const Rule& other) const {
    TriggerIndex index{program_};
    index.add(rule);
    return index.find_covering(other) != nullptr;
  }

  // The rule above which a shadowed rule would fire. It is null if moving the rule does not help: its state would still
  // end before it is due, or it would shadow a rule that it passes.
  const Rule* row_to_move_above(const Rule& rule, const Rule& winner) {
    if (chart_.diagnostics.full_of_warnings()) return nullptr;
    constexpr std::ptrdiff_t most_rules = 64;
    const Rule* first = program_.rules_of(rule.state, rule.phase).data();
    const GuardFacts facts = guards_.facts_of(rule);
    const Rule* above = &winner - std::min(&winner - first, most_rules);
    for (Constraints remaining = facts.holds; above != &winner; ++above) {
      if (!is_chosen_when_due(program_, *above) || !is_due_whenever(*above, rule)) continue;
      if (above->is_guarded()) remaining = remaining & guards_.facts_of(*above).fails;
      if (!above->is_guarded() || remaining.is_impossible()) break;
    }
    if (rule.timer != missing && !winner.is_guarded() && only_leaves(program_, winner) &&
        !same_name(chart_.cell(rule).text, chart_.cell(winner).text) && !is_due_whenever(rule, winner))
      return nullptr;
    if (!is_chosen_when_due(program_, rule)) return above;
    const auto would_be_shadowed = [&](const Rule& passed) {
      return !shadowed_[program_.index_of(passed)] && is_due_whenever(rule, passed) &&
             (!rule.is_guarded() || (guards_.facts_of(passed).holds & facts.fails).is_impossible());
    };
    return std::any_of(above, above + std::min(&rule - above, 2 * most_rules), would_be_shadowed) ? nullptr : above;
  }

  void report_timer_too_long(const Rule& rule, const Rule& winner) {
    const std::string other = chart_.locate(winner, rule);
    report(rule, winner,
           other + " (" + quoted(chart_.cell(winner).text) + ") always ends " + chart_.name(winner.state) +
               " first; make " + other + " wait longer, or give it an " + chart_.words.guard);
  }

  void report_left_at_once(const Rule& rule, const Rule& winner) {
    if (is_exempt(rule)) return;
    const std::string other = chart_.locate(winner, rule);
    report(rule, winner,
           other + " has no " + chart_.words.on + " and no " + chart_.words.guard + ", so it goes first as soon as " +
               chart_.name(winner.state) + " is entered; give " + other + " one of them");
  }

  // It is no mistake if a chart overrides a row of a chart that it uses.
  void report(const Rule& rule, const Rule& winner, const std::string& reason) {
    shadowed_[program_.index_of(rule)] = true;
    if (chart_.is_known_to(winner, rule))
      chart_.warn(Topic::never_fires, rule, chart_.cell(rule), "this " + chart_.words.rule + " never fires: " + reason);
  }

  const CheckedChart& chart_;
  const Program& program_;
  GuardAnalysis guards_;
  const std::size_t most_guarded_;  // This and the budget keep a huge chart quick.
  std::int64_t budget_ = 1'000'000;
  std::unordered_map<StateIndex, TriggerIndex> event_handlers_;  // of events
  std::vector<bool> shadowed_;
};

}  // namespace

std::vector<bool> warn_of_shadowed_rules(const CheckedChart& chart) { return ShadowCheck{chart}.run(); }

}  // namespace stance::detail::checks
