// A compiled chart: immutable, and shared by all of its agents.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/name_table.hpp"
#include "base/struct_layout.hpp"
#include "compiler/world_names.hpp"
#include "ir/code.hpp"
#include "ir/shortcuts.hpp"
#include "ir/state_tree.hpp"
#include "syntax/targets.hpp"
#include "syntax/triggers.hpp"

namespace stance::detail {

/// The place of a Word, or of a Wide, in an agent's data; `missing` where the chart has no need of it.
using Slot = std::uint32_t;
using WideSlot = std::uint32_t;

constexpr Way way_to_resume(History history) { return history == History::deep ? Way::resume : Way::resume_shallow; }

/// A state, or what was last active inside it.
struct Waypoint {
  StateIndex state = 0;
  std::optional<History> history{};
  std::uint32_t fallback = missing;  // of a history: a route, for when the state has never been left
};

/// Where a statechart's transition leads; or how a state starts, by default or from an empty history.
struct Route {
  StateIndex state = 0;  // the one that it belongs to
  Range waypoints{};
  Range actions{};  // a transition's are its row's
  bool is_internal = false;
};

struct Choice {
  Way way = Way::go;
  StateIndex target = missing;
  Expression weight{};
  std::uint32_t route = missing;  // in place of a target
};

struct Row {
  Trigger trigger = Trigger::always;
  bool on_done = false;
  bool keeps_case = false;  // of its events
  StateIndex state = 0;
  Range sets{};  // in Program::sets; an empty set is `any`
  Expression duration{};
  Expression guard{.result = literal_true};
  Range actions{};
  Range choices{};
  std::uint32_t hook = missing;  // one of Code::natives: an `update` or `on_message`, which may choose for itself
  WideSlot mark = missing;
  WideSlot length = missing;  // of a `for` row, as worked out at entry
  std::uint32_t rule = 0;     // in the program's source
  Place origin{};

  bool is_guarded() const { return guard.result != literal_true; }
};

/// What a state needs at run time, beside its place in the tree.
struct StatePlan {
  std::array<Range, phase_count> rows{};
  /// An agent's *lanes* hold its innermost active states in chart order, and 0 where unused. These are the slots of
  /// the lanes that this state may fill: more than one only if it is or contains a parallel state.
  Range lanes{};
  WideSlot since = missing;  // the time it was entered
  Slot history = missing;    // its lanes when it was last left
  Slot stamp = missing;      // of a position: its order in the trail, or 0
  Range positions{};         // of a region that keeps a trail, in Program::positions
  Slot locals = missing;
  std::uint32_t layout = missing;   // of its locals, in Program::layouts
  std::uint32_t opening = missing;  // a route, if it starts in more than its initial child
  std::uint32_t done = missing;     // in a statechart: the mailing that is raised when it completes
  bool has_timers = false;
  bool inherits_always = false;  // it or an ancestor has always rows
};

struct VariableInfo {
  std::string name;
  Type type = Type::unknown;
  Expression start{};
  bool has_start = false;
  Native load{};   // of one that lives in the owner
  Native store{};  // unless that is only read
};

struct Symbol {
  enum class Kind { constant, option, variable };

  Kind kind = Kind::constant;
  Type type = Type::unknown;
  std::uint32_t index = 0;
};

struct Recipe;

struct Program {
  std::string name;
  std::shared_ptr<const ChartDraft> source;
  std::shared_ptr<const Recipe> recipe;  // if a Builder made it
  std::shared_ptr<const Vocabulary> vocabulary;
  NameTable<Symbol> symbols;
  std::vector<std::vector<std::string>> option_lists;
  std::vector<Expression> constants;
  std::vector<VariableInfo> variables;  // a variable's index is its slot
  NameTable<CallDraft> calls;
  bool calls_must_be_bound = false;
  /// C++ can ask for anything, so a chart with an owner keeps every trail, history and entry time. Its agents' words
  /// must also lie side by side, since they hold locals.
  bool has_owner = false;
  bool is_statechart = false;  // see ScxmlDraft

  StateTree tree;
  std::vector<StatePlan> states;
  std::vector<Row> rows;
  std::vector<Choice> choices;
  std::vector<Route> routes;
  std::vector<Waypoint> waypoints;
  std::vector<Range> sets;  // in `keys`
  std::vector<std::uint64_t> keys;
  std::vector<StateIndex> positions;
  std::vector<StructLayout> layouts;
  Code code;
  Shortcuts shortcuts;  // if it has an owner

  static constexpr WideSlot stream = 0;
  Slot last_stamp = missing;  // the latest stamp given out in any trail
  bool has_always = false;
  bool has_history = false;
  std::uint32_t words = 0;  // in an agent's data
  std::uint32_t wides = 0;

  std::span<const Row> rows_of(StateIndex state, Phase phase) const {
    return states[state].rows[static_cast<std::size_t>(phase)].of(rows);
  }

  const std::vector<std::string>& options(Type type) const {
    return option_lists[static_cast<std::size_t>(type) - static_cast<std::size_t>(Type::first_options)];
  }
};

}  // namespace stance::detail
