// Warns of an event that a row defers, and that no row takes afterwards.
#include <algorithm>
#include <unordered_set>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {

namespace {

// The events that the rows of a chart wait for, other than to defer them.
class TakenEvents {
 public:
  TakenEvents(const Program& program, const Reachability& reach) : program_(program) {
    for (const Rule* rule : reach.rules) {
      if (rule->defers) continue;
      for (const Range set : event_sets_of(program, *rule)) {
        takes_any_ = takes_any_ || set.empty();
        for (const std::uint64_t key : set.of(program.event_keys)) {
          if (!taken_.insert(key).second) continue;
          names_.push_back(event_name(program, key));
          for (const std::uint64_t parent : parents_of(key)) parents_of_taken_.insert(parent);
        }
      }
    }
  }

  // A row for `Hit.fire` or for `Hit+Down` takes some of the messages that carry `Hit`, which is enough.
  bool may_take(Range set) const {
    const std::span<const std::uint64_t> keys = set.of(program_.event_keys);
    const auto is_taken = [&](std::uint64_t key) { return taken_.contains(key); };
    const auto is_related = [&](std::uint64_t key) {
      const std::vector<std::uint64_t> parents = parents_of(key);
      return is_taken(key) || parents_of_taken_.contains(key) || std::any_of(parents.begin(), parents.end(), is_taken);
    };
    return takes_any_ || (keys.empty() ? !taken_.empty() : std::any_of(keys.begin(), keys.end(), is_related));
  }

  const std::vector<std::string_view>& names() const { return names_; }

 private:
  std::vector<std::uint64_t> parents_of(std::uint64_t key) const {
    const std::string_view name = event_name(program_, key);
    std::vector<std::uint64_t> parents;
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1))
      parents.push_back(hash_name(name.substr(0, dot)));
    return parents;
  }

  const Program& program_;
  bool takes_any_ = false;
  std::unordered_set<std::uint64_t> taken_;
  std::unordered_set<std::uint64_t> parents_of_taken_;
  std::vector<std::string_view> names_;
};

}  // namespace

void warn_of_untaken_events(const CheckedChart& chart, const Reachability& reach) {
  const Program& program = chart.program;
  if (!program.has_defer_rules) return;
  const TakenEvents taken{program, reach};
  for (const Rule* rule : reach.rules) {
    if (!rule->defers) continue;
    for (const Range set : event_sets_of(program, *rule)) {
      if (chart.diagnostics.full_of_warnings() || taken.may_take(set)) continue;
      std::string events = set.empty() ? "any" : "";
      for (const std::uint64_t key : set.of(program.event_keys))
        events.append(events.empty() ? "" : "+").append(event_name(program, key));
      if (!chart.confirms(Topic::untaken_event, *rule, hash_name(events))) continue;
      const std::string outcome =
          rule->keep_time ? "it is only dropped later" : "it piles up until the agent is stopped";
      const Cell& cell = chart.cell(*rule);
      const Diagnostics::InUse in_use{chart.diagnostics, chart.use_of(*rule)};
      chart.diagnostics.warning(
          cell, word_in(cell, events),
          quoted(events) + " is deferred, but no row ever takes it, so " + outcome +
              Suggestion{events}
                  .consider_all(taken.names())
                  .text("; wait for it in another state or, to ignore it, write 'stay' instead of 'defer'"));
    }
  }
}

}  // namespace stance::detail::checks
