// Compiles the events that a rule waits for.
#include <algorithm>

#include "compiler/compile.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

// Without an events table, any word is an event. `Kick` may well be one, but `tikc` and `2s` are not likely to be.
void warn_if_meant_as_trigger(std::string_view word, const Cell& on, Diagnostics& errors) {
  std::string meant;
  if (!is_digits(word) && Lexer{word, false}.peek().kind == Token::Kind::number) meant = "after " + std::string{word};
  const std::string letters = fold(word);
  for (const syntax::TriggerForm& form : syntax::trigger_forms) {
    if (form.is_reserved &&
        std::is_permutation(letters.begin(), letters.end(), form.keyword.begin(), form.keyword.end()))
      meant = form.keyword;
  }
  if (!meant.empty()) errors.warning(on, quoted(word) + " is read as an event; did you mean " + quoted(meant) + "?");
}

// Reports a part of a list in `on` that is probably meant as another trigger. Returns false after an error.
bool check_listed_event(std::string_view part, const Cell& on, const Program& program, Diagnostics& errors) {
  const std::string_view word = syntax::first_word(part);
  if (syntax::find_trigger(part) != nullptr) {
    errors.error(on, part, "only events, 'any' and 'done' may be listed; give " + quoted(word) + " a row of its own");
    return false;
  }
  const std::string_view rest = trim(part.substr(word.size()));
  if (rest.empty() && !program.world_names->events_are_listed) warn_if_meant_as_trigger(word, on, errors);
  if (rest.empty() || rest[0] == '+') return true;
  // An event has no spaces, so `afer 2s` is a misspelt trigger.
  Suggestion suggestion{word};
  for (const syntax::TriggerForm& form : syntax::trigger_forms) {
    if (form.argument != syntax::TriggerForm::Argument::none) suggestion.consider(form.keyword);
  }
  if (!suggestion.text().empty()) errors.error(on, word, "unknown trigger " + quoted(word) + suggestion.text());
  return suggestion.text().empty();
}

}  // namespace

std::optional<Type> compile_event_filter(std::span<const syntax::EventPattern> patterns, const Cell& cell, Rule& rule,
                                         Program& program, Compilation& errors) {
  EventFilter filter{.sets = {size_of(program.event_sets), 0}};
  std::vector<std::optional<Type>> types;
  for (const syntax::EventPattern& pattern : patterns) {
    std::optional<Type>& type = types.emplace_back();
    if (pattern.kind == syntax::EventPattern::Kind::done) {
      filter.done_state = rule.state;
      continue;
    }
    const bool is_valid = pattern.text.empty() || check_listed_event(pattern.text, cell, program, errors);
    const TypedEvents set =
        is_valid ? check_events(pattern.events, {{program, program.code, errors}, cell}) : TypedEvents{};
    errors.spend(errors.operations, set.events.size(), cell);
    program.event_sets.push_back({size_of(program.event_keys), size_of(set.events)});
    for (const Event& event : set.events) program.event_keys.push_back(key_of(event));
    ++filter.sets.count;
    if (!pattern.events.empty()) type = set.type;
  }
  add_event_filter(std::move(filter), rule, program);
  const auto count = [&](std::optional<Type> type) { return std::count(types.begin(), types.end(), type); };
  return count(Type::unknown) > 0 ? Type::unknown : count(types[0]) == std::ssize(types) ? types[0] : std::nullopt;
}

void add_event_filter(EventFilter filter, Rule& rule, Program& program) {
  rule.phase = Phase::event;
  rule.filter = append(program.filters, std::move(filter));
  const Operand result{Space::temporary, 0};
  program.code.temporaries = std::max(program.code.temporaries, 1U);
  const Range test{append(program.code.instructions, {.op = Op::matches, .out = result, .item = rule.filter}), 1};
  program.conditions.push_back({{test, result}});
}

}  // namespace stance::detail
