// A compiled chart. It is immutable, and all agents of the chart share it.
#pragma once

#include <atomic>
#include <memory>

#include "base/struct_layout.hpp"
#include "import/draft.hpp"
#include "ir/schema.hpp"
#include "ir/state_tree.hpp"
#include "ir/transition.hpp"

namespace stance::detail {

/// The occasions on which a state's rules are tried.
enum class Phase : std::uint8_t { enter, exit, tick, event, always };
inline constexpr std::array all_phases{Phase::enter, Phase::exit, Phase::tick, Phase::event, Phase::always};

/// What became of a rule that was tried. Traces hold these characters.
enum class RuleOutcome : char {
  not_due = 0,    // It is not reported.
  waiting = 'w',  // Its timer has not been reached.
  failed = 'n',   // Its `if` is false.
  ran = 'f',      // It has no transition, so its actions ran at once.
  hook = 'h',     // It is a C++ hook, which may yet choose a transition.
  nowhere = 'o',  // None of its transitions can be taken.
  chosen = 'c',
  skipped = 's',  // It was due, but was not tried, because another rule had been chosen.
  lost = 'l',     // It was chosen, but a transition of another region won over it.
  kept = 'k',     // It has deferred the message.
};

/// One thing that must be true for a rule to fire. A trigger and an `if` both become conditions.
struct Condition {
  Expression test{};
  RuleOutcome outcome_if_false = RuleOutcome::not_due;
  Range if_true{};   // instructions that run when the test is true
  Range if_false{};  // instructions that run when it is false
};

/// A row of the rules table, or a hook. When its phase comes and all its conditions hold, it chooses one of its
/// transitions. If it has none, it runs its actions.
struct Rule {
  StateIndex state = 0;
  Phase phase = Phase::always;
  bool defers = false;  // It never fires. The agent looks for such rules before it handles a message.
  Range conditions{};   // in Program::conditions, in the order in which they are tested
  Range actions{};
  Range transitions{};           // in Program::transitions
  Range when_chosen{};           // instructions that run when a transition has been chosen
  std::uint32_t hook = missing;  // in Code::natives: an `update` or `on_message`, which chooses for itself
  /// If it has one, its result is the number of the transition to take, counted from 1, or 0 for none. Otherwise the
  /// transitions are picked by chance. It also works out their weights.
  std::optional<Expression> selector{};
  std::optional<Expression> keep_time{};  // in seconds, unless it defers for ever
  // The rest is for analyses and messages.
  Expression guard{.result = literal_true};
  Range guard_formulas{};  // in Code::formula_reads
  std::uint32_t timer = missing;
  std::uint32_t filter = missing;
  std::uint32_t draft = 0;  // its index among the rules of Program::source

  bool is_guarded() const { return guard.result != literal_true; }
};

/// A timer has a *mark*: the number of ticks, counted from its state's entry, at which it is reached.
struct Timer {
  StateIndex state = 0;
  /// Saves hold this number, and a reload matches a timer only with one of the same kind. A timer whose kind is an odd
  /// number also keeps its first length, which `restart_timer` needs.
  std::uint32_t kind = 0;
  Expression duration{};
  Range start{};  // the instructions that start it
  Slot mark = missing;
  Slot length = missing;

  static constexpr std::uint32_t slots_for(std::uint32_t kind) { return 1 + kind % 2; }
};

/// The messages that a rule waits for.
struct EventFilter {
  Range sets{};                          // in Program::event_sets. A message must carry all events of one set.
  StateIndex done_state = missing;       // It also passes the `done` of this state.
  std::vector<std::string> spellings{};  // if letter case matters: the one event of each set

  /// Keys ignore letter case, so where it matters the text is compared too.
  bool has_spelling(std::span<const Event> events) const;
};

/// What the back ends need to know of a state, besides its place in the tree.
struct StateInfo {
  std::array<Range, all_phases.size()> rules{};
  Range entry_code{};
  Range exit_code{};
  Range history_code{};                   // It saves the state's history, before any state is left.
  std::uint32_t default_entry = missing;  // a transition, if the state starts in more than its initial child
  std::uint32_t done_mail = missing;      // a mail template, if its `done` is an event with a name
  std::uint32_t locals_layout = missing;  // in Program::layouts
  bool inherits_always = false;           // It or an ancestor has rules of the phase `always`.
  bool keeps_trail = false;               // It is a region that has a trail.
  bool is_trail_position = false;         // It is a position of such a region.

  // These repeat where the state's slots are, so that nothing has to search the schema.
  /// An agent's *lanes* hold its active innermost states in chart order, and 0 where unused. These are the lanes that
  /// this state may fill. There is more than one only if it is or contains a parallel state.
  Range lanes{};
  Slot entry_time = missing;
  Slot history = missing;
  std::uint32_t trail_stamp = missing;  // the number of its stamp, from 1
  Slot locals = missing;
  Range times{};  // in Schema::slots: its entry time, and then its timers
  Range trail{};  // in Program::stamped_positions, for a region that keeps a trail
};

/// What a name in an expression stands for.
struct Symbol {
  enum class Kind { constant, option, variable, shared, formula };

  Kind kind = Kind::constant;
  Type type = Type::unknown;
  std::uint32_t index = 0;
};

/// A formula is compiled again wherever it is read.
struct Formula {
  struct Parameter {
    std::string name;
    Type type = Type::unknown;
  };

  std::optional<VariableDraft> draft{};  // unless only the game declares the formula
  std::string name{};
  std::uint32_t layer = 0;  // in which it is declared
  bool is_valid = true;     // false after an error in its name or its parameters
  std::vector<Parameter> parameters{};
  const CallDraft* function = nullptr;  // in Program::source, if the game has replaced it
};

enum class NameKind { agent, group };

struct Program;

/// The names that all charts of a world share.
struct WorldNames {
  NameTable<NameKind> agents;  // and groups
  NameTable<Type> events;
  bool events_are_listed = false;                  // The world has an events table, so any other event is an error.
  NameTable<std::vector<std::string>> conditions;  // the conditions table: each name stands for a set of events
  std::vector<FieldList> field_lists;
  NameTable<std::string> counted_rows;  // the rows of the agents table that have a count, each with its chart
  /// A program with no states. It has the constants of the sheets without rules, and the shared variables as its own.
  /// It is null if the world needs neither outside a chart.
  std::shared_ptr<const Program> globals;

  /// The type of the event or, if it is not listed, of its nearest listed parent. Null if there is none.
  const Type* type_of(const Event& event) const;
  const FieldList& fields_of(Type type) const {
    return field_lists[static_cast<std::uint32_t>(type) - first_field_list];
  }
};

inline std::string function_key(std::string_view name) { return std::string{name} + "()"; }

struct BuilderSpec;
struct CompiledCrowd;
class DispatchTable;
class MachinePool;

struct Program {
  std::string name;
  std::string sheet_name;  // It differs from `name` only after Builder::named.
  std::shared_ptr<const ChartDraft> source;
  std::shared_ptr<const WorldDraft> sheets;         // the draft that it was compiled from, if any
  std::shared_ptr<const BuilderSpec> builder_spec;  // if a Builder made it
  /// The Builder's warnings of misspelt names. A world or the first machine that runs the chart reports them again,
  /// since a game may never read the diagnostics of `build`.
  std::vector<Diagnostic> game_warnings;
  mutable std::atomic<bool> has_warned_a_machine = false;
  /// C++ hooks can ask for anything, so a chart with an owner keeps every trail, history and entry time. Each of its
  /// agents also has its words side by side, since they hold the structs of `Locals`.
  bool has_owner = false;
  /// Its names may hold any character, and their letter case matters.
  bool has_exact_names = false;
  /// A hook or a function of the game's may run while one of its agents does.
  bool runs_game_code = false;
  /// It runs the game's code, or what its agents do on a tick may change what later ones see. So they tick one at a
  /// time.
  bool ticks_in_order = false;
  /// An agent may freeze, or set its time scale, while it ticks.
  bool changes_clock_in_tick = false;

  std::shared_ptr<const WorldNames> world_names;
  NameTable<Symbol> symbols;  // A formula that has parameters is listed under `function_key` of its name.
  std::vector<NameTable<Symbol>> part_symbols;  // by part: its own constants and formulas. Part 0 has none here.
  std::vector<Formula> formulas;
  NameTable<CallDraft> calls;
  std::vector<std::vector<std::string>> option_lists;
  std::vector<std::uint64_t> option_keys;  // the hash of each list
  std::vector<Expression> constants;

  Schema schema;
  Slot trail_stamps = missing;  // if its trails are kept as stamps
  std::vector<StateIndex> stamped_positions;
  std::uint32_t locals_alignment = 1;  // in words
  Slot trail_list = missing;           // if they are kept as a list
  std::vector<StructLayout> layouts;

  StateTree tree;
  std::vector<StateInfo> states;
  std::vector<Rule> rules;  // by state, and then by phase
  bool has_always = false;
  bool has_history = false;
  bool has_exit_rules = false;
  bool has_defer_rules = false;
  std::vector<Condition> conditions;
  std::vector<Timer> timers;
  std::vector<EventFilter> filters;
  std::vector<Range> event_sets;  // in `event_keys`. An empty set stands for any event.
  std::vector<std::uint64_t> event_keys;
  // For a chart with parallel states: the innermost state that holds all rules that may wait for an event.
  KeyTable event_scopes;
  StateIndex any_event_scope = missing;
  std::vector<Transition> transitions;
  std::vector<Target> targets;
  std::vector<Range> steps;  // of the fixed moves
  Code code;
  std::shared_ptr<const DispatchTable> dispatch;  // if it has an owner
  /// Generated C++, if the chart has no owner and the program has such code for it. See CrowdRoutines.
  struct {
    const CompiledCrowd* kernels = nullptr;
    std::vector<Range> uniforms;
    Slot lane = 0;
  } compiled;
  /// What its machines share. It is made when it is first needed, and the flag is a lock for it.
  mutable std::shared_ptr<MachinePool> machine_pool;
  mutable std::atomic<bool> is_pool_locked = false;

  std::span<const SlotInfo> variables() const { return schema.variables(); }
  /// The Symbol of a shared variable has its index here.
  std::span<const SlotInfo> shared_variables() const {
    return world_names->globals == nullptr ? std::span<const SlotInfo>{} : world_names->globals->variables();
  }
  const RuleDraft& draft_of(const Rule& rule) const { return source->rules[rule.draft]; }
  std::size_t index_of(const Rule& rule) const { return static_cast<std::size_t>(&rule - rules.data()); }
  std::span<const Rule> rules_of(StateIndex state, Phase phase) const {
    return states[state].rules[static_cast<std::size_t>(phase)].of(rules);
  }

  /// Visits a state's timers, each with its rule.
  template <class Visit>
  void for_each_timer(StateIndex state, Visit visit) const {
    if (states[state].times.count < 2) return;
    for (const Rule& rule : rules_of(state, Phase::tick)) {
      if (rule.timer != missing) visit(timers[rule.timer], rule);
    }
  }

  /// What a state's first lane holds after the state has been left.
  StateIndex lane_after_exit(StateIndex state) const {
    const StateIndex parent = tree[state].parent;
    return state != 0 && states[parent].lanes.first == states[state].lanes.first ? parent : 0;
  }

  const std::vector<std::string>& options(Type type) const {
    return option_lists[static_cast<std::size_t>(type) - static_cast<std::size_t>(Type::first_options)];
  }

  /// The same for a type that `user` has made, which may be a list of another chart.
  const std::vector<std::string>& options(Type type, const Code& user) const {
    const auto number = static_cast<std::uint32_t>(type);
    return number >= first_foreign_options ? user.foreign_options[number - first_foreign_options] : options(type);
  }

  /// A number that is equal for equal types, also in different charts. It takes no time for a long list of options.
  std::uint64_t type_key(Type type) const {
    const auto number = static_cast<std::uint32_t>(type);
    return type < Type::first_options ? number : option_keys[number - static_cast<std::uint32_t>(Type::first_options)];
  }

  /// What a name means in a row of this part. Null if it is not declared.
  const Symbol* find_symbol(const Name& text, std::uint32_t part) const {
    for (; part != 0; part = tree.parts()[part].outer) {
      if (const Symbol* symbol = part_symbols[part].find_named(text)) return symbol;
    }
    return symbols.find_named(text);
  }

  /// Null unless the chart has this variable, with this type.
  const SlotInfo* find_variable(const Property& property) const {
    const Symbol* symbol = has_exact_names ? symbols.find(property.name) : symbols.find(property.name_key);
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) return nullptr;
    return schema.slots[symbol->index].key == property.key ? &schema.slots[symbol->index] : nullptr;
  }

  /// Null if the name is no variable's.
  const SlotInfo* find_variable(const Name& variable) const {
    const Symbol* symbol = symbols.find_named(variable);
    return symbol != nullptr && symbol->kind == Symbol::Kind::variable ? &schema.slots[symbol->index] : nullptr;
  }

  /// The states that a transition names. It is empty if the transition stays, or takes its target from the trail.
  std::vector<Target> targets_of(const Transition& transition) const;
  /// Whether a message with these events passes the filter. `keys` are as in OwnedEvents.
  bool passes(const EventFilter& filter, std::span<const Event> events, std::span<const std::uint64_t> keys) const {
    for (const Range set : filter.sets.of(event_sets)) {
      std::uint32_t found = 0;
      for (const std::uint64_t key : set.of(event_keys)) {
        bool is_carried = false;
        for (const std::uint64_t other : keys) is_carried |= other == key;
        found += is_carried ? 1 : 0;
      }
      if (found == set.count) return filter.spellings.empty() || filter.has_spelling(events);
    }
    return false;
  }
  /// The innermost state that holds all rules that may wait for a message, or `missing` if there is no such rule. It is
  /// only for a chart with parallel states. `done` is the state that the message is raised for, or `missing`.
  StateIndex scope_of(std::span<const std::uint64_t> keys, StateIndex done) const;

  /// The one transition of a rule, if it has only one and its weight is a literal above 0. Otherwise null.
  const Transition* only_transition(const Rule& rule) const;
  /// A type for a message, such as "an int".
  std::string describe(Type type, const Code& user) const;
  std::string describe(Type type) const { return describe(type, code); }
};

}  // namespace stance::detail
