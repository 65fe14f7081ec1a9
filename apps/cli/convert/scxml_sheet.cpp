// Turns the data, events and actions of an SCXML chart into cells. scxml_states.cpp finds the targets.
#include "convert/scxml_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "convert/scxml_states.hpp"
#include "syntax/lexer.hpp"
#include "syntax/names.hpp"

namespace stance::cli {
namespace {

class ScxmlSheetWriter {
  using Cell = detail::Cell;
  using Step = detail::ContentDraft;
  using State = ScxmlStates::State;
  using Row = detail::ParsedRow;
  using Spellings = std::map<std::string, std::string>;  // by the name in lower case

 public:
  ScxmlSheetWriter(const detail::ChartDraft& chart, detail::Diagnostics& found)
      : chart_(chart), found_(found), states_(chart, found), sheet_{chart.name.text, {chart.name.place.file}} {}

  detail::ParsedSheet run() && {
    survey();
    sheet_.rows.push_back({Row::Kind::header, chart_.name.place, {"state", "kind", "on", "if", "do", "to"}});
    for (std::size_t state = 0; state < states_.all().size() && !found_.full(); ++state) add_state(state);
    if (!chart_.declarations.variables.empty())
      sheet_.rows.push_back({Row::Kind::header, chart_.name.place, {"variable", "type", "start"}});
    Spellings names;
    for (const detail::VariableDraft& data : chart_.declarations.variables) {
      detail::check_name(data.name.text, "a variable", data.name, found_);
      check_case(data.name.text, data.name.place, names);
      sheet_.rows.push_back({Row::Kind::data, data.name.place, {data.name.text, data.type.text, data.start.text}});
    }
    return std::move(sheet_);
  }

 private:
  static std::string done_event(const State& state) { return "done.state." + state.id; }
  static void append(std::string& text, std::string_view separator, std::string_view more) {
    text.append(text.empty() ? "" : separator).append(more);
  }

  // A sheet's `done` reaches only the completed state, and only while it is complete. If that could matter, the final
  // states raise `done.state.ID` themselves.
  void survey() {
    bool waits_for_done = false;
    bool done_may_differ = false;
    for (const State& state : states_.all()) {
      done_may_differ |= state.is_parallel || state.id.find('.') != std::string::npos;
      for (const detail::RuleDraft* rule : state.rules) {
        done_may_differ |= rule->on.blank();
        for (const std::string& event : rule->transition->events) {
          if (event != "done" && event != "done.state" && !event.starts_with("done.state.")) continue;
          waits_for_done = true;
          done_may_differ |= event != done_event(state);
        }
        for (const Step& step : rule->transition->content) {
          done_may_differ |= step.kind == Step::Kind::raise || step.cell.text.starts_with("done.");
          if (step.kind != Step::Kind::send) continue;
          labels_of_event_[step.cell.text].insert(step.label);
          events_of_label_[step.label].insert(step.cell.text);
        }
      }
    }
    raises_done_ = waits_for_done && done_may_differ;
  }

  void check_case(const std::string& name, const detail::Place& place, Spellings& spellings) {
    const std::string& first = spellings.emplace(detail::fold(name), name).first->second;
    if (first == name) return;
    found_.error(place, fmt::format("a sheet ignores letter case, so {} and {} would be one name; rename one",
                                    detail::quoted(first), detail::quoted(name)));
  }

  std::string event_cell(const std::string& event, const detail::Place& place) {
    const Cell cell{event, place};
    if (!detail::check_event_name(cell.text, cell, found_)) return event;
    for (std::size_t dot = event.find('.'); dot != std::string::npos; dot = event.find('.', dot + 1))
      check_case(event.substr(0, dot), place, events_);
    check_case(event, place, events_);
    return event;
  }

  void add_row(const detail::Place& place, const std::string& on, const std::string& test, const std::string& actions,
               const std::string& target = {}) {
    if (std::max(test.size(), actions.size()) > detail::limits::cell_bytes)
      found_.error(place, "this is too long for one cell of a sheet");
    // A state's first rule shares the row that declares the state.
    Row& last = sheet_.rows.back();
    if (std::exchange(only_declares_, false)) {
      last = {Row::Kind::data, place, {last.cells[0], last.cells[1], on, test, actions, target}};
    } else {
      sheet_.rows.push_back({Row::Kind::data, place, {"", "", on, test, actions, target}});
    }
  }

  void add_state(std::size_t index) {
    const State& state = states_.all()[index];
    const State& parent = states_.all()[state.parent];
    if (index == 0 && state.rules.empty()) return;
    check_case(state.id, state.path.place, ids_);
    const bool raises_done = raises_done_ && state.is_final && state.parent != 0;
    std::string kind = index > 0 && parent.initial == index && parent.children[0] != index ? "initial" : "";
    if (state.is_parallel || (state.is_final && !raises_done)) append(kind, " ", state.is_final ? "final" : "parallel");
    sheet_.rows.push_back({Row::Kind::data, state.path.place, {state.path.text, kind, "", "", "", ""}});
    only_declares_ = true;
    for (const detail::RuleDraft* rule : state.rules) {
      rule->transition->occasion == detail::TransitionDraft::Occasion::transition ? add_transition(index, *rule)
                                                                                  : add_handler(*rule);
    }
    if (!raises_done) return;
    const detail::Place& place = state.path.place;
    add_row(place, "enter", {}, "raise " + event_cell(done_event(parent), place));
    for (const State* outer = &states_.all()[parent.parent]; outer->is_parallel;
         outer = &states_.all()[outer->parent]) {
      if (const std::string test = completion_test(*outer); !test.empty())
        add_row(place, "enter", test, "raise " + event_cell(done_event(*outer), place));
    }
  }

  // Returns empty text if the state is never complete.
  std::string completion_test(const State& state) const {
    std::string test;
    for (const std::size_t index : state.children) {
      const State& child = states_.all()[index];
      if (child.is_final) append(test, " or ", "in(" + child.id + ")");
      if (!state.is_parallel) continue;
      const std::string inner = completion_test(child);
      if (inner.empty()) return {};
      append(test, " and ", inner.find(" or ") == std::string::npos ? inner : "(" + inner + ")");
    }
    return test;
  }

  void add_transition(std::size_t source, const detail::RuleDraft& rule) {
    const detail::TransitionDraft& transition = *rule.transition;
    const detail::Place& place = rule.on.place;
    std::string on;
    bool has_value = true;
    for (const std::string& event : transition.events) {
      const bool is_done = !raises_done_ && event == done_event(states_.all()[source]);
      has_value = has_value && !event.empty() && !is_done;
      append(on, ", ",
             event.empty() ? "any"
             : is_done     ? "done"
                           : event_cell(event == "done" ? "done.state" : event, place));
    }
    std::string actions;
    for (const Step& step : transition.content) {
      if (step.kind == Step::Kind::when)
        found_.error(step.cell.place,
                     "a row of a sheet has no <if> among its actions; write a transition for each branch");
      if (const std::string action = action_of(step); !action.empty()) append(actions, "; ", action);
    }
    std::string test = rule.guard.text;
    if (transition.fields.size() > 1 ||
        (!transition.fields.empty() && (!has_value || transition.fields[0].type == detail::Type::boolean))) {
      found_.error(place, "Stance converts the data of an event only if it is one whole number, of a named event");
    } else if (!transition.fields.empty()) {
      test = with_value(test, transition.fields[0].name);
      actions = with_value(actions, transition.fields[0].name);
      if (transition.fields[0].type == detail::Type::real) {
        found_.warning({{}, place},
                       "the sheet reads " + detail::quoted(transition.fields[0].name) +
                           " as 'value', which is an int; if the game sends a fraction, give the event the "
                           "type float in an events table");
      }
    }
    add_row(place, on, test, actions, states_.target_cell(source, rule));
  }

  static std::string with_value(const std::string& text, const std::string& field) {
    std::string result;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = text.find(field, from)) != std::string::npos; from = at + field.size())
      result += text.substr(from, at - from) + "value";
    return result + text.substr(from);
  }

  // Each run of actions becomes a row, which repeats the tests of the <if> elements around it.
  void add_handler(const detail::RuleDraft& rule) {
    std::vector<std::string> tests;
    std::vector<std::set<std::string>> assigned;  // for each test: the variables that were set since it was made
    std::string actions;
    const auto finish_row = [&] {
      std::string test;
      for (const std::string& part : tests) append(test, " and ", tests.size() > 1 ? "(" + part + ")" : part);
      if (!actions.empty()) add_row(rule.on.place, rule.on.text, test, std::exchange(actions, {}));
    };
    for (const Step& step : rule.transition->content) {
      if (found_.full()) return;
      if (step.kind == Step::Kind::when || step.kind == Step::Kind::otherwise || step.kind == Step::Kind::end) {
        finish_row();
        if (step.kind == Step::Kind::otherwise) tests.back() = "not (" + tests.back() + ")";
        if (step.kind == Step::Kind::when) tests.push_back(step.cell.text);
        if (step.kind == Step::Kind::end) tests.pop_back();
        assigned.resize(tests.size());
        if (tests.size() > detail::limits::path_depth)
          return found_.error(step.cell.place, "this <if> has too many branches to be written as rows");
        continue;
      }
      for (std::size_t open = 0; open < tests.size(); ++open) {
        if (actions.empty() && mentions(tests[open], assigned[open])) {
          found_.error(step.cell.place,
                       "a sheet would test the 'cond' of the <if> again here, after an <assign> has "
                       "changed its data; move the <assign> below the <if>");
        }
        if (step.kind == Step::Kind::action) assigned[open].insert(step.cell.text.substr(0, step.cell.text.find(' ')));
      }
      if (const std::string action = action_of(step); !action.empty()) append(actions, "; ", action);
    }
    finish_row();
  }

  static bool mentions(const std::string& test, const std::set<std::string>& names) {
    for (detail::Lexer lexer{test, false}; lexer.peek().kind != detail::Token::Kind::end;) {
      if (names.contains(std::string{lexer.take().text})) return true;
    }
    return false;
  }

  std::string action_of(const Step& step) {
    switch (step.kind) {
      case Step::Kind::action: return step.cell.text;
      case Step::Kind::say: return speech_of(step);
      case Step::Kind::raise: return "raise " + mail_of(step);
      case Step::Kind::send: return "send " + mail_of(step);
      case Step::Kind::cancel: return cancels_of(step);
      default: return {};
    }
  }

  std::string mail_of(const Step& step) {
    std::string text = event_cell(step.cell.text, step.cell.place);
    if (step.seconds > 0) text += fmt::format(" after {}s", step.seconds);
    if (step.fields.empty()) return text;
    if (!chart_.scxml->sends_one_value(step) || step.fields[0].type != detail::Type::integer)
      found_.error(step.cell.place, "Stance converts the data of an event only if it is one whole number");
    return text + " with " + step.fields[0].value.text;
  }

  std::string cancels_of(const Step& step) {
    std::string text;
    for (const std::string& event : events_of_label_[step.label]) {
      if (labels_of_event_[event].size() > 1) {
        found_.error(step.cell.place,
                     "a sheet cancels by event and not by id, so it would also withdraw the other <send> of " +
                         detail::quoted(event));
      }
      if (text.size() > detail::limits::cell_bytes) break;
      append(text, "; ", "cancel " + event);
    }
    return text;
  }

  std::string speech_of(const Step& step) {
    std::string text;
    for (const Step::Piece& piece : step.speech) {
      if (piece.is_expression) text += "{" + piece.text + "}";
      for (const char letter : piece.is_expression ? std::string_view{} : piece.text)
        text.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    const char quote = text.find('"') == std::string::npos ? '"' : '\'';
    if (text.find(quote) != std::string::npos)
      found_.error(step.cell.place, "a sheet cannot say text that has both kinds of quote");
    return fmt::format("say {0}{1}{0}", quote, text);
  }

  const detail::ChartDraft& chart_;
  detail::Diagnostics& found_;
  ScxmlStates states_;
  detail::ParsedSheet sheet_;
  bool only_declares_ = false;  // The last row has only a state and its kind.
  bool raises_done_ = false;
  Spellings ids_;
  Spellings events_;
  std::map<std::string, std::set<std::string>> labels_of_event_;  // A <send> with no id has the empty label.
  std::map<std::string, std::set<std::string>> events_of_label_;
};

}  // namespace

std::optional<Draft> with_scxml_as_sheets(const Draft& draft, detail::Diagnostics& found) {
  const auto is_scxml = [](const detail::ChartDraft& chart) { return chart.scxml != nullptr; };
  if (std::ranges::none_of(detail::tables_of(draft).charts, is_scxml)) return draft;
  detail::WorldDraft world = detail::tables_of(draft);
  for (const detail::ChartDraft& chart : world.charts) {
    if (is_scxml(chart)) world.parsed_sheets.push_back(ScxmlSheetWriter{chart, found}.run());
  }
  if (found.failed()) return std::nullopt;
  std::ranges::stable_sort(world.parsed_sheets, {},
                           [](const detail::ParsedSheet& sheet) { return detail::fold(sheet.name); });
  return detail::draft_of(std::move(world));
}

}  // namespace stance::cli
