// Adds the sentences of sentences.hpp to a trace, as the JSON that the page's sentences.js reads.
#include <nlohmann/json.hpp>
#include <vector>

#include "studio/sentences/packed_trace.hpp"
#include "studio/sentences/rows.hpp"
#include "studio/sentences/sentences.hpp"

namespace stance::studio {
namespace {

using nlohmann::json;

// Returns the HTML element that shows a font.
const char* element_of(Span::Font font) {
  switch (font) {
    case Span::Font::bold: return "b";
    case Span::Font::code: return "code";
    case Span::Font::quote: return "q";
    case Span::Font::plain: break;
  }
  return "span";
}

const char* name_of(Span::Placeholder placeholder) {
  switch (placeholder) {
    case Span::Placeholder::state_path: return "statePath";
    case Span::Placeholder::sender_name: return "senderName";
    case Span::Placeholder::time_until: return "timeUntil";
    case Span::Placeholder::recipient_name: return "recipientName";
    case Span::Placeholder::tick: return "tick";
    case Span::Placeholder::tick_before: return "tickBefore";
    case Span::Placeholder::tick_after: return "tickAfter";
    case Span::Placeholder::variable_name: return "variableName";
    case Span::Placeholder::variable_value: return "variableValue";
    case Span::Placeholder::value:
    case Span::Placeholder::none: break;
  }
  return "value";
}

// Returns the sentence's class in page.css.
const char* css_class_of(Sentence::Kind kind) {
  switch (kind) {
    case Sentence::Kind::ran: return "ran";
    case Sentence::Kind::chosen: return "chosen";
    case Sentence::Kind::failed: return "failed";
    case Sentence::Kind::skipped: return "skipped";
    case Sentence::Kind::waiting: return "waiting";
    case Sentence::Kind::note: break;
  }
  return "note";
}

json span_json(const Span& span) {
  if (span.placeholder != Span::Placeholder::none) {
    return json::array({element_of(span.font), span.field, name_of(span.placeholder)});
  }
  if (span.font == Span::Font::plain) return span.text;
  json result = json::array({element_of(span.font), span.text});
  if (!span.tooltip.empty()) result.push_back(span.tooltip);
  return result;
}

json phrase_json(const Phrase& phrase) {
  json spans = json::array();
  for (const Span& span : phrase) spans.push_back(span_json(span));
  return spans;
}

json terms_json(const std::vector<Sentence::Term>& terms) {
  json list = json::array();
  for (const auto& [name, field] : terms) list.push_back(json::array({name, field}));
  return list;
}

json weight_json(const Sentence::Weight& weight) {
  json result{{"to", weight.to}, {"terms", terms_json(weight.terms)}};
  if (weight.field) result["field"] = *weight.field;
  if (weight.is_greatest || !weight.field) result["note"] = weight.is_greatest ? greatest_note : no_choice_note;
  return result;
}

json sentence_json(const json& step, const json& chart) {
  const Sentence sentence = sentence_of(step, chart);
  json result{
      {"kind", css_class_of(sentence.kind)}, {"symbol", sentence.symbol}, {"words", phrase_json(sentence.words)}};
  if (!sentence.terms.empty()) result["terms"] = terms_json(sentence.terms);
  for (const Sentence::Weight& weight : sentence.weights) result["weights"].push_back(weight_json(weight));
  if (sentence.kind == Sentence::Kind::chosen) {
    result["reason"] = phrase_json(reason_of(chart.at("rows").at(step[0].get<std::size_t>())));
  }
  return result;
}

// To keep the page small, false keys are left out, and so is the listening sentence of a state that was never active.
json row_json(const json& row, bool was_active) {
  json result{{"location", location_of(row)}};
  const RowTarget target = target_of_row(row);
  if (is_hook(row)) result["isHook"] = true;
  if (target == RowTarget::back) result["goesBack"] = true;
  if (target == RowTarget::weighted) result["isWeighted"] = true;
  if (target == RowTarget::best) result["isBest"] = true;
  if (row.contains("used_at")) result["usedAt"] = location_of(row["used_at"]);
  if (waits_for_event(row)) result["isEvent"] = true;
  if (was_active && waits_for_event(row) && target != RowTarget::none) {
    result["listening"] = phrase_json(listening_sentence(row));
  }
  return result;
}

// Sets the flag of each state that the agent's timeline has, and of the ancestors of those states.
void mark_active_states(const json& agent, const json& chart, std::vector<bool>& was_active) {
  for (const json& leaf : agent.at("leaves")) {
    for (std::size_t state = leaf; !was_active.at(state);) {
      was_active[state] = true;
      if (state != 0) state = chart.at("states").at(state).at("parent");
    }
  }
}

void add_step_sentences(const json& agent, json& chart) {
  json& sentences = chart["sentences"];
  for (const auto& [key, step] : agent.at("examples").items()) {
    if (!sentences.contains(key)) sentences[key] = sentence_json(step, chart);
  }
}

void add_causes(json& chart) {
  for (const auto& [row, words, miss] : rows_that_never_fired(chart)) {
    json& info = chart.at("rows")[row].at("info");
    info["cause"] = phrase_json(words);
    if (miss != nullptr) info["tried"] = {{"tick", miss->at(3)}, {"id", miss->at(4)}, {"name", miss->at(5)}};
  }
}

}  // namespace

void add_sentences(json& trace) {
  trace["notices"] = {
      {"idle", idle_notice}, {"finished", finished_notice}, {"stopped", stopped_notice}, {"full", full_notice}};
  json& charts = trace.at("charts");
  std::vector<std::vector<bool>> was_active;
  for (json& chart : charts) {
    chart["sentences"] = json::object();
    was_active.emplace_back(chart.at("states").size());
  }
  for (json& agent : trace.at("agents")) {
    const std::size_t index = agent.at("chart");
    add_step_sentences(agent, charts.at(index));
    mark_active_states(agent, charts[index], was_active[index]);
    agent.erase("examples");
    agent.erase("leaves");
  }
  for (std::size_t index = 0; index < charts.size(); ++index) {
    for (json& row : charts[index].at("rows")) row["info"] = row_json(row, was_active[index].at(row.at("state")));
    add_causes(charts[index]);
  }
}

}  // namespace stance::studio
