// Warns of cells in the `state` column that were probably meant as "any state", "either state" or a comment.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/final_passes.hpp"

namespace stance::detail {
namespace {

bool means_any_state(std::string name) {
  constexpr std::string_view words =
      " any anystate anywhere all allstates every everystate global globalstate 任意 任意状态 任何状态 所有状态 全局 ";
  std::erase_if(name, [](char letter) { return std::string_view{" _-*<>[]"}.find(letter) != std::string_view::npos; });
  return !name.empty() && words.find(' ' + name + ' ') != std::string_view::npos;
}

// The states of a chart as its cells name them. This runs before the compiler, so the chart may have errors.
class WrittenStates {
 public:
  explicit WrittenStates(const ChartDraft& chart) {
    std::size_t state = 0;
    for (const RuleDraft& rule : chart.rules) {
      if (!rule.state.blank()) state = add_path(rule.state);
      states_[state].has_kind = states_[state].has_kind || !rule.kind.blank();
      if (!rule.on.blank() || !rule.action.blank() || !rule.target.blank()) note_rule(state);
      for (const std::string_view choice : split(rule.target.text, ',')) add_target(choice.substr(0, choice.find(':')));
    }
  }

  void warn(Diagnostics& diagnostics) const {
    for (const State& state : states_) {
      if (state.cell == nullptr) continue;
      if (has_only_alternatives(state)) {
        for (const auto& [name, child] : state.children) warn_of_slash(state, states_[child], diagnostics);
      }
      const State& parent = states_[state.parent];
      const bool is_deliberate = state.has_kind || parent.has_kind || targets_.contains(fold(state.name));
      if (is_deliberate || !state.children.empty()) continue;
      const std::string is_state = quoted(state.name) + " is read as the name of one state; ";
      if (state.parent == 0 && state.name.starts_with('#')) {
        diagnostics.warning(*state.cell, is_state + "to make the row a comment, put '#' in its first cell");
      } else if (parent.children.size() > 1 && means_any_state(fold(state.name))) {
        diagnostics.warning(*state.cell,
                            is_state + "for a rule that applies in every state" +
                                (state.parent == 0 ? ", write '*'" : " of its parent, name only the parent"));
      } else if (lists_siblings(state)) {
        diagnostics.warning(*state.cell, is_state + std::string{either_advice});
      }
    }
  }

 private:
  static constexpr std::string_view either_advice =
      "for a rule that applies in either state, write a row for each, or put both in one parent and give it the rule";

  struct State {
    std::string_view name{};
    const Cell* cell = nullptr;  // where it is first named
    std::size_t parent = 0;
    std::map<std::string, std::size_t> children{};  // by name, in lower case
    bool has_kind = false;
    bool has_rule = false;  // of its own, or of a state inside it
  };

  std::size_t add_path(const Cell& cell) {
    const std::vector<std::string_view> names = split(cell.text, '/');
    if (cell.text == "*" || names.size() > limits::path_depth || states_.size() > limits::states) return 0;
    std::size_t state = 0;
    for (const std::string_view name : names) {
      const auto [entry, is_new] = states_[state].children.try_emplace(fold(name), states_.size());
      const std::size_t child = entry->second;
      if (is_new) {
        first_named_.try_emplace(fold(name), child);
        states_.push_back({.name = name, .cell = &cell, .parent = state});
      }
      state = child;
    }
    return state;
  }

  void note_rule(std::size_t state) {
    for (; state != 0; state = states_[state].parent) states_[state].has_rule = true;
  }

  void add_target(std::string_view path) {
    for (const std::string_view word : {"resume ", "shallow "}) {
      if (same_name(path.substr(0, word.size()), word)) path.remove_prefix(word.size());
    }
    const std::vector<std::string_view> names = split(path, '/');
    targets_.insert(fold(names.back()));
    if (names.size() > 1) targets_.insert(fold(names[names.size() - 2]) + '/' + fold(names.back()));
  }

  // Whether each child repeats the name of a state that stands beside this one, or beside the first of this name.
  bool has_only_alternatives(const State& state) const {
    const std::string own = fold(state.name);
    const State& parent = states_[state.parent];
    const State& other_parent = states_[states_[first_named_.at(own)].parent];
    return !state.has_kind && std::all_of(state.children.begin(), state.children.end(), [&](const auto& child) {
      const std::string& name = child.first;
      const State& inner = states_[child.second];
      return name != own && inner.has_rule && !inner.has_kind && !targets_.contains(own + '/' + name) &&
             (parent.children.contains(name) || other_parent.children.contains(name));
    });
  }

  static void warn_of_slash(const State& parent, const State& child, Diagnostics& diagnostics) {
    diagnostics.warning(*child.cell, "'/' means 'inside', so this is a second state " + quoted(child.name) +
                                         " inside " + quoted(parent.name) + "; " + std::string{either_advice} +
                                         "; if you do mean a state inside, rename it or give it a kind");
  }

  // Whether the name is such as `Idle or Run` or `Idle|Run`, where both states exist.
  bool lists_siblings(const State& state) const {
    std::string list = fold(state.name);
    for (const std::string_view separator : {" or ", " and ", "||", "|", "&", "+", ";", "\\", "\n", "或"}) {
      for (std::size_t at = list.find(separator); at != std::string::npos; at = list.find(separator, at)) {
        list.replace(at, separator.size(), "/");
      }
    }
    const std::vector<std::string_view> names = split(list, '/');
    return names.size() > 1 && std::all_of(names.begin(), names.end(), [&](std::string_view name) {
             return first_named_.contains(std::string{name});
           });
  }

  std::vector<State> states_{State{}};
  std::map<std::string, std::size_t> first_named_;
  std::set<std::string> targets_;  // the last name of each target, and its last two, in lower case
};

}  // namespace

void warn_of_misread_states(const ChartDraft& chart, Diagnostics& diagnostics) {
  if (chart.scxml == nullptr) WrittenStates{chart}.warn(diagnostics);
}

}  // namespace stance::detail
