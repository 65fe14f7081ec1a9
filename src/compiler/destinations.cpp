// Lowers the `to` cell of a rule. This is where each kind of target gets its meaning.
#include "compiler/compile.hpp"
#include "syntax/parser.hpp"
#include "syntax/word_advice.hpp"

namespace stance::detail {

namespace {

class DestinationCompiler {
 public:
  DestinationCompiler(const RuleDraft& draft, const Scope& scope, Rule& rule, Program& program, Compilation& errors)
      : draft_(draft),
        cell_(draft.target),
        rule_(rule),
        program_(program),
        errors_(errors),
        unit_{program, program.code, errors},
        scope_(scope) {
    scope_.always = rule.phase == Phase::always;
  }

  void run() {
    const auto is_state = [&](std::string_view path) {
      return program_.tree.find(path, rule_.state, scope_.part) != missing;
    };
    const auto names_a_state = [&](std::string_view name) { return program_.tree.has_name(name); };
    const syntax::Destination written = syntax::parse_destination(cell_.text, is_state, names_a_state);
    if (has_sign_after_best())
      return errors_.error(cell_, "only a space follows 'best', as in 'best Eat: hunger, Work: 0.3'");
    switch (written.kind) {
      case syntax::Destination::Kind::best: return lower_best(written);
      case syntax::Destination::Kind::defer: return lower_defer(written);
      case syntax::Destination::Kind::by_chance:
        for (const syntax::Target& target : written.targets) lower_choice(target);
    }
  }

 private:
  bool has_sign_after_best() const {
    const std::string_view text = cell_.text;
    const std::size_t sign = text.find_first_of(":(");
    return sign != std::string_view::npos && same_name(trim(text.substr(0, sign)), "best") &&
           !program_.tree.has_name("best");
  }

  Transition transition_to(const Target& target) const {
    return {.source = rule_.state,
            .target = target,
            .actions = rule_.actions,
            .may_restart = rule_.phase == Phase::event,
            .skips_trail_if_instant = rule_.phase == Phase::always};
  }

  Target lower_target(const syntax::Target& written) {
    switch (written.kind) {
      case syntax::Target::Kind::stay: break;
      case syntax::Target::Kind::back: return Target::previous();
      case syntax::Target::Kind::state: return {find_state(written.path)};
      case syntax::Target::Kind::resume: return {find_state(written.path), History::deep};
      case syntax::Target::Kind::resume_shallow: return {find_state(written.path), History::shallow};
    }
    return {};
  }

  StateIndex find_state(std::string_view path) {
    const StateIndex state = program_.tree.find(path, rule_.state, scope_.part);
    if (state != missing) return state;
    const std::string_view word = path.substr(0, path.find(' '));
    if (same_name(word, "defer") || same_name(word, "best")) {
      errors_.error(cell_, word, quoted(word) + " must stand at the start of its cell, and applies to all of it");
    } else if (const std::string advice = advice_for_word(WordUse::target, path);
               !advice.empty() && !program_.tree.has_name(path)) {
      errors_.error(cell_, path, "unknown state " + quoted(path) + advice);
    } else {
      errors_.error(cell_, path, errors_.full() ? "" : program_.tree.explain_missing_target(path));
    }
    return missing;
  }

  void lower_choice(const syntax::Target& written) {
    Transition transition = transition_to(lower_target(written));
    const std::uint32_t first_read = size_of(program_.code.formula_reads);
    if (written.weight) {
      transition.weight = compile_as(Type::real, unit_, cell_, *written.weight, scope_);
    } else {
      errors_.spend(errors_.operations, 1, cell_);
    }
    transition.weight_formulas = added_since(first_read, program_.code.formula_reads);
    program_.transitions.push_back(transition);
  }

  // The selector goes through the states, and keeps the greatest weight so far with the number of its transition. If
  // the winner is active, the number is that of a last transition which stays, or 0.
  void lower_best(const syntax::Destination& written) {
    if (written.targets.empty())
      return errors_.error(cell_, "'best' needs states with weights, as in 'best Eat: hunger, Work: 0.3'");
    CodeBuilder out{unit_, cell_};
    const bool stays = rule_.phase == Phase::event;
    const Operand if_active = stays ? out.literal(Type::integer, size_of(written.targets) + 1).operand : Operand{};
    const auto compute = [&](Instruction instruction) { return out.compute(Type::integer, instruction).operand; };
    Operand greatest;
    Operand winner;
    Word number = 0;
    for (const syntax::Target& target : written.targets) {
      if (target.kind != syntax::Target::Kind::state)
        errors_.error(cell_, target.path, "'best' lists only states, with no 'stay', 'back' or 'resume'");
      Transition transition = transition_to(lower_target(target));
      const std::uint32_t start = out.here();
      const std::uint32_t first_read = size_of(program_.code.formula_reads);
      if (target.weight)
        transition.weight.result =
            out.convert(Type::real, ExpressionCompiler{out, scope_}.compile(*target.weight)).operand;
      transition.weight.code = added_since(start, program_.code.instructions);
      transition.weight_formulas = added_since(first_read, program_.code.formula_reads);
      const Operand is_better = compute({.op = Op::less_real, .a = greatest, .b = transition.weight.result});
      const Operand is_active = compute({.op = Op::in_state, .item = transition.target.state});
      const Operand own = compute(
          {.op = Op::select, .a = is_active, .b = if_active, .c = out.literal(Type::integer, ++number).operand});
      if (number < written.targets.size())
        greatest = compute({.op = Op::max_real, .a = greatest, .b = transition.weight.result});
      winner = compute({.op = Op::select, .a = is_better, .b = own, .c = winner});
      program_.transitions.push_back(transition);
    }
    if (stays) program_.transitions.push_back(transition_to({}));
    rule_.selector = {out.added(), winner};
    errors_.spend(errors_.operations, out.added().count, cell_);
  }

  void lower_defer(const syntax::Destination& written) {
    rule_.defers = true;
    const std::string_view time = trim(std::string_view{cell_.text}.substr(written.keyword.size()));
    if (same_name(time.substr(0, 4), "for ") && syntax::has_error(syntax::parse_expression(time)))
      return errors_.error(cell_, time.substr(0, 3), "the time follows 'defer' directly, as in 'defer 8 ticks'");
    if (written.time) rule_.keep_time = compile_time(unit_, cell_, *written.time, scope_);
    const auto draws = [&](const Expression& expression) {
      return program_.code.has_effect(expression.code, Effect::draws);
    };
    const Cell& guard = draft_.guard.blank() ? draft_.condition : draft_.guard;
    if (rule_.phase == Phase::enter || rule_.phase == Phase::exit)
      return;  // It has been reported that they take no `to`.
    if (rule_.phase != Phase::event) {
      errors_.error(cell_, written.keyword,
                    "only a row that waits for events can defer; write the event to keep in 'on'");
    } else if (program_.filters[rule_.filter].done_state != missing) {
      errors_.error(draft_.on, "'done' cannot be deferred; give it a row of its own");
    }
    if (!draft_.action.blank() || draft_.native_action)
      errors_.error(draft_.action,
                    "a row that defers has no 'do', because no row runs when a message is kept; move this to the row "
                    "that takes the message");
    if (draws(rule_.guard)) errors_.error(guard, "a row that defers may not draw a chance");
    if (rule_.keep_time && draws(*rule_.keep_time)) errors_.error(cell_, "a row that defers may not draw a chance");
  }

  const RuleDraft& draft_;
  const Cell& cell_;
  Rule& rule_;
  Program& program_;
  Compilation& errors_;
  Unit unit_;
  Scope scope_;
};

}  // namespace

void lower_destination(const RuleDraft& draft, const Scope& scope, Rule& rule, Program& program, Compilation& errors) {
  if (!draft.target.blank()) DestinationCompiler{draft, scope, rule, program, errors}.run();
}

}  // namespace stance::detail
