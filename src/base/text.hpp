// Small tools for UTF-8 text. None of them looks at the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stance::detail {

/// With ASCII letters in lower case.
std::string fold(std::string_view text);
bool same_name(std::string_view a, std::string_view b);

/// Without the ASCII space around it. The result always points into `text`.
std::string_view trim(std::string_view text);

/// The trimmed pieces between separators that stand outside parentheses.
std::vector<std::string_view> split(std::string_view text, char separator);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_digits(std::string_view text);
/// Nothing unless the text is digits alone. A number too large for the type saturates.
std::optional<std::uint64_t> whole_number(std::string_view text);

/// "30" for `30.0`, or for `30.000000000000004` as a formula leaves it. Nothing for `30.5`, or what is not a number.
std::optional<std::string> as_whole_number(std::string_view text);

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 1;
  bool valid = false;
};

/// The first character of text that is not empty.
CodePoint first_code_point(std::string_view text);

/// How many bytes at the start are letters of any script, digits or `_`.
std::size_t word_length(std::string_view text);

std::string in_quotes(std::string_view text);
/// In single quotes for a message, cut short if long. As an object, it cannot lose a std::string to std::quoted.
inline constexpr auto& quoted = in_quotes;

/// With thousands separated: 16,000,000.
std::string with_commas(std::uint64_t number);

/// Such as "1 argument" or "2 arguments".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace stance::detail
