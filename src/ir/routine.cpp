#include "ir/routine.hpp"

#include <algorithm>

namespace stance::detail {

namespace {

// It changes whenever the meaning of generated code does.
#define STANCE_AS_TEXT(...) #__VA_ARGS__
constexpr std::uint64_t definitions_key =
    hash_name("1" STANCE_ARITHMETIC_OPERATIONS(STANCE_AS_TEXT)) + hash_name(STANCE_MIXED_OPERATIONS(STANCE_AS_TEXT));

}  // namespace

std::vector<Location> Routine::parameters() const {
  std::vector<Location> found;
  for (const Step& step : steps) {
    for (const Location location : {step.a, step.b, step.c, step.out}) {
      if (location.is_parameter() && std::find(found.begin(), found.end(), location) == found.end())
        found.push_back(location);
    }
  }
  return found;
}

std::uint64_t Routine::fingerprint(bool any_parameters) const {
  const std::vector<Location> listed = any_parameters ? parameters() : std::vector<Location>{};
  std::uint64_t hash = definitions_key + (any_parameters ? 1 : 0);
  const auto add = [&](std::uint64_t high, std::uint64_t low) { hash = mix(hash + (high << 32U | low)); };
  for (const Step& step : steps) {
    add(step.code, step.item);
    for (const Location location : {step.a, step.b, step.c, step.out}) {
      if (any_parameters && location.is_parameter()) {
        add(missing, static_cast<std::uint64_t>(std::find(listed.begin(), listed.end(), location) - listed.begin()));
      } else {
        const bool is_literal = location.base == Location::Base::literal;
        add(static_cast<std::uint64_t>(location.base),
            is_literal ? literals[location.offset / sizeof(Word)] : location.offset);
      }
    }
  }
  return hash;
}

}  // namespace stance::detail
