#include "persist/matching.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace stance::detail {
namespace {

// Finds a name as it is written or, failing that, in another letter case.
class NameIndex {
 public:
  void add(std::string_view name) {
    exact_.try_emplace(name, size_);
    folded_.try_emplace(hash_name(name), size_++);
  }

  std::uint32_t find(std::string_view name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const auto found = folded_.find(hash_name(name));
    return found == folded_.end() ? missing : found->second;
  }

 private:
  std::unordered_map<std::string_view, std::uint32_t> exact_;
  std::unordered_map<std::uint64_t, std::uint32_t> folded_;
  std::uint32_t size_ = 0;
};

// A timer is the same if its row is unchanged; failing that, if only its time was edited, or only its other cells.
std::vector<std::uint32_t> match_timers(const std::vector<ChartSchema::Timer>& from,
                                        const std::vector<ChartSchema::Timer>& to) {
  std::vector<std::uint32_t> sources(to.size(), missing);
  std::vector<bool> taken(from.size());
  for (const auto& [by_when, by_what] : {std::pair{true, true}, {false, true}, {true, false}}) {
    for (std::size_t timer = 0; timer < to.size(); ++timer) {
      for (std::uint32_t old = 0; old < from.size() && sources[timer] == missing; ++old) {
        if (taken[old] || from[old].kind != to[timer].kind) continue;
        if ((by_when && from[old].when != to[timer].when) || (by_what && from[old].what != to[timer].what)) continue;
        sources[timer] = old;
        taken[old] = true;
      }
    }
  }
  return sources;
}

Matching::State match_state(const ChartSchema::State& state, const ChartSchema& to, const NameIndex& paths) {
  Matching::State match{paths.find(state.path)};
  if (match.same == 0) match.same = missing;  // only the first is the global state
  if (match.same != missing) return {match.same, match.same, match_timers(state.timers, to.states[match.same].timers)};
  for (std::string_view path = state.path; path.find('/') != std::string_view::npos;) {
    path = path.substr(0, path.rfind('/'));
    if (const StateIndex ancestor = paths.find(path); ancestor != missing) return {missing, ancestor};
  }
  return match;
}

Matching::Variable match_variable(const ChartSchema::Variable& variable, const ChartSchema& from,
                                  const NameIndex& names) {
  const Slot source = names.find(variable.name);
  if (source == missing || from.variables[source].type != variable.type) return {};
  Matching::Variable match{source};
  NameIndex options;
  for (const std::string_view option : variable.options) options.add(option);
  for (const std::string_view option : from.variables[source].options) match.options.push_back(options.find(option));
  return match;
}

}  // namespace

Matching::Matching(const ChartSchema& from, const ChartSchema& to) {
  NameIndex paths;
  for (const ChartSchema::State& state : to.states) paths.add(state.path);
  states.push_back({0, 0, match_timers(from.states[0].timers, to.states[0].timers)});
  for (std::size_t state = 1; state < from.states.size(); ++state)
    states.push_back(match_state(from.states[state], to, paths));

  NameIndex names;
  for (const ChartSchema::Variable& variable : from.variables) names.add(variable.name);
  for (const ChartSchema::Variable& variable : to.variables) variables.push_back(match_variable(variable, from, names));
}

bool Matching::is_unrelated() const {
  return states.size() > 1 &&
         std::none_of(states.begin() + 1, states.end(), [](const State& state) { return state.same != missing; }) &&
         std::none_of(variables.begin(), variables.end(),
                      [](const Variable& variable) { return variable.source != missing; });
}

}  // namespace stance::detail
