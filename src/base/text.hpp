// Small tools for UTF-8 text. None of them looks at the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stance::detail {

/// Returns the text with its ASCII letters in lower case.
std::string fold(std::string_view text);
bool same_name(std::string_view a, std::string_view b);

/// Removes the ASCII white space around the text. The result always points into `text`.
std::string_view trim(std::string_view text);

/// Splits the text at separators that are outside parentheses, and trims each piece.
std::vector<std::string_view> split(std::string_view text, char separator);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_digits(std::string_view text);
bool is_plain_ascii(std::string_view text);
/// Returns nothing unless the text is only digits. A number that is too large becomes the largest value.
std::optional<std::uint64_t> whole_number(std::string_view text);

/// Returns "30" for `30.0`, and for a formula's `30.000000000000004`. Returns nothing for `30.5` or other text.
std::optional<std::string> as_whole_number(std::string_view text);

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 1;
  bool valid = false;
};

/// Decodes the first character. The text must not be empty.
CodePoint first_code_point(std::string_view text);

/// Counts the bytes at the start that are letters of any script, digits or `_`.
std::size_t word_length(std::string_view text);

std::string in_quotes(std::string_view text);
/// Quotes and shortens text for a message. It is an object so that argument-dependent lookup cannot pick std::quoted.
inline constexpr auto& quoted = in_quotes;

/// Returns the shortest text that reads back as the same number.
std::string shortest_text(float number);
std::string shortest_text(double number);

/// Returns the number with its thousands separated, such as "16,000,000".
std::string with_commas(std::uint64_t number);

/// Returns text such as "1 argument" or "2 arguments".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace stance::detail
