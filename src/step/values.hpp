// Words as games and people see them.
#pragma once

#include <string>

#include "step/turn.hpp"

namespace stance::detail {

/// `code` holds the text, if the word is one.
Value to_value(Type type, Word word, const Program& program, const Code& code);
Payload to_payload(Type type, Word word);

/// As `say` prints it.
void append_text(const Value& value, const Host& host, std::string& text);

}  // namespace stance::detail
