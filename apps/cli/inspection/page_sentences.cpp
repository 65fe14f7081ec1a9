// Adds the sentences of sentences.hpp to a trace, as the JSON that the page's sentences.js reads.
#include <nlohmann/json.hpp>

#include "inspection/outputs.hpp"
#include "inspection/rows.hpp"
#include "inspection/sentences.hpp"

namespace stance::cli {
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

json sentence_json(const json& step, const json& chart) {
  const Sentence sentence = sentence_of(step, chart);
  json result{
      {"kind", css_class_of(sentence.kind)}, {"symbol", sentence.symbol}, {"words", phrase_json(sentence.words)}};
  for (const auto& [name, field] : sentence.terms) result["terms"].push_back(json::array({name, field}));
  if (sentence.kind == Sentence::Kind::chosen) {
    result["reason"] = phrase_json(reason_of(chart.at("rows").at(step[0].get<std::size_t>())));
  }
  return result;
}

// Keys that would be false are left out, to keep the page small.
json row_json(const json& row) {
  json result{{"location", location_of(row)}};
  const RowTarget target = target_of_row(row);
  if (is_hook(row)) result["isHook"] = true;
  if (target == RowTarget::back) result["goesBack"] = true;
  if (target == RowTarget::weighted) result["isWeighted"] = true;
  if (waits_for_event(row)) result["isEvent"] = true;
  if (waits_for_event(row) && target != RowTarget::none) result["listening"] = phrase_json(listening_sentence(row));
  return result;
}

}  // namespace

void add_sentences(json& trace) {
  trace["notices"] = {{"idle", idle_notice}, {"finished", finished_notice}, {"stopped", stopped_notice}};
  for (json& chart : trace.at("charts")) {
    for (json& row : chart.at("rows")) row["info"] = row_json(row);
    chart["sentences"] = json::object();
  }
  for (json& agent : trace.at("agents")) {
    json& chart = trace["charts"].at(agent.at("chart").get<std::size_t>());
    json& sentences = chart["sentences"];
    for (json& entry : agent.at("why")) {
      remove_redundant_steps(entry);
      for (auto step = entry.begin() + 1; step != entry.end(); ++step) {
        json& sentence = sentences[sentence_key(*step)];
        if (sentence.is_null()) sentence = sentence_json(*step, chart);
      }
    }
  }
}

}  // namespace stance::cli
