// Writes a SavedAgent into the slots of an agent, whose chart may have been edited since the agent was saved.
#pragma once

#include <optional>
#include <vector>

#include "persist/saved_agent.hpp"
#include "runtime/clock.hpp"
#include "runtime/commands.hpp"
#include "stance/save.hpp"

namespace stance::detail {

/// Where a SavedAgent comes from. Only in a reload does it hold the values of bound variables.
enum class Origin { save, reload };

/// Maps the states, timers and variables of an old chart to those of a new one.
class Migration {
 public:
  /// What becomes of a state of the old chart.
  struct StateMatch {
    StateIndex same = missing;            // the new state with the same path
    StateIndex nearest = 0;               // that state or, if there is none, the nearest ancestor that still exists
    std::vector<std::uint32_t> timers{};  // for each timer of the new state: its old index, or `missing`
    std::optional<StructConverter> locals{};
  };

  /// Where a variable of the new chart gets its value from.
  struct VariableMatch {
    Slot source = missing;        // the old variable with the same name and type
    std::vector<Word> options{};  // the new number of each old option, or `missing`
  };

  struct Outcome {
    bool needs_repair = false;  // The caller must run Interpreter::repair on the agent.
    bool must_move = false;     // The repair will enter other states.
  };

  Migration(ChartSchema old_chart, const Program& new_chart, Origin origin);

  /// Whether the charts have no state and no variable in common, and so are not two versions of one chart.
  bool is_unrelated() const;
  /// The active states of an agent of the old chart that it cannot keep, in chart order. They are none if the agent has
  /// not started, or was stopped.
  std::vector<StateIndex> lost_states(const Agent& agent, const Program& new_chart) const;

  /// Fills an agent whose slots are all 0, without running hooks. It must have the saved clock, and room for any kept
  /// messages. Appends the variables that got no value to `unset`.
  Outcome apply(const SavedAgent& saved, const Agent& agent, std::vector<Slot>& unset) const;

  ChartSchema from;
  ChartSchema to;
  std::vector<StateMatch> states;

 private:
  void copy_variables(const SavedAgent& saved, const Agent& agent, std::vector<Slot>& unset) const;
  /// Returns false if one of the state's timers has yet to start.
  bool copy_times(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent) const;
  void copy_locals(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent) const;
  void copy_trail(const SavedAgent& saved, const Agent& agent) const;
  void copy_history(const SavedAgent& saved, const Agent& agent) const;

  Origin origin_;
  std::vector<VariableMatch> variables_;
};

/// Adds lines about changed states, variables and locals, and about the `moved` agents that entered other states.
void note_changes(const Migration& migration, std::size_t moved, Changes& changes);
/// Adds lines about changed constants, kinds and rules. A save holds none of these, so this is for reloads only.
void note_edits(const Program& from, const Program& to, const Migration& migration, const Clock& clock, Host& host,
                Changes& changes);

}  // namespace stance::detail
