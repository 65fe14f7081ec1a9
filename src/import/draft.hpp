// A draft is a world as its author wrote it: text, and where each piece came from. Importers fill it in, and the
// compiler checks it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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
  bool is_hook = false;     // The rule is a hook of a C++ state.
  std::uint32_t layer = 0;  // Only the compiler sets this. See ChartDraft::layers.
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
  Native store{};              // empty if the variable is read-only
  std::ptrdiff_t offset = -1;  // in the owner, if it is a plain member that holds a word or a bool
};

/// A call to the game, or a function of the game's that stands for a formula.
struct CallDraft {
  Cell name{};
  std::vector<NativeType> parameters{};
  Native function{};
  NativeType result{};  // of a function
  /// The C API sets only this and the name, because its functions take their types from the sheets. It makes the
  /// function for one place that calls it.
  std::function<Native(std::size_t arguments, Type result)> for_types{};
};

/// The variables and functions of the game that a Builder has bound to a chart.
struct Bindings {
  TypeId owner_type{};  // false without an owner
  bool calls_must_be_bound = false;
  std::vector<BindingDraft> variables{};
  std::vector<CallDraft> calls{};
  std::vector<CallDraft> functions{};
};

/// The `with` of a `use` row.
struct UseSettings {
  Cell kind{};              // the whole cell
  std::uint32_t layer = 0;  // in which the row stands
};

/// One sheet that a chart is made of: its own, or one that a `use` has brought in.
struct Layer {
  std::string sheet{};
  std::shared_ptr<const UseSite> use{};  // null for the chart's own sheet
  std::uint32_t depth = 0;               // how many uses lead to it
  std::uint32_t part = 0;                // whose names it has, which is an index of StateTree::parts
  std::uint32_t enter_order = 0;  // Rows for `enter` run in this order, and all others in the order of the layers.
  Declarations declarations{};    // For the chart's own sheet, these are in the ChartDraft.
  std::vector<UseSettings> settings{};
};

struct ChartDraft {
  Cell name{};  // Its place is the header of the rules table.
  Declarations declarations{};
  std::vector<RuleDraft> rules{};
  Bindings bindings{};
  std::shared_ptr<const ScxmlDraft> scxml{};  // null unless the chart was read from SCXML
  /// The compiler copies a chart that has a `use` or a list of states. In the copy, each row stands once for each of
  /// its states, and the rows of used charts follow their `use` row. Only such a copy has layers.
  std::vector<Layer> layers{};
  std::vector<std::uint32_t> written_rows{};  // for each rule of such a copy, its index in its own sheet

  /// The `use` that has brought in the rows of a layer. Null for the chart's own rows.
  const UseSite* use_of(std::uint32_t layer) const { return layer == 0 ? nullptr : layers[layer].use.get(); }
  std::uint32_t written_row(std::uint32_t rule) const { return written_rows.empty() ? rule : written_rows[rule]; }
  std::uint32_t part_of(std::uint32_t layer) const { return layer == 0 ? 0 : layers[layer].part; }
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

/// A cell of a test's `expect` or `draws` column, with the time and the agent of its row.
struct TestCell {
  Cell at{};
  Cell agent{};
  Cell cell{};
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
  std::vector<InputDraft> inputs{};  // without the rows that have only an `expect` or `draws`
  std::vector<TestCell> expectations{};
  std::vector<TestCell> draws{};
  std::vector<ParsedSheet> parsed_sheets{};  // in reading order; only from load_with_notes
  // A table may exist and have no rows.
  bool has_events_table = false;
  bool has_inputs_table = false;
  bool has_expect_column = false;
  // What the test that has given this world its inputs asks for.
  std::optional<std::uint64_t> test_seed{};
  std::optional<double> test_rate{};
  std::vector<ConstantDraft> overrides{};  // the values that a test or `--set` has given to constants
};

inline const WorldDraft& tables_of(const Draft& draft) { return *shared_tables_of(draft); }

}  // namespace stance::detail
