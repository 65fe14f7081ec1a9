// Writes the small amount of JSON that a trace needs.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {

/// Returns the text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
inline std::string json_text(std::string_view text) {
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

/// JSON has no NaN or infinity, so these become null.
inline std::string json_real(auto number) { return is_finite(number) ? shortest_text(number) : "null"; }

/// Adds an item to a list that has no brackets yet.
inline void add_item(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ",").append(item); }
inline std::string json_list(std::string_view items) { return "[" + std::string{items} + "]"; }

/// Builds a JSON object, one member at a time.
class JsonObject {
 public:
  JsonObject& add(std::string_view key, std::string_view json) {
    add_item(members_, json_text(key) + ":");
    members_ += json;
    return *this;
  }
  JsonObject& add_text(std::string_view key, std::string_view text) { return add(key, json_text(text)); }
  JsonObject& add_list(std::string_view key, std::string_view items) { return add(key, json_list(items)); }
  JsonObject& add_number(std::string_view key, std::int64_t number) { return add(key, std::to_string(number)); }

  /// Returns the object without its closing brace, so that a caller can append long members without copying them.
  std::string unclosed_json() const { return "{" + members_; }
  std::string json() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace stance::detail
