// Puts the phrases of sentences.hpp together.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "studio/sentences/sentences.hpp"

namespace stance::studio {

inline Span bold_span(std::string text) { return {std::move(text), Span::Font::bold}; }
inline Span code_span(std::string text) { return {std::move(text), Span::Font::code}; }
inline Span field_span(std::size_t field, Span::Font font, Span::Placeholder placeholder = Span::Placeholder::value) {
  return {.font = font, .placeholder = placeholder, .field = field};
}

inline void append_to_phrase(Phrase& phrase, const Span& span) {
  const auto is_plain = [](const Span& part) {
    return part.font == Span::Font::plain && part.placeholder == Span::Placeholder::none;
  };
  if (!phrase.empty() && is_plain(phrase.back()) && is_plain(span)) {
    phrase.back().text += span.text;
  } else {
    phrase.push_back(span);
  }
}
inline void append_to_phrase(Phrase& phrase, const char* text) {
  if (*text != '\0') append_to_phrase(phrase, Span{text});
}
inline void append_to_phrase(Phrase& phrase, const Phrase& more) {
  for (const Span& span : more) append_to_phrase(phrase, span);
}

/// Joins string literals, spans and phrases.
Phrase concat(const auto&... parts) {
  Phrase phrase;
  (append_to_phrase(phrase, parts), ...);
  return phrase;
}

/// Returns the words and then the field, or nothing if the field is missing or null.
inline Phrase optional_field(const nlohmann::json& step, const char* words, std::size_t field,
                             Span::Placeholder placeholder = Span::Placeholder::value) {
  if (field >= step.size() || step[field].is_null()) return {};
  return concat(words, field_span(field, Span::Font::plain, placeholder));
}

/// The value of a message is an object if its event has fields.
inline Phrase value_phrase(const nlohmann::json& step, std::size_t field) {
  return optional_field(step, field < step.size() && step[field].is_object() ? " with " : " with the value ", field);
}

}  // namespace stance::studio
