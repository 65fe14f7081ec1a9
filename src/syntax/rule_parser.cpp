// Parses the `kind`, `on` and `to` cells of a rule.
#include <algorithm>

#include "base/text.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::syntax {

std::string_view first_word(std::string_view text) {
  const std::size_t length = word_length(text);
  return text.substr(length).starts_with('.') ? text : text.substr(0, length);
}

const TriggerForm* find_trigger(std::string_view text) {
  const std::string_view word = first_word(text);
  const std::string_view rest = trim(text.substr(word.size()));
  const bool has_argument = !rest.empty() && rest[0] != '+';
  for (const TriggerForm& form : trigger_forms) {
    if (same_name(word, form.keyword) && (form.is_reserved || has_argument)) return &form;
  }
  return nullptr;
}

Trigger parse_trigger(std::string_view text) {
  if (text.empty()) return {};
  const std::vector<std::string_view> parts = split(text, ',');
  const TriggerForm* form = parts.size() == 1 ? find_trigger(text) : nullptr;
  Trigger trigger{form != nullptr ? form->kind : TriggerKind::events};
  if (form == nullptr) {
    for (const std::string_view part : parts) {
      trigger.patterns.push_back(same_name(part, "any")    ? EventPattern{EventPattern::Kind::any, part}
                                 : same_name(part, "done") ? EventPattern{EventPattern::Kind::done, part}
                                                           : EventPattern{.text = part, .events = split(part, '+')});
    }
    return trigger;
  }
  const std::string word{first_word(text)};
  const std::string_view rest = trim(text.substr(word.size()));
  if (form->argument == TriggerForm::Argument::time && rest.empty()) {
    trigger.error = {.word = text, .message = quoted(word) + " needs a time, as in '" + word + " 2s'"};
  } else if (form->argument != TriggerForm::Argument::none) {
    trigger.argument = parse_expression(rest);
  } else if (!rest.empty()) {
    trigger.error = {.word = rest,
                     .message = "unexpected " + quoted(rest) + " after " + quoted(word) + "; a test belongs in 'if'"};
  }
  return trigger;
}

std::vector<Target> parse_targets(std::string_view text, const IsName& is_state) {
  std::vector<Target> targets;
  if (text.empty()) return targets;
  for (const std::string_view part : split(text, ',')) {
    const std::size_t colon = part.find(':');
    Target& target = targets.emplace_back(Target{.path = trim(part.substr(0, colon))});
    if (colon != std::string_view::npos) {
      target.weight_text = trim(part.substr(colon + 1));
      target.weight = parse_expression(target.weight_text);
    }
    const auto take = [&](std::string_view word) {
      if (!same_name(target.path.substr(0, word.size()), word)) return false;
      target.path = trim(target.path.substr(word.size()));
      return true;
    };
    if (same_name(target.path, "stay")) {
      target.kind = Target::Kind::stay;
    } else if (same_name(target.path, "back")) {
      target.kind = Target::Kind::back;
    } else if (take("resume ")) {
      target.kind = !is_state(target.path) && take("shallow ") ? Target::Kind::resume_shallow : Target::Kind::resume;
    }
  }
  return targets;
}

Destination parse_destination(std::string_view text, const IsName& is_state, const IsName& names_a_state) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n("));
  const std::string_view rest = trim(text.substr(word.size()));
  const bool is_best = same_name(word, "best");
  if ((!is_best && !same_name(word, "defer")) || names_a_state(trim(text.substr(0, text.find_first_of(":,/")))))
    return {.targets = parse_targets(text, is_state)};
  if (is_best) return {Destination::Kind::best, word, parse_targets(rest, is_state)};
  return {Destination::Kind::defer, word, {}, rest.empty() ? std::nullopt : std::optional{parse_expression(rest)}};
}

Kinds parse_kinds(std::string_view text, const IsName& is_chart) {
  const auto take_word = [](std::string_view& rest, std::string_view separators) {
    rest.remove_prefix(std::min(rest.find_first_not_of(separators), rest.size()));
    const std::string_view word = rest.substr(0, rest.find_first_of(separators));
    rest.remove_prefix(word.size());
    return word;
  };
  Kinds kinds;
  for (std::string_view word; kinds.use.empty() && !(word = take_word(text, ", \t\r\n")).empty();)
    (same_name(word, "use") ? kinds.use : kinds.words.emplace_back()) = word;
  kinds.chart = trim(text);
  if (kinds.chart.empty() || is_chart(kinds.chart)) return kinds;
  take_word(text, " \t\r\n");
  for (std::string_view word; !(word = take_word(text, " \t\r\n")).empty();) {
    if (!same_name(word, "with")) continue;
    const std::string_view chart = trim({kinds.chart.data(), word.data()});
    if (kinds.settings && !is_chart(chart)) continue;
    kinds.chart = chart;
    kinds.settings = parse_settings(trim(text));
    if (is_chart(chart)) break;
  }
  return kinds;
}

}  // namespace stance::detail::syntax
