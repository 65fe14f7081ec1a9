// Guesses the encoding of text that does not state one.
#pragma once

#include <string_view>

namespace stance::detail {

/// "GBK", "Shift-JIS" or "Windows-1252"; empty for UTF-8, even if it is damaged.
std::string_view guess_encoding(std::string_view bytes);

}  // namespace stance::detail
