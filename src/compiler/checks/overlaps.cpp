// Hints at rules that lead round in a circle because their tests overlap, such as `d <= 5` and `d >= 5`.
#include <algorithm>
#include <unordered_map>

#include "compiler/checks/hint_checks.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail::checks {
namespace {

// Whether both can be true, in cases that test the same term.
bool tests_overlap(const Constraints& a, const Constraints& b) {
  for (const std::vector<Bounds>& first : a.cases()) {
    for (const std::vector<Bounds>& second : b.cases()) {
      bool share_a_term = false;
      bool agree = true;
      for (const Bounds& one : first) {
        for (const Bounds& other : second) {
          if (one.term != other.term) continue;
          share_a_term = true;
          agree = agree && larger(one.low, other.low) <= smaller(one.high, other.high);
        }
      }
      if (share_a_term && agree) return true;
    }
  }
  return false;
}

class OverlapSearch {
 public:
  explicit OverlapSearch(const HintedChart& hinted)
      : hinted_(hinted), program_(hinted.chart.program), guards_(program_, true), reported_(hinted.looping) {}

  void run() {
    for (const Rule* rule : hinted_.reach.rules) {
      if (!rule->is_guarded() || !is_step(*rule) || reported_.contains(rule)) continue;
      if (!must_leave(program_, *rule, program_.transitions[rule->transitions.first])) continue;
      budget_ = std::max<std::int64_t>(budget_, 16);
      path_ = {rule};
      if (closes_circle(facts_of(*rule).holds)) report();
    }
  }

 private:
  static constexpr std::size_t longest_circle = 4;

  const GuardFacts& facts_of(const Rule& rule) {
    const auto [place, is_new] = facts_.try_emplace(&rule);
    if (is_new) place->second = guards_.facts_of(rule);
    return place->second;
  }

  // Whether the rule leads to one state as soon as its `if` holds, and the `if` depends only on variables.
  bool is_step(const Rule& rule) const {
    constexpr unsigned other_inputs = Effect::draws | Effect::reads_time | Effect::reads_states | Effect::calls_game;
    const bool waits = rule.phase != Phase::always && (rule.phase != Phase::tick || rule.timer != missing);
    return !waits && only_destination(program_, rule) != missing &&
           !program_.code.has_effect(rule.guard.code, other_inputs);
  }

  // Extends `path_` until it returns to the state of its first rule. `assumed` is what must be true on the way.
  bool closes_circle(Constraints assumed) {
    const StateIndex state = only_destination(program_, *path_.back());
    if (program_.tree[path_[0]->state].subtree.contains(state)) return overlapping() != nullptr && keeps_variables();
    if (path_.size() == longest_circle || program_.tree[state].final) return false;
    for (const Phase phase : {Phase::always, Phase::tick}) {
      for (StateIndex outer = state; outer != missing; outer = program_.tree[outer].parent) {
        for (const Rule& rule : program_.rules_of(outer, phase)) {
          if (--budget_ < 0 || assumed.is_impossible()) return false;
          if (!is_step(rule) || only_destination(program_, rule) == state) continue;
          if (const Constraints both = assumed & facts_of(rule).holds; !both.is_impossible()) {
            path_.push_back(&rule);
            if (!reported_.contains(&rule) && closes_circle(both)) return true;
            path_.pop_back();
          }
          if (!rule.is_guarded()) return false;
          assumed = assumed & facts_of(rule).fails;
        }
      }
    }
    return false;
  }

  const Rule* overlapping() {
    const auto overlaps = [&](const Rule* rule) {
      return tests_overlap(facts_of(*path_[0]).holds, facts_of(*rule).holds);
    };
    const auto found = std::find_if(path_.begin() + 1, path_.end(), overlaps);
    return found == path_.end() ? nullptr : *found;
  }

  bool takes_ticks() const {
    return std::any_of(path_.begin(), path_.end(), [](const Rule* rule) { return rule->phase == Phase::tick; });
  }

  // Whether nothing that runs on the way sets a variable that is tested on the way.
  bool keeps_variables() {
    Variables tested;
    for (const Rule* rule : path_) tested.insert(facts_of(*rule).reads.begin(), facts_of(*rule).reads.end());
    // Between two ticks other agents run.
    if (takes_ticks() && has_outside_values(tested)) return false;
    const auto sets_one = [&](const Rule& rule) { return --budget_ < 0 || may_set(program_, rule.actions, tested); };
    for (const Rule* step : path_) {
      if (sets_one(*step)) return false;
      const StateIndex destination = only_destination(program_, *step);
      for (StateIndex state = destination; state != missing; state = program_.tree[state].parent) {
        const auto is_around = [&](const Rule* rule) {
          return program_.tree[state].subtree.contains(only_destination(program_, *rule));
        };
        const bool stays_active = std::all_of(path_.begin(), path_.end(), is_around);
        for (const Phase phase : {Phase::enter, Phase::exit, Phase::tick}) {
          if (phase == Phase::tick ? !takes_ticks() : stays_active) continue;
          const std::span<const Rule> rules = program_.rules_of(state, phase);
          if (std::any_of(rules.begin(), rules.end(), sets_one)) return false;
        }
      }
    }
    return true;
  }

  void report() {
    const Rule& first = *path_[0];
    const Rule& other = *overlapping();
    reported_.insert(path_.begin(), path_.end());
    hinted_.add(HintKind::test_overlap, hinted_.guard_cell(first), first, other,
                quoted(hinted_.guard_cell(first).text) + " and " + quoted(hinted_.guard_cell(other).text) + " in " +
                    hinted_.chart.locate(other, first) + " can both be true, and the agent then leaves " +
                    hinted_.chart.name(first.state) + " and returns to it " +
                    (takes_ticks() ? "again and again" : "until it is stopped") +
                    "; change one test so that no value passes both");
  }

  const HintedChart& hinted_;
  const Program& program_;
  GuardAnalysis guards_;
  std::unordered_map<const Rule*, GuardFacts> facts_;
  std::set<const Rule*> reported_;
  std::vector<const Rule*> path_;
  std::int64_t budget_ = 200'000;  // When it is spent, each search gets a few steps. This keeps a huge chart quick.
};

}  // namespace

void hint_at_overlaps(const HintedChart& hinted) { OverlapSearch{hinted}.run(); }

}  // namespace stance::detail::checks
