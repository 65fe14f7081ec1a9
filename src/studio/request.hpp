// A request of the studio's page. apps/studio/src/protocol.ts describes each method.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace stance::studio {

using nlohmann::json;

/// A view of a JSON object. A member that is missing, or has another type, reads as empty or as the fallback. Nothing
/// here throws, because WebAssembly has no exceptions.
class Request {
 public:
  explicit Request(const json& object) : object_(&object) {}

  const json& operator[](const char* key) const {
    static const json none;
    const auto found = object_->find(key);
    return found == object_->end() ? none : *found;
  }

  std::string_view text(const char* key) const {
    const auto* text = (*this)[key].get_ptr<const std::string*>();
    return text == nullptr ? std::string_view{} : *text;
  }
  double number(const char* key, double fallback = 0) const {
    return (*this)[key].is_number() ? (*this)[key].get<double>() : fallback;
  }
  /// A number outside the range of T reads as 0.
  template <class T>
  T whole(const char* key) const {
    const bool fits = (*this)[key].is_number_unsigned() && std::in_range<T>((*this)[key].get<std::uint64_t>());
    return fits ? (*this)[key].get<T>() : 0;
  }
  bool flag(const char* key) const { return (*this)[key] == true; }
  const json& list(const char* key) const {
    static const json empty = json::array();
    return (*this)[key].is_array() ? (*this)[key] : empty;
  }
  bool is(std::string_view method) const { return text("method") == method; }

 private:
  const json* object_;
};

inline json refusal(std::string_view sentence) { return {{"error", sentence}}; }

}  // namespace stance::studio
