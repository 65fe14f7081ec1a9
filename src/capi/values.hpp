// Converts between the values of the C API and those of the engine.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "stance/stance.h"
#include "stance/world.hpp"

namespace stance::capi {

struct HostedWorld;

/// Texts that keep their address, so that a host can convert each to its own kind of string only once.
class LastingTexts {
 public:
  const char* keep(std::string_view text) {
    const auto found = texts_.find(text);
    return (found != texts_.end() ? found : texts_.emplace(text).first)->c_str();
  }

 private:
  std::set<std::string, std::less<>> texts_;
};

stance_value to_c(const Value& value, LastingTexts& texts);
void to_c(const std::vector<Variable>& variables, LastingTexts& texts, std::vector<stance_value>& values);

/// Returns nothing if the value is not well formed, and then says why in `fault`. A text stays the caller's.
std::optional<Value> from_c(const stance_value& value, const HostedWorld& world, std::string& fault);
/// The same, but the fault is an error of the running call.
std::optional<Value> from_c(const stance_value& value, const HostedWorld& world);
/// Reads a list of values. A value without a name gets an empty one.
std::optional<std::vector<Variable>> from_c(const stance_value* values, std::uint32_t count, const HostedWorld& world);

/// Text such as "a float".
std::string describe(const Value& value);

}  // namespace stance::capi
