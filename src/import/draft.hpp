// A draft is a world as its author wrote it: text, and where each piece came from. Importers fill it in, and the
// compiler checks it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/cell.hpp"
#include "stance/detail/builder_core.hpp"
#include "stance/message.hpp"

namespace stance::detail {

struct TransitionDraft;
struct ScxmlDraft;

struct RuleDraft {
  Cell state{};
  Cell kind{};
  Cell on{};
  Cell guard{};
  Cell condition{};
  Cell action{};
  Cell target{};
  std::string note{};  // Only `stance check` reads it, to find the hints that the row silences.

  // Only a Builder sets these. The two functions replace the text of `guard` and `action`.
  Native native_guard{};
  Native native_action{};
  bool is_hook = false;  // The rule is a hook of a C++ state.
  Describe locals = nullptr;

  /// Only SCXML sets this. It replaces `on`, `action` and `target`, whose text is then only shown to people.
  std::shared_ptr<const TransitionDraft> transition{};
};

struct VariableDraft {
  Cell name{};
  Cell type{};
  Cell start{};
  std::string note{};  // as in RuleDraft
};

struct ConstantDraft {
  Cell name{};
  Cell value{};
};

struct Declarations {
  std::vector<ConstantDraft> constants{};
  std::vector<VariableDraft> variables{};
};

/// A variable whose value is stored in the owner.
struct BindingDraft {
  Cell name{};
  NativeType type{};
  Native load{};
  Native store{};  // empty if the variable is read-only
};

struct CallDraft {
  Cell name{};
  std::vector<NativeType> parameters{};
  Native function{};
};

/// The variables and functions of the game that a Builder has bound to a chart.
struct Bindings {
  TypeId owner_type{};  // false without an owner
  bool calls_must_be_bound = false;
  std::vector<BindingDraft> variables{};
  std::vector<CallDraft> calls{};
};

struct ChartDraft {
  Cell name{};  // Its place is the header of the rules table.
  Declarations declarations{};
  std::vector<RuleDraft> rules{};
  Bindings bindings{};
  std::shared_ptr<const ScxmlDraft> scxml{};  // null unless the chart was read from SCXML
};

struct EventDraft {
  Cell name{};
  Cell type{};
};

struct ConditionDraft {
  Cell name{};
  std::vector<Cell> slots{};  // those that are not blank, `-1` included
};

/// A cell of the agents table that replaces a variable's `start`.
struct StartDraft {
  std::shared_ptr<const Cell> variable{};  // the column's header
  Cell value{};
};

struct AgentDraft {
  Cell name{};
  Cell chart{};
  Cell count{};
  std::vector<StartDraft> starts{};  // those that are not blank
};

struct InputDraft {
  Cell at{};
  Cell agent{};
  Cell event{};
  Cell value{};
  Cell action{};
};

/// A row of a sheet after parsing. A header has the canonical column names, and a data row has the text that the
/// compiler gets.
struct ParsedRow {
  enum class Kind { header, data, comment };

  Kind kind = Kind::comment;
  Place place{};
  /// A data row has as many cells as its header. A comment starts at its first cell that is not blank.
  std::vector<std::string> cells{};
  std::vector<std::uint32_t> columns{};  // For a data row: the sheet's column of each cell that is not blank.
};

struct ParsedSheet {
  std::string name{};
  Place file{};
  std::vector<ParsedRow> rows{};
};

struct WorldDraft {
  Place origin{};                    // the file or folder, for errors about the whole
  std::vector<ChartDraft> charts{};  // in name order
  Declarations shared{};             // from sheets without rules
  std::vector<EventDraft> events{};
  std::vector<ConditionDraft> conditions{};
  std::vector<AgentDraft> agents{};
  std::vector<InputDraft> inputs{};
  std::vector<ParsedSheet> parsed_sheets{};  // in reading order; only from load_with_notes
  // A table may exist and have no rows.
  bool has_events_table = false;
  bool has_inputs_table = false;
};

inline const WorldDraft& tables_of(const Draft& draft) { return *shared_tables_of(draft); }

}  // namespace stance::detail
