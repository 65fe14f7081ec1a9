// Turns the draft of a chart into a program.
#pragma once

#include <array>
#include <memory>

#include "base/text.hpp"
#include "compiler/expressions.hpp"
#include "compiler/library.hpp"

namespace stance::detail {

/// If `errors` gains any, the program must not run, but names can still be looked up in it.
std::shared_ptr<Program> compile_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                                       const Library& library, std::shared_ptr<const WorldNames> world_names,
                                       Compilation& errors);

/// Compiles the tables whose names a whole world shares: its agents, groups, events and conditions.
/// Without an agents table, each of its charts is an agent unless it is `used`.
WorldNames read_world_names(const WorldDraft& world, const NameTable<bool>& used, Diagnostics& errors);

// These are in globals.cpp.

/// Whether its type starts with the word `shared`.
bool is_shared(const VariableDraft& variable);

inline bool is_formula(const VariableDraft& variable) { return same_name(variable.type.text, "formula"); }
/// The part of its `type` cell that follows any `shared`.
std::string_view type_text(const VariableDraft& variable);

/// Makes a program that has no states, and only these constants and shared variables.
std::shared_ptr<const Program> compile_declarations(Declarations declarations, const WorldNames& names,
                                                    Compilation& errors);
/// Makes WorldNames::globals, unless nothing needs it. `added` are a Builder's declarations.
std::shared_ptr<const Program> compile_globals(const WorldDraft& world, const Declarations& added,
                                               const WorldNames& names, Compilation& errors);

/// Whether the agents table's `group` column lists groups. It does not if a chart has a variable of that name.
bool has_group_column(const WorldDraft& world);

/// Whether the cell is in the column `group`.
bool is_group_cell(const StartDraft& start);

/// The names in a row's `group` cell.
std::vector<std::string_view> listed_groups(const AgentDraft& agent);

/// Adds the groups that the `group` column lists.
void read_group_column(const WorldDraft& world, WorldNames& names, Diagnostics& errors);

// These are the stages of compile_chart, in order.

struct DeclaredStates {
  StateTree tree;
  std::vector<StateIndex> of_rule{};  // `missing` where the rule's state has an error
  /// If the chart has a `use` or a list of states, this is its copy that `of_rule` is about. See ChartDraft::layers.
  std::shared_ptr<const ChartDraft> expanded{};
  bool has_unread_use = false;  // Some states and names are missing for that reason.
};

struct DeclaredChart {
  std::shared_ptr<Program> program;
  std::vector<StateIndex> state_of_rule;
  bool is_complete = true;  // It is false if a `use` has failed. The program then has no data.
};

/// Runs the first two stages, after which the chart's names can be looked up.
DeclaredChart declare_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                            const Library& library, std::shared_ptr<const WorldNames> world_names, Compilation& errors);

/// Builds the state tree from the `state` and `kind` columns. With no library, it leaves out what is used.
/// A sheet that is only used may have no state but `*`.
DeclaredStates declare_states(const ChartDraft& chart, const Library* library, Compilation& compilation,
                              bool is_only_used = false);
/// Compiles the constants and the variables, and ties them to what the game has bound.
void declare_data(const Declarations& shared, Program& program, Compilation& errors);

/// Does the same for WorldNames::globals, whose source has only its declarations.
void declare_globals(Program& program, Compilation& errors);
/// Finds the errors in the chart's own formulas, whether or not a row reads them. The formulas of `shared` are checked
/// where they are read, since they may need names that only some charts have.
void check_formulas(const Declarations& shared, const Program& program, Compilation& errors);

/// Fills in a rule that has only its state so far, and adds its conditions and transitions to the program.
void compile_rule(const RuleDraft& draft, Rule& rule, Program& program, Compilation& errors);
/// The last step of that, for the `to` cell.
void lower_destination(const RuleDraft& draft, const Scope& scope, Rule& rule, Program& program, Compilation& errors);

/// Adds the slots that the chart needs to its schema, and gives each its position.
void lay_out(Program& program);
/// Writes the code that enters and leaves each state, and plans the moves that are the same for every agent.
void plan_transitions(Program& program);

// Several stages use these. They are in actions.cpp, event_filters.cpp and world_names.cpp.

/// Compiles a `do` cell.
Range compile_actions(const Unit& unit, const Cell& cell, const Scope& scope);
/// Makes the rule wait for any one of the patterns, which stand in `cell`. Returns the type of `value`, if the patterns
/// agree on one.
std::optional<Type> compile_event_filter(std::span<const syntax::EventPattern> patterns, const Cell& cell, Rule& rule,
                                         Program& program, Compilation& errors);
/// Adds a filter to the program, and makes it the next condition of the rule.
void add_event_filter(EventFilter filter, Rule& rule, Program& program);

/// The types that a sheet can name, in the order of Type from Type::integer on.
inline constexpr std::array<std::string_view, 4> basic_type_names{"int", "float", "bool", "agent"};
std::optional<Type> basic_type(std::string_view name);

/// The end of a message about a name that is declared twice. It is empty unless the spellings differ.
inline std::string case_note(std::string_view name, std::string_view first_spelling) {
  return name == first_spelling ? "" : "; letter case is ignored, so it is the same name as " + quoted(first_spelling);
}

/// A set of events, and the type of its `value`. The type is unknown after an error.
struct TypedEvents {
  std::vector<Event> events;
  Type type = Type::unknown;
};

/// Checks the names of a set of events, which are parts of the builder's cell, and lists them in its code.
TypedEvents check_events(const std::vector<std::string_view>& names, const CodeBuilder& builder);

}  // namespace stance::detail
