#include "studio/sentences/time_sentences.hpp"

#include "studio/sentences/phrase.hpp"

namespace stance::studio {
namespace {

Phrase until_end_of(std::size_t field) {
  return concat("until the end of ", field_span(field, Span::Font::plain, Span::Placeholder::tick));
}

std::optional<Sentence> clock_sentence(const nlohmann::json& step) {
  using enum Sentence::Kind;
  const nlohmann::json& kind = step.at(0);
  const Span scale = field_span(1, Span::Font::bold);
  if (kind == "T") return Sentence{note, "=", concat("Set timescale to ", scale, ".")};
  if (kind == "F") return Sentence{note, "❄", concat("Froze ", until_end_of(1), ".")};
  if (kind == "z") return Sentence{skipped, "❄", concat("Missed this tick, because it was frozen.")};
  if (kind == "Z") return Sentence{skipped, "‖", concat("Missed this tick, because its timescale stops its clock.")};
  if (kind == "I") return Sentence{note, "❄", concat("Is frozen ", until_end_of(1), ".")};
  if (kind == "S") return Sentence{note, "×", concat("Runs with timescale = ", scale, ".")};
  if (kind == "H") return Sentence{note, "‖", concat("Misses every tick while timescale = ", scale, ".")};
  return std::nullopt;
}

Phrase keeping_time(const nlohmann::json& step) {
  constexpr std::size_t field = 4;
  if (step.at(field).is_null()) return concat(" until something takes it.");
  if (step[field].is_array()) return concat(". The time for that does not run out while its clock is stopped.");
  return concat(" ", until_end_of(field), ".");
}

// Such a step is its kind, the events, the sender and the value. Two kinds also have the last tick of the keeping.
std::optional<Sentence> kept_sentence(const nlohmann::json& step) {
  using enum Sentence::Kind;
  const nlohmann::json& kind = step.at(0);
  const Phrase message =
      concat(field_span(1, Span::Font::bold), " from ",
             field_span(2, Span::Font::plain, Span::Placeholder::sender_name), value_phrase(step, 3));
  if (kind == "k") return Sentence{note, "↧", concat("Kept ", message, keeping_time(step))};
  if (kind == "K") return Sentence{note, "↧", concat("Keeps ", message, keeping_time(step))};
  if (kind == "j") return Sentence{note, "↥", concat("Took out the kept ", message, ".")};
  if (kind == "L") return Sentence{note, "↧", concat("Left the kept ", message, " waiting, as no row would take it.")};
  if (kind == "d") return Sentence{failed, "✗", concat("Dropped the kept ", message, ", because its time was up.")};
  if (kind != "M") return std::nullopt;
  return Sentence{note, "…", concat("Keeps ", field_span(1, Span::Font::bold), " messages in all.")};
}

}  // namespace

std::optional<Sentence> time_sentence(const nlohmann::json& step) {
  if (std::optional<Sentence> sentence = clock_sentence(step)) return sentence;
  return kept_sentence(step);
}

}  // namespace stance::studio
