#include "runtime/values.hpp"

#include <array>
#include <charconv>

#include "base/text.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {

Value to_value(Type type, Word word, const Program& program, const Code& code) {
  switch (type) {
    case Type::integer: return as_int(word);
    case Type::real: return as_real(word);
    case Type::boolean: return word != 0;
    case Type::agent: return AgentId{word};
    case Type::text: return std::string_view{code.texts[word]};
    default: break;
  }
  // A bound enum may hold a number that has no option.
  const std::vector<std::string>& options = program.options(type, code);
  return word < options.size() ? Value{std::string_view{options[word]}} : Value{as_int(word)};
}

std::optional<Word> to_word(const Value& value, Type type, const Program& program) {
  if (const auto* whole = std::get_if<std::int32_t>(&value)) {
    if (type == Type::integer) return word_of(*whole);
    if (type == Type::real) return word_of(static_cast<float>(*whole));
    if (type >= Type::first_options && word_of(*whole) < program.options(type).size()) return word_of(*whole);
  }
  if (const auto* real = std::get_if<float>(&value); real != nullptr && type == Type::real) return word_of(*real);
  if (const auto* truth = std::get_if<bool>(&value); truth != nullptr && type == Type::boolean) return word_of(*truth);
  if (const auto* agent = std::get_if<AgentId>(&value); agent != nullptr && type == Type::agent) return agent->number;
  const auto* name = std::get_if<std::string_view>(&value);
  const Symbol* option = name == nullptr ? nullptr : program.symbols.find(*name);
  if (option != nullptr && option->kind == Symbol::Kind::option && option->type == type) return option->index;
  return std::nullopt;
}

Word value_in(const IncomingMessage& message, Type type) {
  if (message.payload == nullptr) return message.type == type ? message.value : 0;
  const Payload& payload = *message.payload;
  const std::int32_t whole = data_of(payload).whole;
  switch (type) {
    case Type::integer: return word_of(whole);
    // C++ does not know the event's type, so its int becomes a float here, as a sheet's does when it is sent.
    case Type::real: return word_of(payload.get<float>().value_or(static_cast<float>(whole)));
    case Type::boolean: return word_of(payload.get<bool>().value_or(false));
    default: return payload.get<AgentId>().value_or(AgentId{}).number;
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
    const double shown = is_nan(*real) ? magnitude(*real) : *real;
    text.append(digits.data(), std::to_chars(digits.data(), last, shown, std::chars_format::general, 6).ptr);
  } else if (const auto* truth = std::get_if<bool>(&value)) {
    text += *truth ? "true" : "false";
  } else if (const auto* agent = std::get_if<AgentId>(&value)) {
    host.append_name(*agent, text);
  } else if (const auto* words = std::get_if<std::string_view>(&value)) {
    text += *words;
  }
}

std::string explain_wrong_type(const SlotInfo& variable, const Value& value, const Program& program, const Host& host) {
  std::string text;
  append_text(value, host, text);
  return quoted(variable.name) + " is " + program.describe(variable.type) + ", and cannot be set to " + quoted(text);
}

}  // namespace stance::detail
