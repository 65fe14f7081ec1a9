// Words as games and people see them.
#pragma once

#include <optional>
#include <string>

#include "runtime/execution_context.hpp"

namespace stance::detail {

/// `code` holds the text, if the word is one.
Value to_value(Type type, Word word, const Program& program, const Code& code);
Payload to_payload(Type type, Word word);
/// Nothing if a variable of this type cannot take the value.
std::optional<Word> to_word(const Value& value, Type type, const Program& program);
/// `value`, for a row that expects this type.
Word value_in(const IncomingMessage& message, Type type);

/// As `say` prints it.
void append_text(const Value& value, const Host& host, std::string& text);

}  // namespace stance::detail
