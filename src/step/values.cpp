#include "step/values.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "step/operations.hpp"

namespace stance::detail {

Value to_value(Type type, Word word, const Program& program, const Code& code) {
  switch (type) {
    case Type::integer: return as_int(word);
    case Type::real: return as_real(word);
    case Type::boolean: return word != 0;
    case Type::agent: return AgentId{word};
    case Type::text: return std::string_view{code.texts[word]};
    default: return std::string_view{program.options(type)[word]};
  }
}

Payload to_payload(Type type, Word word) {
  switch (type) {
    case Type::integer: return as_int(word);
    case Type::real: return as_real(word);
    case Type::boolean: return word != 0;
    case Type::agent: return AgentId{word};
    default: return {};
  }
}

void append_text(const Value& value, const Host& host, std::string& text) {
  std::array<char, 32> digits{};
  char* const last = digits.data() + digits.size();
  if (const auto* whole = std::get_if<std::int32_t>(&value)) {
    text.append(digits.data(), std::to_chars(digits.data(), last, *whole).ptr);
  } else if (const auto* real = std::get_if<float>(&value)) {
    // The sign of a NaN differs between processors.
    const double shown = std::isnan(*real) ? std::abs(*real) : *real;
    text.append(digits.data(), std::to_chars(digits.data(), last, shown, std::chars_format::general, 6).ptr);
  } else if (const auto* truth = std::get_if<bool>(&value)) {
    text += *truth ? "true" : "false";
  } else if (const auto* agent = std::get_if<AgentId>(&value)) {
    host.append_name(*agent, text);
  } else if (const auto* words = std::get_if<std::string_view>(&value)) {
    text += *words;
  }
}

}  // namespace stance::detail
