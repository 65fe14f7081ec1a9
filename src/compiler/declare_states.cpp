// Builds the state tree from the `state` and `kind` columns.
#include <algorithm>
#include <unordered_set>
#include <utility>

#include "compiler/compile.hpp"
#include "syntax/names.hpp"

namespace stance::detail {
namespace {

// A state before it has its place in chart order. Each kind points to the cell that gave it, or is null.
struct UnorderedState {
  std::string_view name{};
  std::uint32_t parent = missing;
  std::vector<std::uint32_t> children{};
  const Cell* initial = nullptr;
  const Cell* parallel = nullptr;
  const Cell* final = nullptr;
  std::uint32_t first_draft = missing;
  StateIndex index = 0;
};

class StateDeclarer {
 public:
  explicit StateDeclarer(Compilation& compilation) : errors_(compilation) {}

  DeclaredStates run(const ChartDraft& chart) {
    has_exact_names_ = chart.scxml != nullptr;
    std::vector<std::uint32_t> of_rule = read_rules(chart);
    declare_numbered_targets(chart);
    if (states_.size() == 1 && std::count(of_rule.begin(), of_rule.end(), missing) == 0) {
      errors_.error(chart.name.place, "the chart " + quoted(chart.name.text) + " needs a state other than '*'");
    }
    for (const UnorderedState& state : states_) check_kinds(state);
    add_nodes(0);
    for (std::uint32_t& state : of_rule) state = state == missing ? missing : states_[state].index;
    return {StateTree{std::move(nodes_), has_exact_names_}, std::move(of_rule)};
  }

 private:
  std::vector<std::uint32_t> read_rules(const ChartDraft& chart) {
    std::vector<std::uint32_t> of_rule;
    std::uint32_t state = missing;
    for (const RuleDraft& rule : chart.rules) {
      if (!rule.state.blank()) {
        state = declare_path(rule.state);
        if (state != missing) states_[state].first_draft = std::min(states_[state].first_draft, size_of(of_rule));
      } else if (of_rule.empty()) {
        errors_.error(rule.state, "the first rule needs a state: a blank cell repeats the one above");
      }
      if (state != missing) read_kinds(rule.kind, state);
      of_rule.push_back(state);
    }
    return of_rule;
  }

  std::uint32_t declare_path(const Cell& cell) {
    if (cell.text == "*") return 0;
    const std::vector<std::string_view> names = split(cell.text, '/');
    if (names.size() > limits::path_depth) {
      errors_.error(cell, "states nest too deep: the limit is " + std::to_string(limits::path_depth) + " levels");
      return missing;
    }
    if (cell.text.size() > limits::path_bytes) {
      errors_.error(cell, "this path is too long: the limit is " + with_commas(limits::path_bytes) + " bytes");
      return missing;
    }
    std::uint32_t state = 0;
    for (const std::string_view name : names) {
      if (state != missing) state = declare_child(state, name, cell);
    }
    return state;
  }

  std::uint32_t declare_child(std::uint32_t parent, std::string_view name, const Cell& cell) {
    const std::uint64_t key = child_key(parent, has_exact_names_ ? hash_exactly(name) : hash_name(name));
    if (const auto known = children_.find(key); known != children_.end()) {
      const std::string_view other = states_[known->second].name;
      if (same_name(other, name)) return known->second;
      errors_.error(cell, name, quoted(name) + " has the same hash as " + quoted(other) + "; rename one");
      return missing;
    }
    // A state with an invalid name is still declared, so that its rules are checked too.
    if (!has_exact_names_) check_state_name(name, cell, errors_);
    if (!errors_.spend(errors_.states, 1, cell)) return missing;
    const std::uint32_t child = size_of(states_);
    states_.push_back({.name = name, .parent = parent});
    states_[parent].children.push_back(child);
    children_.emplace(key, child);
    return child;
  }

  void read_kinds(const Cell& cell, std::uint32_t state) {
    if (cell.blank()) return;
    if (state == 0) return errors_.error(cell, "the global state '*' takes no kind");
    constexpr std::string_view separators = ", \t\r\n";
    const std::string_view text = cell.text;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
      const std::string_view word = text.substr(start, text.find_first_of(separators, start) - start);
      start = text.find_first_not_of(separators, start + word.size());
      if (same_name(word, "initial")) {
        states_[state].initial = &cell;
      } else if (same_name(word, "parallel")) {
        states_[state].parallel = &cell;
      } else if (same_name(word, "final")) {
        states_[state].final = &cell;
      } else {
        const auto kinds = {"initial", "parallel", "final"};
        errors_.error(cell, word,
                      "unknown kind " + quoted(word) +
                          Suggestion{word}.consider_all(kinds).text("; use initial, parallel or final"));
      }
    }
  }

  // In an id table, a state that has no rules is named only in a `to`.
  void declare_numbered_targets(const ChartDraft& chart) {
    std::unordered_set<std::string_view> numbered;
    for (const UnorderedState& state : states_) {
      if (is_digits(state.name)) numbered.insert(state.name);
    }
    for (const RuleDraft& rule : chart.rules) {
      if (rule.transition == nullptr && is_digits(rule.target.text) && numbered.insert(rule.target.text).second) {
        declare_child(0, rule.target.text, rule.target);
      }
    }
  }

  void check_kinds(const UnorderedState& state) {
    if (state.parallel != nullptr && state.children.empty()) {
      errors_.error(*state.parallel, "the parallel state " + quoted(state.name) + " needs children");
    }
    if (state.final != nullptr && !state.children.empty()) {
      errors_.error(*state.final, "the final state " + quoted(state.name) + " cannot have children");
    }
    if (state.final != nullptr && states_[state.parent].parallel != nullptr) {
      errors_.error(*state.final, "the final state " + quoted(state.name) +
                                      " cannot be a child of a parallel state; put it inside one of the regions");
    }
    const UnorderedState* initial = nullptr;
    for (const std::uint32_t index : state.children) {
      const UnorderedState& child = states_[index];
      if (child.initial == nullptr) continue;
      if (initial == nullptr) {
        initial = &child;
      } else {
        errors_.error(*child.initial,
                      quoted(child.name) + " cannot be initial: its sibling " + quoted(initial->name) + " already is");
      }
    }
  }

  // Appends the nodes of the state and of all states inside it, in chart order.
  void add_nodes(std::uint32_t draft) {
    UnorderedState& state = states_[draft];
    state.index = size_of(nodes_);
    StateNode node{.parallel = state.parallel != nullptr && !state.children.empty(), .final = state.final != nullptr};
    if (draft != 0) {
      node.parent = states_[state.parent].index;
      const StateNode& parent = nodes_[node.parent];
      node.region = parent.parallel ? state.index : parent.region;
      node.path = (node.parent == 0 ? "" : parent.path + "/") + std::string{state.name};
    }
    nodes_.push_back(std::move(node));
    for (const std::uint32_t child : state.children) {
      add_nodes(child);
      StateIndex& initial = nodes_[state.index].initial;
      if (initial == 0 || states_[child].initial != nullptr) initial = states_[child].index;
    }
    if (state.first_draft == missing && !state.children.empty())
      state.first_draft = states_[state.children[0]].first_draft;
    nodes_[state.index].first_draft = state.first_draft;
    nodes_[state.index].subtree = added_since(state.index, nodes_);
  }

  Compilation& errors_;
  bool has_exact_names_ = false;
  std::vector<UnorderedState> states_{UnorderedState{}};
  std::unordered_map<std::uint64_t, std::uint32_t> children_;
  std::vector<StateNode> nodes_;
};

}  // namespace

DeclaredStates declare_states(const ChartDraft& chart, Compilation& compilation) {
  return StateDeclarer{compilation}.run(chart);
}

}  // namespace stance::detail
