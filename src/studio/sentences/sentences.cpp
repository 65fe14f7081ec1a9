// Holds the wording of every step's explanation. To add an explanation, add a case to `row_sentence` or
// `note_sentence`, or to time_sentences.cpp.
#include "studio/sentences/sentences.hpp"

#include <cstring>
#include <optional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "studio/sentences/phrase.hpp"
#include "studio/sentences/rows.hpp"
#include "studio/sentences/step_values.hpp"
#include "studio/sentences/time_sentences.hpp"

namespace stance::studio {
namespace {

using nlohmann::json;
using Font = Span::Font;
using Placeholder = Span::Placeholder;

bool has_cell(const json& row, const char* column) { return !row.at(column).get<std::string_view>().empty(); }

// Shortens a `do` that did not run, so that the reader sees the reason first.
Span code_excerpt(const std::string& text) {
  constexpr int max_characters = 32;
  const auto bytes_of_first = [&](int characters) {
    std::string_view rest = text;
    for (; characters > 0 && !rest.empty(); --characters) rest.remove_prefix(detail::first_code_point(rest).bytes);
    return text.size() - rest.size();
  };
  if (bytes_of_first(max_characters) == text.size()) return code_span(text);
  return {.text = text.substr(0, bytes_of_first(max_characters - 1)) + "…", .font = Font::code, .tooltip = text};
}

// What a row does, in two grammatical forms.
struct ActionPhrases {
  Phrase infinitive;  // "go to Flee"
  Phrase past;        // "Went to Flee"
};

Span choices_of(const json& row) {
  std::string states;
  for (const json& choice : row.at("weights"))
    states += (states.empty() ? "" : ", ") + choice.at("to").get<std::string>();
  return code_excerpt(states);
}

ActionPhrases action_of(const json& row) {
  const auto forms = [](const char* infinitive, const char* past, const auto&... object) {
    return ActionPhrases{concat(infinitive, object...), concat(past, object...)};
  };
  const std::string to = row.at("to");
  switch (target_of_row(row)) {
    case RowTarget::stay: return forms("stay", "Stayed");
    case RowTarget::back: return forms("go ", "Went ", bold_span("back"));
    case RowTarget::weighted: return forms("pick from ", "Picked from ", code_span(to));
    case RowTarget::best: return forms("pick the best of ", "Picked the best of ", choices_of(row));
    case RowTarget::defer: return forms("defer the message", "Deferred the message");
    case RowTarget::resume: return forms("resume ", "Resumed ", bold_span(to.substr(std::strlen("resume "))));
    case RowTarget::state: return forms("go to ", "Went to ", bold_span(to));
    case RowTarget::none: break;
  }
  if (!has_cell(row, "do")) return forms("fire", "Fired");
  return {concat("run ", code_excerpt(row.at("do"))), concat("Ran ", code_span(row.at("do")))};
}

Phrase condition_of(const json& row, bool was_true) {
  return concat(row.at("if") == "C++" ? Span{"its C++ guard"} : code_span(row.at("if")),
                was_true ? " was true" : " was false");
}

// Says why a row whose `if` was true found no state to go to.
const char* missing_target_reason(const json& row) {
  const RowTarget target = target_of_row(row);
  if (target == RowTarget::back) return "there was nothing to go back to";
  if (target == RowTarget::weighted) return "each choice was active already or had no weight";
  if (target == RowTarget::best) return "no weight was above 0, or the best state was active already";
  if (target == RowTarget::defer) return "another row was due for it";
  return "it was there already";
}

// Returns the text of one part of `a and b and c`. It is empty if the `if` has no such parts.
std::string part_text(const json& row, std::size_t part) {
  const std::vector<std::string> parts = condition_parts(row);
  return parts.size() > 1 && part < parts.size() ? parts[part] : "";
}

// Names the row that won over a row that was due.
Phrase winner_of(const json& row, std::size_t winner_index, const json& chart) {
  const json& winner = chart.at("rows").at(winner_index);
  const Span location{" (" + location_of(winner) + ")"};
  if (target_of_row(winner) == RowTarget::defer) return concat("another row", location, " deferred the message");
  if (winner.at("state") == row.at("state")) return concat("an earlier row", location, " won");
  const std::string path = chart.at("states").at(winner.at("state").get<std::size_t>()).at("path");
  const Span state = bold_span(path.empty() ? "*" : path);
  // Events and always rows go from the inside out, and ticks go in chart order.
  if (winner.at("state") > row.at("state")) return concat("a row of the child state ", state, location, " won");
  return concat("a row of ", state, location, " left the state first");
}

Phrase although_true(const json& row) {
  return has_cell(row, "if") ? concat(", although ", condition_of(row, true)) : Phrase{};
}

// The row has a `best`, and was chosen or passed over.
Sentence best_sentence(const json& step, const json& row) {
  using enum Sentence::Kind;
  const std::optional<BestChoice> best = best_choice_of(step, row);
  const Phrase did_not = concat("Did not ", action_of(row).infinitive, although_true(row), ": ");
  if (!best) return {skipped, "–", concat(did_not, "no weight was above 0.")};
  const Span state = bold_span(best->state);
  if (step.at(1) == "o")
    return {skipped, "–", concat(did_not, state, " had the greatest weight, and was active already.")};
  const Phrase and_ran = has_cell(row, "do") ? concat(" and ran ", code_span(row.at("do"))) : Phrase{};
  return {chosen, "→",
          concat(best->was_active ? "Stayed in " : "Went to ", state, and_ran, reason_of(row),
                 ". That state had the greatest weight", best->was_active ? ", and was active already." : ".")};
}

Sentence row_sentence(const json& step, const json& row, const json& chart) {
  using enum Sentence::Kind;
  const auto [act, acted] = action_of(row);
  const Phrase although = although_true(row);
  const json& verdict = step.at(1);
  // A list at the end holds the part of the `if` that was false, or the row that won.
  const bool has_detail = step.back().is_array();
  if (verdict == "n") {
    const std::string part = has_detail ? part_text(row, step.back().at(0)) : "";
    const Phrase where = part.empty() ? Phrase{} : concat(": ", code_span(part), " failed");
    return {failed, "✗", concat("Did not ", act, ", because ", condition_of(row, false), where, ".")};
  }
  if (verdict == "s" && has_detail) {
    const Phrase winner = winner_of(row, step.back().at(0), chart);
    return {skipped, "–", concat("Skipped the row that would ", act, ", because ", winner, ".")};
  }
  if ((verdict == "c" || verdict == "o") && target_of_row(row) == RowTarget::best) return best_sentence(step, row);
  if (verdict == "f" || verdict == "k") return {ran, "✓", concat(acted, reason_of(row), ".")};
  if (verdict == "h") return {ran, "✓", concat("Ran a C++ hook, which chose no state.")};
  if (verdict == "c" && is_hook(row)) return {chosen, "→", concat("Ran a C++ hook, which chose a state.")};
  if (verdict == "c") {
    const Phrase and_ran = has_cell(row, "do") ? concat(" and ran ", code_span(row.at("do"))) : Phrase{};
    return {chosen, "→", concat(acted, and_ran, reason_of(row), ".")};
  }
  if (verdict == "o") return {skipped, "–", concat("Did not ", act, although, ": ", missing_target_reason(row), ".")};
  if (verdict == "l") return {skipped, "–", concat("Did not ", act, although, ": a row of another region won.")};
  if (verdict == "w") {
    // The last field is the tick on which the timer is due, or null if the timer will not fire again. It is a list
    // while the agent's clock is stopped.
    const Span timer = code_span(row.at("on"));
    if (step.back().is_null()) return {waiting, "–", concat("The timer ", timer, " is spent.")};
    if (has_detail)
      return {waiting, "…", concat("Waited to ", act, ": ", timer, " will not be due while its clock is stopped.")};
    const std::size_t due = step.size() - 1;
    return {waiting, "…",
            concat("Waited to ", act, ": ", timer, " is due on tick ", field_span(due, Font::plain), ", in ",
                   field_span(due, Font::plain, Placeholder::time_until), ".")};
  }
  return {skipped, "?", concat("Tried to ", act, ".")};
}

// Returns the sentence for a step about a spawn or a removal, if it is one. Such a step holds names, and not ids.
std::optional<Sentence> spawn_or_removal_sentence(const json& step) {
  using enum Sentence::Kind;
  const json& kind = step.at(0);
  if (kind == "b") return Sentence{note, "✦", concat("Was spawned by ", field_span(1, Font::bold), ".")};
  if (kind == "n") return Sentence{note, "✦", concat("Spawned ", field_span(1, Font::bold), ".")};
  if (kind == "r") return Sentence{note, "×", concat("Was removed", optional_field(step, " by ", 2), ".")};
  return std::nullopt;
}

// The step of a letter is its kind, its events, the other agent, the ticks that it is under way, and its value.
Sentence note_sentence(const json& step) {
  using enum Sentence::Kind;
  const json& kind = step.at(0);
  if (std::optional<Sentence> sentence = spawn_or_removal_sentence(step)) return std::move(*sentence);
  if (std::optional<Sentence> sentence = time_sentence(step)) return std::move(*sentence);
  const Phrase with = value_phrase(step, 4);
  const Phrase sent = optional_field(step, ", sent on ", 3, Placeholder::tick_before);
  const Span event = field_span(1, Font::bold);
  const Span state = field_span(1, Font::bold, Placeholder::state_path);
  const Span sender = field_span(2, Font::plain, Placeholder::sender_name);
  if (kind == "m") return {note, "✉", concat("Got ", event, " from ", sender, with, sent, ".")};
  if (kind == "p") {
    const Phrase due = optional_field(step, ", to arrive on ", 3, Placeholder::tick_after);
    return {note, "✉", concat("Sent ", event, " to ", field_span(2, Font::plain), with, due, ".")};
  }
  if (kind == "u") {
    return {failed, "✉",
            concat("Its letter ", event, " to ", field_span(2, Font::plain), with, sent, sent.empty() ? "" : ",",
                   " was undeliverable: no such agent is running.")};
  }
  if (kind == "i") return {note, "▸", concat("An input ran ", field_span(1, Font::code), ".")};
  if (kind == "=") {
    return {note, "=",
            concat("Set ", field_span(1, Font::plain, Placeholder::variable_name), " to ",
                   field_span(1, Font::bold, Placeholder::variable_value), ".")};
  }
  if (kind == "g") {
    return {note, "=",
            concat("Set the shared variable ", field_span(1, Font::plain), " to ", field_span(2, Font::bold), ".")};
  }
  if (kind == "e") return {note, "!", concat("Got its own event ", event, value_phrase(step, 2), ".")};
  if (kind == "+") return {note, "↳", concat("Entered ", state, ".")};
  if (kind == "-") return {note, "↰", concat("Left ", state, ".")};
  if (kind == "s") return {note, "“", concat("Said ", field_span(1, Font::quote))};
  if (kind == "c") return {note, "ƒ", concat("Called ", field_span(1, Font::code), ".")};
  if (kind == "t") return {note, "…", concat("The rest of this tick is left out.")};
  return {note, "?", concat(field_span(1, Font::plain))};
}

Phrase cause_of_miss(const json& row, const json& miss, const json& chart) {
  const json& verdict = miss.at(1);
  const std::size_t detail = miss.at(2);
  if (verdict == "w") return concat("Its timer ", code_span(row.at("on")), " was never due.");
  if (verdict == "s") return concat("It was due, but ", winner_of(row, detail, chart), ".");
  if (verdict == "l") return concat("It was chosen, but a row of another region won.");
  if (verdict == "o") return concat("It was due, but ", missing_target_reason(row), ".");
  const std::string part = part_text(row, detail);
  if (part.empty()) return concat("Each time that it was due, ", condition_of(row, false), ".");
  return concat(detail == 0 ? "Each time that it was due" : "Each time that the parts before it were true",
                ", the part ", code_span(part), " of its ", code_span("if"), " was false.");
}

// Explains a row that was never due.
Phrase cause_of_idle_row(const json& row, const json& chart) {
  const json& state = chart.at("states").at(row.at("state").get<std::size_t>());
  const bool is_global = row.at("state") == 0;
  const Span name = bold_span(is_global ? "*" : state.at("path").get<std::string>());
  if (!is_global && state.at("entries") == 0 && state.at("ticks") == 0)
    return concat("Its state ", name, " was never entered.");
  if (!chart.contains("misses")) return {};
  const Phrase while_active = is_global ? Phrase{} : concat(" while ", name, " was active");
  switch (trigger_of_row(row)) {
    case RowTrigger::any_event: return concat("No event came", while_active, ".");
    case RowTrigger::named_event:
      return concat("Its event ", code_span(row.at("on")), " never came", while_active, ".");
    case RowTrigger::timer: return concat("Its timer ", code_span(row.at("on")), " was never due.");
    case RowTrigger::entry_or_exit:
      return concat("Its state ", name,
                    detail::same_name(row.at("on").get<std::string_view>(), "exit")
                        ? " was never left."
                        : " was entered before the recording began.");
    case RowTrigger::every_tick: break;
  }
  return concat("Its state ", name, " was never active when such rows were tried.");
}

}  // namespace

Sentence sentence_of(const json& step, const json& chart) {
  if (step.at(0).is_string()) return note_sentence(step);
  const json& row = chart.at("rows").at(step[0].get<std::size_t>());
  Sentence sentence = row_sentence(step, row, chart);
  sentence.terms = terms_of(step, row);
  sentence.weights = weights_of(step, row);
  return sentence;
}

std::string sentence_key(const json& step) {
  std::string key =
      step.at(0).is_string() ? step[0].get<std::string>() : step[0].dump() + ':' + step.at(1).get<std::string>();
  key += ':';
  for (std::size_t field = first_value_field; field < step.size(); ++field) {
    const json& value = step[field];
    key += value.is_array() ? value.dump() : value.is_null() ? "0" : value.is_object() ? "2" : "1";
  }
  return key;
}

void remove_redundant_steps(json& entry) {
  // An agent can try the same rows several times in one tick. A failure is listed again only if its values differ, or
  // if an event came or a state was entered in between.
  std::set<json> listed_failures;
  std::erase_if(entry.get_ref<json::array_t&>(), [&](const json& step) {
    if (!step.is_array()) return false;  // This is the tick.
    if (step.at(0).is_number()) {
      const auto verdict = step.at(1).get<std::string_view>();
      return (verdict == "n" || verdict == "o") && !listed_failures.insert(step).second;
    }
    const auto kind = step[0].get<std::string_view>();
    if (kind == "m" || kind == "e" || kind == "j" || kind == "L" || kind == "+") listed_failures.clear();
    return (kind == "+" || kind == "-") && step.at(1) == 0;  // State 0 is the chart itself.
  });
}

Phrase reason_of(const json& row) {
  Phrase reason;
  switch (trigger_of_row(row)) {
    case RowTrigger::any_event: reason = concat("an event came"); break;
    case RowTrigger::named_event: reason = concat(code_span(row.at("on")), " came"); break;
    case RowTrigger::timer: reason = concat(code_span(row.at("on")), " was due"); break;
    case RowTrigger::entry_or_exit:
    case RowTrigger::every_tick: break;
  }
  if (has_cell(row, "if")) reason = concat(reason, reason.empty() ? "" : " and ", condition_of(row, true));
  return reason.empty() ? reason : concat(", because ", reason);
}

Phrase listening_sentence(const json& row) {
  const Phrase condition = has_cell(row, "if") ? concat(", if ", code_span(row.at("if"))) : Phrase{};
  const Phrase action = target_of_row(row) == RowTarget::defer
                            ? concat("keep the message (", code_span(row.at("to")), ")")
                            : action_of(row).infinitive;
  return concat(code_span(row.at("on")), " would make it ", action, condition, ".");
}

std::vector<NeverFired> rows_that_never_fired(const json& chart) {
  const json& rows = chart.at("rows");
  std::vector<const json*> misses(rows.size());
  if (chart.contains("misses")) {
    for (const json& miss : chart["misses"]) misses.at(miss.at(0).get<std::size_t>()) = &miss;
  }
  std::vector<NeverFired> found;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const json& row = rows[index];
    const json* miss = misses[index];
    if (row.at("fired") != 0) continue;
    found.push_back({index, miss != nullptr ? cause_of_miss(row, *miss, chart) : cause_of_idle_row(row, chart), miss});
  }
  return found;
}

// The entry is the due tick, the sender, the recipient, the events, the tick of the sending, the value and the fate.
Phrase under_way_sentence(const json& letter) {
  const Span recipient =
      field_span(2, Font::plain, letter.at(2).is_string() ? Placeholder::value : Placeholder::recipient_name);
  return concat("Under way: ", field_span(3, Font::bold), " from ",
                field_span(1, Font::plain, Placeholder::sender_name), " to ", recipient, value_phrase(letter, 5),
                ", sent on tick ", field_span(4, Font::plain), " and due on tick ", field_span(0, Font::plain), ".");
}

}  // namespace stance::studio
