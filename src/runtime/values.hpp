// Converts between the engine's words and the values, payloads and text that games and people see.
#pragma once

#include <optional>
#include <string>

#include "runtime/execution_context.hpp"

namespace stance::detail {

/// `code` is needed when the type is text.
Value to_value(Type type, Word word, const Program& program, const Code& code);
Payload to_payload(Type type, Word word);
/// Returns nothing if a variable of this type cannot take the value.
std::optional<Word> to_word(const Value& value, Type type, const Program& program);
/// An error message for when `to_word` has failed.
std::string explain_wrong_type(const SlotInfo& variable, const Value& value, const Program& program, const Host& host);

/// What `value` reads in a rule that expects this type. It is 0 if the message has another type.
Word value_in(const IncomingMessage& message, Type type);

/// Appends the value as `say` prints it.
void append_text(const Value& value, const Host& host, std::string& text);

}  // namespace stance::detail
