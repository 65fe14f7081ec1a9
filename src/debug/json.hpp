// The little JSON that a trace needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stance::detail {

/// Bytes that are not UTF-8 become U+FFFD.
std::string json_text(std::string_view text);
/// Null for NaN and infinities.
std::string json_real(float number);
std::string json_real(double number);

/// Adds an item to a list that has no brackets yet.
inline void add_item(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ",").append(item); }
inline std::string json_list(std::string_view items) { return "[" + std::string{items} + "]"; }

/// Writes an object, whose values are JSON already.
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

  std::string json() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace stance::detail
