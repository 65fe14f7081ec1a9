// Writes the output of --why for a terminal. The sentences come from sentences.hpp, which the page also uses.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "inspection/outputs.hpp"
#include "studio/sentences/rows.hpp"
#include "studio/sentences/sentences.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

using nlohmann::json;

// Formats a value of the trace in the same way as `formatValue` in the page's trace.js.
std::string value_text(const json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (value.is_object()) return value_text(value.at("fields"));
  if (value.is_null()) return "not a finite number";
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : value.dump();
}

// Returns the entry that is in effect on a tick. Each entry starts with its tick, and is stored only if it is a change.
json::const_iterator entry_at(const json& entries, std::int64_t tick) {
  const auto has_started = [&](const json& entry) { return entry.at(0) <= tick; };
  return std::partition_point(entries.begin(), entries.end(), has_started) - 1;
}

// Returns the value that is in effect on a tick, from a list that alternates ticks and values.
const json& value_on(const json& changes, std::int64_t tick) {
  std::size_t index = changes.size() - 2;
  while (index > 0 && changes[index] > tick) index -= 2;
  return changes[index + 1];
}

std::string heading_of(const std::string& name, std::int64_t tick, double rate, const StreamInfo& stream) {
  const double seconds = static_cast<double>(tick) / rate;
  return stream.styled(Style::bold, fmt::format("{} on tick {} ({:g}s)", printable(name), tick, seconds)) + "\n";
}

Style sentence_style(Sentence::Kind kind) {
  switch (kind) {
    case Sentence::Kind::ran:
    case Sentence::Kind::chosen: return Style::green;
    case Sentence::Kind::failed: return Style::red;
    case Sentence::Kind::skipped: return Style::yellow;
    case Sentence::Kind::waiting: return Style::dim;
    case Sentence::Kind::note: break;
  }
  return Style::plain;
}

std::string terms_text(const std::vector<Sentence::Term>& terms, const json& step) {
  std::vector<std::string> texts;
  texts.reserve(terms.size());
  for (const auto& [name, field] : terms) texts.push_back(printable(name) + " = " + value_text(step[field]));
  return fmt::format("{}", fmt::join(texts, ", "));
}

// Returns a table of the choices, their weights, and the values that each weight read.
std::string weight_lines(const std::vector<Sentence::Weight>& weights, const json& step, const StreamInfo& stream) {
  constexpr std::size_t widest = 40;
  const auto amount_of = [&](const Sentence::Weight& weight) {
    if (!weight.field) return fmt::format("({})", no_choice_note);
    return value_text(step[*weight.field]) + (weight.is_greatest ? fmt::format(" ({})", greatest_note) : "");
  };
  std::size_t name_width = 0;
  std::size_t amount_width = 0;
  for (const Sentence::Weight& weight : weights) {
    name_width = std::clamp(columns(printable(weight.to)), name_width, widest);
    amount_width = std::max(amount_width, columns(amount_of(weight)));
  }
  std::string text;
  for (const Sentence::Weight& weight : weights) {
    const std::string choice = padded(printable(weight.to), name_width) + "  " +
                               padded(amount_of(weight), weight.terms.empty() ? 0 : amount_width + 2);
    text += fmt::format("        {}{}\n", stream.styled(weight.is_greatest ? Style::bold : Style::plain, choice),
                        terms_text(weight.terms, step));
  }
  return text;
}

std::string constants_line(const std::string& heading, const json& constants) {
  std::vector<std::string> texts;
  for (const json& constant : constants)
    texts.push_back(value_text(constant.at(0)) + " = " + value_text(constant.at(1)));
  return texts.empty() ? "" : fmt::format("  {}: {}\n", heading, fmt::join(texts, ", "));
}

class WhyWriter {
 public:
  WhyWriter(const json& trace, const json& agent, std::int64_t tick, const StreamInfo& stream)
      : trace_(trace),
        agent_(agent),
        chart_(trace.at("charts").at(agent.at("chart").get<std::size_t>())),
        rate_(trace.at("rate")),
        tick_(tick),
        stream_(stream) {}

  std::string text() const {
    std::string text = heading_of(agent_.at("name"), tick_, rate_, stream_);
    if (tick_ > agent_.at("first")) text += "  Was in " + active_states(tick_ - 1) + "\n";
    text += step_lines();
    if (!agent_.contains("removed") || tick_ < agent_.at("last")) text += "  Is in " + active_states(tick_) + "\n";
    return text + status_lines() + variables_line() + shared_line() + constants_lines() + under_way_lines();
  }

 private:
  std::string step_lines() const {
    constexpr std::size_t max_steps_of_endless_loop = 40;
    json entry = *entry_at(agent_.at("why"), tick_);
    remove_redundant_steps(entry);
    const bool is_stopped = entry.back().is_array() && entry.back().at(0) == "x";
    const std::size_t count = entry.size() - (is_stopped ? 2 : 1);
    const bool is_full = is_stopped && entry.back().size() > 1;
    const std::size_t listed = is_stopped ? std::min(count, max_steps_of_endless_loop) : count;
    std::string text;
    for (std::size_t index = 1; index <= listed; ++index) text += step_text(entry[index]);
    if (listed < count) text += "  … and so on\n";
    if (is_stopped) return fmt::format("{}  {}\n", text, is_full ? full_notice : stopped_notice);
    if (has_finished()) return fmt::format("{}  {}\n", text, finished_notice);
    return count == 0 ? fmt::format("  {}\n", idle_notice) : text;
  }

  // A row's step takes two lines: the row's cells, and then the sentence. Each weight adds a line. Any other step is
  // only its sentence.
  std::string step_text(const json& step) const {
    const Sentence sentence = sentence_of(step, chart_);
    const std::string words = phrase_text(sentence.words, step);
    if (step.at(0).is_string()) return "  " + words + "\n";

    const json& row = chart_.at("rows").at(step[0].get<std::size_t>());
    const Style style = sentence_style(sentence.kind);
    return fmt::format("  {} {}  {}\n      {}{}{}\n{}", stream_.styled(style, sentence.symbol),
                       printable(row_text(row, chart_)),
                       stream_.styled(Style::dim, "(" + printable(origin_of(row)) + ")"), stream_.styled(style, words),
                       sentence.terms.empty() ? "" : " ", terms_text(sentence.terms, step),
                       weight_lines(sentence.weights, step, stream_));
  }

  // Says how the agent's clock runs at the end of the tick, and what it keeps.
  std::string status_lines() const {
    std::string text;
    if (!agent_.contains("status") || agent_["status"].at(0).at(0) > tick_) return text;
    const json& entry = *entry_at(agent_["status"], tick_);
    for (auto step = entry.begin() + 1; step != entry.end(); ++step) text += step_text(*step);
    return text;
  }

  std::string phrase_text(const Phrase& phrase, const json& step) const {
    std::string words;
    for (const Span& span : phrase) words += span_text(span, step);
    return words;
  }

  std::string span_text(const Span& span, const json& step) const {
    const std::string text = span_content(span, step);
    return span.font == Span::Font::code ? '`' + text + '`' : span.font == Span::Font::quote ? '"' + text + '"' : text;
  }

  std::string span_content(const Span& span, const json& step) const {
    const json& value = step.at(span.field);
    switch (span.placeholder) {
      case Span::Placeholder::value: return value_text(value);
      case Span::Placeholder::state_path: return state_path(value);
      case Span::Placeholder::sender_name: return agent_name(value, "the game");
      case Span::Placeholder::time_until: return duration_text(value.get<double>() - static_cast<double>(tick_));
      case Span::Placeholder::recipient_name: return agent_name(value, "none");
      case Span::Placeholder::tick: return fmt::format("tick {:.0f}", value.get<double>());
      case Span::Placeholder::tick_before: return fmt::format("tick {}", tick_ - value.get<std::int64_t>());
      case Span::Placeholder::tick_after: return fmt::format("tick {}", tick_ + value.get<std::int64_t>());
      case Span::Placeholder::variable_name: return variable_name(value);
      case Span::Placeholder::variable_value:
        return variable_text(value, span.field + 1 < step.size() ? step[span.field + 1] : final_value(value));
      case Span::Placeholder::none: break;
    }
    return printable(span.text);
  }

  std::string duration_text(double ticks) const {
    const bool is_countable = ticks >= 0 && ticks < 1e15;
    return fmt::format("{} ({:.2f}s)",
                       is_countable ? counted(static_cast<std::size_t>(ticks), "tick") : fmt::format("{} ticks", ticks),
                       std::round(ticks / rate_ * 100) / 100);
  }

  std::string state_path(const json& state) const {
    return value_text(chart_.at("states").at(state.get<std::size_t>()).at("path"));
  }

  std::string agent_name(const json& id, const char* name_of_zero) const {
    return id == 0 ? name_of_zero : printable(trace_.at("names").value(id.dump(), "agent " + id.dump()));
  }

  bool has_finished() const {
    const json& now = *entry_at(agent_.at("states"), tick_);
    if (now.size() != 2) return false;
    const json& state = chart_.at("states").at(now[1].get<std::size_t>());
    return state.at("kind") == "final" && state.at("parent") == 0;
  }

  // Returns the innermost states that are active on a tick, each with the tick on which it became active.
  std::string active_states(std::int64_t tick) const {
    const json& timeline = agent_.at("states");
    const auto now = entry_at(timeline, tick);
    std::vector<std::string> states;
    for (auto leaf = now->begin() + 1; leaf != now->end(); ++leaf) {
      const auto has_leaf = [&](const json& entry) {
        return std::find(entry.begin() + 1, entry.end(), *leaf) != entry.end();
      };
      auto since = now;
      while (since != timeline.begin() && has_leaf(*(since - 1))) --since;
      const std::optional<std::int64_t> entered = latest_entry(*leaf, since->at(0), tick);
      const bool began_before_recording = !entered && since == timeline.begin() && since->at(0) != 0;
      states.push_back(fmt::format("{} since tick {}{}", stream_.styled(Style::bold, state_path(*leaf)),
                                   entered.value_or(since->at(0).get<std::int64_t>()),
                                   began_before_recording ? " or before" : ""));
    }
    return states.empty() ? "no state" : fmt::format("{}", fmt::join(states, ", and "));
  }

  // The timeline does not show a state that is left and entered again within one tick, but the steps do.
  std::optional<std::int64_t> latest_entry(const json& state, std::int64_t earliest, std::int64_t tick) const {
    const json& why = agent_.at("why");
    const json step = json::array({"+", state});
    for (auto entry = entry_at(why, tick); tick >= earliest; --entry) {
      if (std::find(entry->begin(), entry->end(), step) != entry->end()) return tick;
      if (entry == why.begin()) break;
      tick = entry->at(0).get<std::int64_t>() - 1;
    }
    return std::nullopt;
  }

  std::string variable_name(std::size_t slot) const { return value_text(chart_.at("variables").at(slot).at("name")); }

  // Returns the value that a variable has at the end of the tick.
  const json& final_value(std::size_t slot) const { return value_on(agent_.at("values").at(slot), tick_); }

  std::string variable_text(std::size_t slot, const json& value) const {
    const json& variable = chart_.at("variables").at(slot);
    if (variable.at("type") == "options") return value_text(variable.at("options").at(value.get<std::size_t>()));
    return variable.at("type") == "agent" ? agent_name(value, "none") : value_text(value);
  }

  std::string variables_line() const {
    std::vector<std::string> variables;
    for (std::size_t slot = 0; slot < agent_.at("values").size(); ++slot) {
      variables.push_back(variable_name(slot) + " = " + variable_text(slot, final_value(slot)));
    }
    return variables.empty() ? "" : fmt::format("  With {}\n", fmt::join(variables, ", "));
  }

  std::string shared_line() const {
    if (!trace_.contains("shared")) return "";
    std::vector<std::string> variables;
    for (const json& variable : trace_["shared"]) {
      const json& changes = variable.at("values");
      if (changes.at(0) > tick_ || variable.at("last") < tick_) continue;
      variables.push_back(value_text(variable.at("name")) + " = " + value_text(value_on(changes, tick_)));
    }
    return variables.empty() ? "" : fmt::format("  Shared: {}\n", fmt::join(variables, ", "));
  }

  // Returns true if the state was active when the tick began or when it ended.
  bool is_in_use(const json& state) const {
    for (const std::int64_t tick : {std::max(tick_ - 1, agent_.at("first").get<std::int64_t>()), tick_}) {
      const json& leaves = *entry_at(agent_.at("states"), tick);
      for (auto leaf = leaves.begin() + 1; leaf != leaves.end(); ++leaf) {
        const json* inner = &*leaf;
        while (*inner > state) inner = &chart_.at("states").at(inner->get<std::size_t>()).at("parent");
        if (*inner == state) return true;
      }
    }
    return false;
  }

  std::string constants_lines() const {
    std::string text = constants_line("Constants", chart_.at("constants"));
    for (const json& part : chart_.value("parts", json::array())) {
      if (!is_in_use(part.at("state"))) continue;
      text +=
          constants_line(fmt::format("Constants of {} in {}", value_text(part.at("name")), state_path(part["state"])),
                         part.at("constants"));
    }
    return text;
  }

  // The recording of --why ends on its tick, so the letters that are pending in the trace are under way on that tick.
  std::string under_way_lines() const {
    constexpr std::size_t most_listed = 20;
    std::string text;
    std::size_t count = 0;
    for (const json& letter : trace_.at("undelivered")) {
      const bool is_own = letter.at(1) == agent_.at("id") || letter.at(2) == agent_.at("id");
      if (letter.back() != "w" || !is_own || ++count > most_listed) continue;
      text += "  " + phrase_text(under_way_sentence(letter), letter) + "\n";
    }
    if (count <= most_listed) return text;
    return fmt::format("{}  … and {} under way\n", text, counted(count - most_listed, "more letter"));
  }

  const json& trace_;
  const json& agent_;
  const json& chart_;
  double rate_;
  std::int64_t tick_;
  const StreamInfo& stream_;
};

}  // namespace

std::optional<std::string> explanation(const json& trace, const std::string& name, std::int64_t tick,
                                       const StreamInfo& stream) {
  // After a reload, the trace has a second entry for the same agent.
  for (const json& agent : trace.at("agents")) {
    if (agent.at("first") <= tick && tick <= agent.at("detail")) return WhyWriter{trace, agent, tick, stream}.text();
  }
  if (tick < trace.at("first") || tick > trace.at("last")) return std::nullopt;
  const json& agents = trace.at("agents");
  const std::string heading = heading_of(name, tick, trace.at("rate"), stream);
  if (!agents.empty() && agents.back().contains("removed") && agents.back().at("last") < tick)
    return fmt::format("{}  Is not in the world. It was removed on tick {}.\n", heading, agents.back()["last"].dump());
  // The recording may have begun after the agent's removal.
  const std::string or_removed = trace["first"] == 0 ? "" : ", or was removed before tick " + trace["first"].dump();
  return fmt::format("{}  Is not in the world. It has not been spawned yet{}.\n", heading, or_removed);
}

}  // namespace stance::cli
