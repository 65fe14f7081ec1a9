// Warns of cells in the `state` column that were probably meant as "any state", "either state" or a comment.
#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "compiler/library.hpp"
#include "import/tables/final_passes.hpp"
#include "import/tables/written_names.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

bool means_any_state(std::string name) {
  constexpr std::string_view words =
      " any anystate anywhere all allstates every everystate global globalstate 任意 任意状态 任何状态 所有状态 全局 ";
  std::erase_if(name, [](char letter) { return std::string_view{" _-*<>[]"}.find(letter) != std::string_view::npos; });
  return !name.empty() && words.find(' ' + name + ' ') != std::string_view::npos;
}

// Adds the last name of each of the rule's targets, and its last two, in lower case.
void add_target_names(const RuleDraft& rule, std::unordered_set<std::string>& targets) {
  if (rule.target.blank()) return;
  for (const std::string_view path : target_paths_in(rule.target.text)) {
    const std::vector<std::string_view> names = split(path, '/');
    targets.insert(fold(names.back()));
    if (names.size() > 1) targets.insert(fold(names[names.size() - 2]) + '/' + fold(names.back()));
  }
}

// What the charts of one world share while they are examined.
struct SharedSheets {
  Library library;
  std::unordered_set<std::string> targets_of_users{};  // from add_target_names, for all the charts that use another
  // Uses and lists multiply rows. When this much of them has been read again, the rest get no warnings.
  std::size_t bytes_left = std::size_t{16} << 20;

  syntax::Kinds kinds_of(const RuleDraft& rule) const {
    if (rule.kind.blank()) return {};
    return syntax::parse_kinds(rule.kind.text, [&](std::string_view name) { return library.contains(name); });
  }
};

// The states of a chart as its cells name them, with those of the charts that it uses. This runs before the compiler,
// so the chart may have errors.
class WrittenStates {
 public:
  WrittenStates(const ChartDraft& chart, bool is_used, SharedSheets& sheets) : sheets_(sheets), is_used_(is_used) {
    read_sheet(chart, 0, 0);
  }

  void warn(Diagnostics& diagnostics) const {
    if (lacks_states_) return;
    for (const State& state : states_) {
      if (state.cell == nullptr) continue;
      if (has_only_alternatives(state)) {
        for (const auto& [name, child] : state.children) warn_of_slash(state, states_[child], diagnostics);
      }
      const State& parent = states_[state.parent];
      if (has_lost_its_parent(state)) warn_of_lost_parent(state, diagnostics);
      if (state.has_kind || parent.has_kind || !state.children.empty()) continue;
      if (const std::string advice = advice_on_name(state); !advice.empty() && !is_target(fold(state.name)))
        diagnostics.warning(*state.cell, quoted(state.name) + " is read as the name of one state; " + advice);
    }
  }

 private:
  static constexpr std::string_view either_advice =
      "for a rule that applies in either state, put a comma between them, or write a row for each";

  struct State {
    std::string_view name{};
    const Cell* cell = nullptr;  // where it is first named; null if a used chart names it
    std::size_t parent = 0;
    std::map<std::string, std::size_t> children{};  // by name, in lower case
    bool has_kind = false;
    bool has_rule = false;  // of its own, or of a state inside it
    // If the state is only named in lists, after a path such as `Attack/Jab`, this is `Attack`. Otherwise it is 0.
    std::size_t parent_in_list = 0;
  };

  // Returns nothing for an ordinary name.
  std::string advice_on_name(const State& state) const {
    if (state.parent == 0 && state.name.starts_with('#')) return "to make the row a comment, put '#' in its first cell";
    if (!state.has_rule && ends_with_use(state.name))
      return "to use a chart, write 'use' and its name in a column 'kind', with '*' or a state in this one";
    if (means_any_state(fold(state.name))) {
      return std::string{"for a rule that applies in every state"} +
             (state.parent == 0 ? ", write '*'" : " of its parent, name only the parent");
    }
    return std::string{lists_siblings(state) ? either_advice : ""};
  }

  void read_sheet(const ChartDraft& sheet, std::size_t top, std::size_t depth) {
    read_sheets_.insert(&sheet);
    std::vector<std::size_t> listed{top};
    for (const RuleDraft& rule : sheet.rules) {
      if (depth > 0 && !spend(rule.state.text.size() + rule.kind.text.size() + rule.target.text.size())) return;
      if (!rule.state.blank()) listed = add_paths(rule.state.text, top, depth == 0 ? &rule.state : nullptr);
      const std::string_view used = sheets_.kinds_of(rule).chart;
      for (const std::size_t state : listed) {
        if (listed.size() > 1 && !spend(0)) return;
        // Inheriting does not say what a state is, as a kind does.
        if (state != top && !rule.kind.blank()) states_[state].has_kind = true;
        if (!rule.on.blank() || !rule.action.blank() || !rule.target.blank()) note_rule(state);
        if (!used.empty()) read_used_sheet(used, state, depth + 1);
      }
    }
  }

  void read_used_sheet(std::string_view name, std::size_t top, std::size_t depth) {
    const ChartDraft* const* sheet = sheets_.library.find(name);
    lacks_states_ = lacks_states_ || sheet == nullptr || depth > limits::use_depth;
    if (sheet != nullptr && !lacks_states_) read_sheet(**sheet, top, depth);
  }

  // Counts a row that is read again. Returns false if there have been too many.
  bool spend(std::size_t text_bytes) {
    sheets_.bytes_left -= std::min(sheets_.bytes_left, text_bytes + sizeof(State));
    lacks_states_ = lacks_states_ || sheets_.bytes_left == 0;
    return !lacks_states_;
  }

  // `cell` is null in a used chart.
  std::vector<std::size_t> add_paths(std::string_view list, std::size_t top, const Cell* cell) {
    std::vector<std::size_t> listed;
    std::size_t earlier_parent = 0;
    for (const std::string_view path : split(list, ',')) {
      const std::size_t known_states = states_.size();
      const std::size_t index = listed.emplace_back(add_path(path, top, cell));
      State& state = states_[index];
      if (state.parent != 0) earlier_parent = state.parent;
      if (index >= known_states || earlier_parent == 0) state.parent_in_list = earlier_parent;
    }
    return listed;
  }

  std::size_t add_path(std::string_view path, std::size_t top, const Cell* cell) {
    const std::vector<std::string_view> names = split(path, '/');
    if (path == "*" || names.size() > limits::path_depth || states_.size() > limits::states) return top;
    std::size_t state = top;
    for (const std::string_view name : names) {
      const auto [entry, is_new] = states_[state].children.try_emplace(fold(name), states_.size());
      const std::size_t child = entry->second;
      if (is_new) {
        first_named_.try_emplace(fold(name), child);
        states_.push_back({.name = name, .cell = cell, .parent = state});
      }
      if (cell == nullptr) states_[child].cell = nullptr;
      state = child;
    }
    return state;
  }

  void note_rule(std::size_t state) {
    for (; state != 0 && !states_[state].has_rule; state = states_[state].parent) states_[state].has_rule = true;
  }

  bool is_target(const std::string& name) const {
    for (const ChartDraft* sheet : std::exchange(read_sheets_, {})) {
      for (const RuleDraft& rule : sheet->rules) add_target_names(rule, targets_);
    }
    return targets_.contains(name) || (is_used_ && sheets_.targets_of_users.contains(name));
  }

  bool ends_with_use(std::string_view name) const {
    const auto is_chart = [&](std::string_view chart) { return sheets_.library.contains(chart); };
    return is_chart(syntax::parse_kinds(name, is_chart).chart);
  }

  // Whether the state is the `Slam` of `Attack/Jab, Slam`, where `Attack/Slam` exists too.
  bool has_lost_its_parent(const State& state) const {
    return state.parent == 0 && state.parent_in_list != 0 && state.children.empty() &&
           states_[state.parent_in_list].children.contains(fold(state.name));
  }

  void warn_of_lost_parent(const State& state, Diagnostics& diagnostics) const {
    std::string path{state.name};
    for (std::size_t outer = state.parent_in_list; outer != 0; outer = states_[outer].parent)
      path.insert(0, std::string{states_[outer].name} + '/');
    diagnostics.warning(*state.cell, "each state of a list needs its whole path, so this is a second state " +
                                         quoted(state.name) + "; did you mean " + quoted(path) + "?");
  }

  // Whether each child repeats the name of a state that stands beside this one, or beside the first of this name.
  bool has_only_alternatives(const State& state) const {
    if (state.children.empty()) return false;
    const std::string own = fold(state.name);
    const State& parent = states_[state.parent];
    const State& other_parent = states_[states_[first_named_.at(own)].parent];
    return !state.has_kind && std::all_of(state.children.begin(), state.children.end(), [&](const auto& child) {
      const std::string& name = child.first;
      const State& inner = states_[child.second];
      return name != own && inner.cell != nullptr && inner.has_rule && !inner.has_kind &&
             (parent.children.contains(name) || other_parent.children.contains(name)) && !is_target(own + '/' + name);
    });
  }

  static void warn_of_slash(const State& parent, const State& child, Diagnostics& diagnostics) {
    diagnostics.warning(*child.cell, "'/' means 'inside', so this is a second state " + quoted(child.name) +
                                         " inside " + quoted(parent.name) + "; " + std::string{either_advice} +
                                         "; if you do mean a state inside, rename it or give it a kind");
  }

  // Whether the name is such as `Idle or Run` or `Idle|Run`, where both states exist, or is the end of `Idle, Sit, or
  // Run`.
  bool lists_siblings(const State& state) const {
    if (word_length(state.name) == state.name.size() && state.name.find("或") == std::string_view::npos) return false;
    std::string list = fold(state.name);
    if (starts_with_keyword(list, "or") || starts_with_keyword(list, "and")) {
      const std::string last{trim(std::string_view{list}.substr(word_length(list)))};
      if (first_named_.contains(last) && state.cell->text.find(',') != std::string::npos) return true;
    }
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

  SharedSheets& sheets_;
  bool is_used_;
  bool lacks_states_ = false;  // a `use` was not read to its end
  std::vector<State> states_{State{}};
  std::unordered_map<std::string, std::size_t> first_named_;
  // Few charts need their targets, so these are read when they are first asked for.
  mutable std::unordered_set<const ChartDraft*> read_sheets_;
  mutable std::unordered_set<std::string> targets_;
};

}  // namespace

void warn_of_misread_states(const WorldDraft& world, Diagnostics& diagnostics) {
  SharedSheets sheets{library_of(world)};
  const auto uses_chart = [&](const RuleDraft& rule) { return !sheets.kinds_of(rule).chart.empty(); };
  for (const ChartDraft& chart : world.charts) {
    if (std::none_of(chart.rules.begin(), chart.rules.end(), uses_chart)) continue;
    for (const RuleDraft& rule : chart.rules) add_target_names(rule, sheets.targets_of_users);
  }
  const NameTable<bool> used = used_sheets(world);
  for (const ChartDraft& chart : world.charts) {
    if (chart.scxml == nullptr) WrittenStates{chart, used.contains(chart.name.text), sheets}.warn(diagnostics);
  }
}

}  // namespace stance::detail
