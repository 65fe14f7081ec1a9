// Lowers a row of the rules table. This is where each trigger gets its meaning.
#include <algorithm>

#include "compiler/adapted_natives.hpp"
#include "compiler/compile.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

// The values of Timer::kind. Saves hold them, so they must not change.
constexpr std::uint32_t after_timer = 0;
constexpr std::uint32_t sustained_timer = 1;
constexpr std::uint32_t every_timer = 2;

// Whether `left` opens a parenthesis or a quote that only `right` closes.
bool are_halves_of_one_cell(std::string_view left, std::string_view right) {
  const auto count_in_right = [&](char letter) { return std::count(right.begin(), right.end(), letter); };
  const bool closes_parenthesis = count_in_right(')') > count_in_right('(');
  const bool closes_quote = count_in_right('"') % 2 == 1;
  if (!closes_parenthesis && !closes_quote) return false;
  int depth = 0;
  for (Lexer lexer{left, false}; lexer.peek().kind != Token::Kind::end;) {
    const Token token = lexer.take();
    if (token.kind == Token::Kind::unclosed_text) return closes_quote && token.text.starts_with('"');
    depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
  }
  return closes_parenthesis && depth > 0;
}

class RuleCompiler {
 public:
  RuleCompiler(const RuleDraft& draft, Rule& rule, Program& program, Compilation& errors)
      : draft_(draft),
        rule_(rule),
        program_(program),
        errors_(errors),
        unit_{program, program.code, errors},
        scope_{.state = rule.state, .part = program.source->part_of(draft.layer)},
        named_events_(program.world_names->conditions.find(draft.condition.text)) {}

  void run() {
    if (reports_split_cell()) return;
    check_condition();
    if (named_events_ != nullptr) {
      const syntax::EventPattern set{.events = {named_events_->begin(), named_events_->end()}};
      wait_for_events({&set, 1}, draft_.condition);
    } else {
      lower_trigger(syntax::parse_trigger(draft_.on.text));
    }
    check_shape();
    lower_actions();
    lower_destination(draft_, scope_, rule_, program_, errors_);
  }

 private:
  // In a CSV file, a comma without quotes moves the rest of the row to the right, so no other error would be true.
  bool reports_split_cell() {
    for (const Cell* left : {&draft_.on, &draft_.guard, &draft_.action}) {
      for (const Cell* right : {&draft_.on, &draft_.guard, &draft_.condition, &draft_.action, &draft_.target}) {
        if (right->place.column <= left->place.column || !are_halves_of_one_cell(left->text, right->text) ||
            left->place.file == nullptr || !fold(*left->place.file).ends_with(".csv"))
          continue;
        errors_.error(*left,
                      "a comma has split this cell, which ends in " + quoted(right->text) +
                          "; put quotes around the whole cell" +
                          (left->text.find('"') == std::string::npos ? "" : ", and double the quotes inside it"));
        rule_.phase = Phase::tick;
        return true;
      }
    }
    return false;
  }

  // A trigger gives the rule its phase and its conditions. The `if` is one of the conditions.
  void lower_trigger(const syntax::Trigger& trigger) {
    if (trigger.error) compile_time(unit_, draft_.on, *trigger.error, scope_);
    switch (trigger.kind) {
      case syntax::TriggerKind::always: return run_in(Phase::always);
      case syntax::TriggerKind::enter: return run_in(Phase::enter);
      case syntax::TriggerKind::exit: return run_in(Phase::exit);
      case syntax::TriggerKind::tick: return run_in(Phase::tick);
      case syntax::TriggerKind::events: return wait_for_events(trigger.patterns, draft_.on);
      case syntax::TriggerKind::after:
        add_timer(after_timer, trigger);
        wait_for_timer_once();
        return add_guard();
      case syntax::TriggerKind::sustained:
        add_timer(sustained_timer, trigger);
        add_guard(timer_code(Op::restart_timer));
        return wait_for_timer_once();
      case syntax::TriggerKind::every:
        add_timer(every_timer, trigger);
        wait_for_timer(timer_code(Op::repeat_timer, program_.timers[rule_.timer].duration));
        return add_guard();
    }
  }

  void run_in(Phase phase) {
    rule_.phase = phase;
    add_guard();
  }

  void wait_for_events(std::span<const syntax::EventPattern> patterns, const Cell& cell) {
    scope_.value = compile_event_filter(patterns, cell, rule_, program_, errors_);
    scope_.message = true;
    add_guard();
  }

  void add_timer(std::uint32_t kind, const syntax::Trigger& trigger) {
    rule_.phase = Phase::tick;
    const Expression duration = compile_time(unit_, draft_.on, trigger.argument, scope_);
    rule_.timer = append(program_.timers, {rule_.state, kind, duration});
    program_.timers[rule_.timer].start = timer_code(Op::start_timer, duration);
  }

  // The code of one operation on the rule's timer, with `seconds` as its operand.
  Range timer_code(Op op, Expression seconds = {}) {
    const CodeBuilder builder{unit_, draft_.on};
    builder.add_copy(seconds.code);
    builder.add({.op = op, .a = seconds.result, .item = rule_.timer});
    return builder.added();
  }

  void wait_for_timer(Range when_reached) {
    CodeBuilder builder{unit_, draft_.on};
    const Operand reached = builder.compute(Type::boolean, {.op = Op::timer_reached, .item = rule_.timer}).operand;
    program_.conditions.push_back({{builder.added(), reached}, RuleOutcome::waiting, when_reached});
  }

  // A rule with no `to` is due once. A rule with a `to` stays due until it is chosen.
  void wait_for_timer_once() {
    const Range stop = timer_code(Op::stop_timer);
    if (!draft_.target.blank()) rule_.when_chosen = stop;
    wait_for_timer(draft_.target.blank() ? stop : Range{});
  }

  // The scope of the `if`.
  Scope deciding_scope() const {
    Scope scope = scope_;
    scope.always = rule_.phase == Phase::always;
    return scope;
  }

  void add_guard(Range if_false = {}) {
    const bool condition_is_guard = named_events_ == nullptr && !draft_.condition.blank();
    const Cell& cell = condition_is_guard && draft_.guard.blank() ? draft_.condition : draft_.guard;
    if (!cell.blank() && !(condition_is_guard && reports_unknown_condition())) {
      const std::uint32_t first_read = size_of(program_.code.formula_reads);
      rule_.guard = compile_as(Type::boolean, unit_, cell, deciding_scope());
      rule_.guard_formulas = added_since(first_read, program_.code.formula_reads);
    }
    if (draft_.native_guard) {
      CodeBuilder builder{unit_, cell};
      const Typed answer = builder.compute(Type::boolean, {.op = Op::get_native, .item = add(draft_.native_guard)});
      rule_.guard = {builder.added(), answer.operand};
    }
    if (rule_.is_guarded()) program_.conditions.push_back({rule_.guard, RuleOutcome::failed, {}, if_false});
  }

  std::uint32_t add(const Native& native) {
    return append(program_.code.natives, {in_part(native, scope_.part), rule_.state});
  }

  void lower_actions() {
    rule_.actions = compile_actions(unit_, draft_.action, scope_);
    if (draft_.is_hook && (rule_.phase == Phase::tick || rule_.phase == Phase::event)) {
      rule_.hook = add(draft_.native_action);
    } else if (draft_.native_action) {
      rule_.actions = {append(program_.code.instructions, {.op = Op::run_native, .item = add(draft_.native_action)}),
                       1};
    }
    if (draft_.locals == nullptr) return;
    const std::uint32_t layout = append(program_.layouts, StructLayout{draft_.locals});
    if (std::exchange(program_.states[rule_.state].locals_layout, layout) != missing) {
      errors_.error(draft_.state, "two classes with Locals were given to the state " + quoted(draft_.state.text));
    }
  }

  void check_condition() {
    if (draft_.condition.blank()) return;
    if (named_events_ != nullptr && !draft_.on.blank()) {
      errors_.error(
          draft_.condition,
          "this condition names a set of events, so it stands for 'on', which is filled too; keep one of them");
    } else if (named_events_ == nullptr && (!draft_.guard.blank() || draft_.native_guard)) {
      errors_.error(draft_.condition,
                    "this condition is not in the conditions table, so it stands for 'if', which is filled too; keep "
                    "one of them");
    }
  }

  // A `condition` that is only a number or an unknown name is far more likely a wrong id than a wrong `if`.
  bool reports_unknown_condition() {
    const std::string& text = draft_.condition.text;
    const std::vector<std::string>& known = program_.world_names->conditions.names();
    const bool is_lone_word = word_length(text) == text.size() && program_.find_symbol(text, scope_.part) == nullptr;
    if (!is_lone_word || same_name(text, "true") || same_name(text, "false")) return false;
    if (known.empty() && !is_digits(text)) return false;
    Suggestion suggestion{text};
    if (!errors_.full() && !is_digits(text)) suggestion.consider_all(known).consider_all(program_.symbols.names());
    errors_.error(draft_.condition,
                  "unknown condition " + quoted(text) + suggestion.text("; add it to the conditions table"));
    return true;
  }

  void check_shape() {
    if ((rule_.phase == Phase::enter || rule_.phase == Phase::exit) && !draft_.target.blank()) {
      errors_.error(draft_.target, "an " + quoted(draft_.on.text) +
                                       " row cannot have a 'to'; use a row with a blank 'on' to move on at once");
    }
    if (rule_.phase == Phase::always && draft_.target.blank()) {
      errors_.error(first_filled_cell(),
                    "an always row (one with a blank 'on') needs a 'to'; to act without moving, write 'enter' or "
                    "'tick' in 'on'");
    }
    const StateNode& state = program_.tree[rule_.state];
    if (state.final && state.parent == 0 && rule_.phase != Phase::enter) {
      errors_.error(first_filled_cell(), "the top-level final state " + quoted(state.path) +
                                             " finishes the agent, so it may have only 'enter' rows");
    }
  }

  const Cell& first_filled_cell() const {
    for (const Cell* cell : {&draft_.on, &draft_.guard, &draft_.condition, &draft_.action, &draft_.target}) {
      if (!cell->blank()) return *cell;
    }
    return draft_.state;
  }

  const RuleDraft& draft_;
  Rule& rule_;
  Program& program_;
  Compilation& errors_;
  Unit unit_;
  Scope scope_;
  const std::vector<std::string>* named_events_;  // the set that its `condition` names, or null
};

}  // namespace

void compile_rule(const RuleDraft& draft, Rule& rule, Program& program, Compilation& errors) {
  RuleCompiler{draft, rule, program, errors}.run();
}

}  // namespace stance::detail
