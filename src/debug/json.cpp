#include "debug/json.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace stance::detail {
namespace {

template <class Real>
std::string shortest_json(Real number) {
  std::array<char, 32> digits{};
  if (!std::isfinite(number)) return "null";
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

}  // namespace

std::string json_text(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const CodePoint letter = first_code_point(text);
    if (!letter.valid) {
      json += "\\ufffd";
    } else if (letter.value < ' ') {
      json.append(letter.value < 16 ? "\\u000" : "\\u001").push_back("0123456789abcdef"[letter.value % 16]);
    } else {
      json.append(letter.value == '"' || letter.value == '\\' ? "\\" : "").append(text.substr(0, letter.bytes));
    }
    text.remove_prefix(letter.bytes);
  }
  return json + '"';
}

std::string json_real(float number) { return shortest_json(number); }
std::string json_real(double number) { return shortest_json(number); }

}  // namespace stance::detail
