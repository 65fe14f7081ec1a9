// Compiles the `on`, `if`, `condition`, `do` and `to` columns.
#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "compiler/actions.hpp"
#include "compiler/compile.hpp"
#include "compiler/compile_routes.hpp"

namespace stance::detail {
namespace {

// All of `exit.door` is one word, and an event.
std::string_view first_word(std::string_view text) {
  const std::size_t length = word_length(text);
  return text.substr(length).starts_with('.') ? text : text.substr(0, length);
}

class RuleCompiler {
 public:
  RuleCompiler(const RuleDraft& rule, StateIndex state, Program& program, Compilation& compilation)
      : rule_(rule),
        program_(program),
        errors_(compilation),
        unit_{program, program.code, compilation},
        row_{.state = state, .origin = (rule.target.blank() ? rule.action : rule.target).place},
        setting_{.state = state} {}

  Row run() {
    const std::vector<std::string>* set = program_.vocabulary->conditions.find(rule_.condition.text);
    const bool condition_is_guard = set == nullptr && !rule_.condition.blank();
    check_condition(set != nullptr);
    if (set != nullptr) {
      read_condition(*set);
    } else if (!rule_.on.blank()) {
      read_trigger();
    }
    check_shape();

    Setting deciding = setting_;
    deciding.always = row_.trigger == Trigger::always;
    const Cell& guard = condition_is_guard && rule_.guard.blank() ? rule_.condition : rule_.guard;
    if (!guard.blank() && !(condition_is_guard && names_missing_condition())) {
      row_.guard = compile_as(Type::boolean, unit_, guard, guard.text, deciding);
    }
    row_.actions = compile_actions(unit_, rule_.action, setting_);
    add_natives();
    read_choices(deciding);
    return row_;
  }

 private:
  void add_natives() {
    Code& code = program_.code;
    const auto add = [&](Op op, const Native& native) {
      const Operand out{Space::temporary, 0};
      code.temporaries = std::max(code.temporaries, 1U);
      code.instructions.push_back({.op = op, .out = out, .item = add_native(code, native, row_.state)});
      return Expression{{size_of(code.instructions) - 1, 1}, out};
    };
    if (rule_.native_guard) row_.guard = add(Op::ask, rule_.native_guard);
    if (rule_.is_hook && (row_.trigger == Trigger::tick || row_.trigger == Trigger::event)) {
      row_.hook = add_native(code, rule_.native_action, row_.state);
    } else if (rule_.native_action) {
      row_.actions = add(Op::invoke, rule_.native_action).code;
    }
    if (rule_.locals == nullptr) return;
    program_.layouts.emplace_back(rule_.locals);
    if (std::exchange(program_.states[row_.state].layout, size_of(program_.layouts) - 1) != missing) {
      errors_.error(rule_.state, "two classes with Locals were given to the state " + quoted(rule_.state.text));
    }
  }

  void check_condition(bool names_set) {
    if (rule_.condition.blank() || (names_set ? rule_.on.blank() : rule_.guard.blank() && !rule_.native_guard)) return;
    errors_.error(rule_.condition, names_set ? "this condition names a set of events, so it stands for 'on', which is "
                                               "filled too; keep one of them"
                                             : "this condition is not in the conditions table, so it stands for 'if', "
                                               "which is filled too; keep one of them");
  }

  // A lone number or unknown name is far more likely a wrong id than a wrong `if`.
  bool names_missing_condition() {
    const std::string& text = rule_.condition.text;
    const std::vector<std::string>& known = program_.vocabulary->conditions.names();
    const bool lone = word_length(text) == text.size() && program_.symbols.find(text) == nullptr;
    if (!lone || same_name(text, "true") || same_name(text, "false") || (known.empty() && !is_digits(text)))
      return false;
    Suggestion suggestion{text};
    if (!errors_.full() && !is_digits(text)) suggestion.consider_all(known).consider_all(program_.symbols.names());
    errors_.error(rule_.condition,
                  "unknown condition " + quoted(text) + suggestion.text("; add it to the conditions table"));
    return true;
  }

  void read_condition(const std::vector<std::string>& events) {
    row_.sets = {size_of(program_.sets), 1};
    wait_for_events(add_set({events.begin(), events.end()}, rule_.condition));
  }

  void read_trigger() {
    const Cell& on = rule_.on;
    const std::string_view word = first_word(on.text);
    const std::string_view rest = trim(std::string_view{on.text}.substr(word.size()));
    const std::optional<Trigger> trigger = trigger_of(word);
    if (!trigger || split(on.text, ',').size() > 1) return read_event_list();
    row_.trigger = *trigger;
    if (is_timer(*trigger) && rest.empty()) {
      errors_.error(on, quoted(word) + " needs a time, as in '" + std::string{word} + " 2s'");
    } else if (is_timer(*trigger)) {
      row_.duration = compile_duration(unit_, on, rest, setting_);
    } else if (!rest.empty()) {
      errors_.error(on, rest, "unexpected " + quoted(rest) + " after " + quoted(word) + "; a test belongs in 'if'");
    }
  }

  void read_event_list() {
    const std::uint32_t first = size_of(program_.sets);
    std::vector<std::optional<Type>> types;
    for (const std::string_view part : split(rule_.on.text, ',')) {
      if (same_name(part, "done")) {
        row_.on_done = true;
        types.emplace_back();
      } else if (same_name(part, "any")) {
        types.push_back(add_set({}, rule_.on));
      } else {
        types.push_back(check_listed(part) ? add_set(split(part, '+'), rule_.on) : Type::unknown);
      }
    }
    row_.sets = added_since(first, program_.sets);
    const auto count = [&](std::optional<Type> type) { return std::count(types.begin(), types.end(), type); };
    wait_for_events(count(Type::unknown) > 0               ? Type::unknown
                    : count(types[0]) == std::ssize(types) ? types[0]
                                                           : std::nullopt);
  }

  bool check_listed(std::string_view part) {
    const std::string_view word = first_word(part);
    if (trigger_of(word)) {
      errors_.error(rule_.on, part,
                    "only events, 'any' and 'done' may be listed; give " + quoted(word) + " a row of its own");
      return false;
    }
    // An event has no spaces, so `afer 2s` is a misspelt timer.
    const std::string_view rest = trim(part.substr(word.size()));
    Suggestion timer{word};
    for (const auto& [spelling, trigger] : trigger_words) {
      if (is_timer(trigger)) timer.consider(spelling);
    }
    const std::string guess = timer.text();
    if (rest.empty() && !program_.vocabulary->events_are_listed) warn_if_meant_as_trigger(word);
    if (rest.empty() || rest[0] == '+' || guess.empty()) return true;
    errors_.error(rule_.on, word, "unknown trigger " + quoted(word) + guess);
    return false;
  }

  // Without an events table any word is an event. `Kick` may well be one, but `tikc` and `2s` hardly.
  void warn_if_meant_as_trigger(std::string_view word) {
    std::string meant;
    if (!is_digits(word) && Lexer{word, false}.peek().kind == Token::Kind::number) meant = "after " + std::string{word};
    const std::string letters = fold(word);
    for (const auto& [spelling, trigger] : trigger_words) {
      if (std::is_permutation(letters.begin(), letters.end(), spelling.begin(), spelling.end())) meant = spelling;
    }
    if (!meant.empty())
      errors_.warning(rule_.on, quoted(word) + " is read as an event; did you mean " + quoted(meant) + "?");
  }

  // Returns the type of the set's `value`, if it has one.
  std::optional<Type> add_set(const std::vector<std::string_view>& names, const Cell& cell) {
    const WrittenSet set = read_event_set(names, cell, *program_.vocabulary, program_.code, errors_);
    errors_.spend(errors_.operations, set.events.size(), cell);
    program_.sets.push_back({size_of(program_.keys), size_of(set.events)});
    for (const Event& event : set.events) program_.keys.push_back(key_of(event));
    return names.empty() ? std::nullopt : std::optional{set.type};
  }

  void wait_for_events(std::optional<Type> value) {
    row_.trigger = Trigger::event;
    setting_.message = true;
    setting_.value = value;
  }

  void check_shape() {
    const bool on_the_way = row_.trigger == Trigger::enter || row_.trigger == Trigger::exit;
    if (on_the_way && !rule_.target.blank()) {
      errors_.error(rule_.target, "an " + quoted(rule_.on.text) +
                                      " row cannot have a 'to'; use a row with a blank 'on' to move on at once");
    }
    if (row_.trigger == Trigger::always && rule_.target.blank()) {
      errors_.error(
          first_filled(),
          "an always row (one with a blank 'on') needs a 'to'; to act without moving, write 'enter' or 'tick' in 'on'");
    }
    const StateNode& state = program_.tree[row_.state];
    if (state.final && state.parent == 0 && row_.trigger != Trigger::enter) {
      errors_.error(first_filled(), "the top-level final state " + quoted(state.path) +
                                        " finishes the agent, so it may have only 'enter' rows");
    }
  }

  const Cell& first_filled() const {
    for (const Cell* cell : {&rule_.on, &rule_.guard, &rule_.condition, &rule_.action}) {
      if (!cell->blank()) return *cell;
    }
    return rule_.target.blank() ? rule_.state : rule_.target;
  }

  void read_choices(const Setting& setting) {
    if (rule_.target.blank()) return;
    const std::uint32_t first = size_of(program_.choices);
    const auto is_state = [&](std::string_view path) { return program_.tree.find(path, row_.state) != missing; };
    for (const std::string_view part : split(rule_.target.text, ',')) {
      const WrittenChoice written = read_choice(part, is_state);
      Choice choice{.way = written.way, .target = written.names_state() ? find_target(written.path) : missing};
      choice.weight = compile_as(Type::real, unit_, rule_.target, written.weight.value_or("1"), setting);
      program_.choices.push_back(choice);
    }
    row_.choices = added_since(first, program_.choices);
  }

  StateIndex find_target(std::string_view path) {
    const StateIndex target = program_.tree.find(path, row_.state);
    if (target == missing) {
      errors_.error(rule_.target, path, errors_.full() ? std::string{} : program_.tree.explain_missing(path));
    }
    return target;
  }

  const RuleDraft& rule_;
  Program& program_;
  Compilation& errors_;
  Unit unit_;
  Row row_;
  Setting setting_;
};

bool only_declares(const RuleDraft& rule) {
  return rule.route == nullptr && !rule.native_guard && !rule.native_action && rule.on.blank() && rule.guard.blank() &&
         rule.condition.blank() && rule.action.blank() && rule.target.blank();
}

}  // namespace

void compile_rules(const ChartDraft& chart, std::span<const StateIndex> states, Program& program,
                   Compilation& compilation) {
  program.states.resize(program.tree.size());
  RouteCompiler routes{program, compilation};
  for (const bool hooks : {true, false}) {  // a state's hooks come before its written rows
    for (std::size_t index = 0; index < chart.rules.size() && !compilation.exhausted(); ++index) {
      const RuleDraft& rule = chart.rules[index];
      if (rule.is_hook != hooks || states[index] == missing || only_declares(rule)) continue;
      program.rows.push_back(rule.route != nullptr ? routes.row(rule, states[index])
                                                   : RuleCompiler{rule, states[index], program, compilation}.run());
      program.rows.back().rule = static_cast<std::uint32_t>(index);
    }
  }
  std::stable_sort(program.rows.begin(), program.rows.end(), [](const Row& a, const Row& b) {
    return std::tuple{a.state, phase_of(a.trigger)} < std::tuple{b.state, phase_of(b.trigger)};
  });

  for (std::uint32_t index = 0; index < program.rows.size(); ++index) {
    const Row& row = program.rows[index];
    Range& rows = program.states[row.state].rows[static_cast<std::size_t>(phase_of(row.trigger))];
    rows = {rows.empty() ? index : rows.first, rows.count + 1};
  }
}

}  // namespace stance::detail
