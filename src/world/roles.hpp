// Finds the charts and the owners in the roles that a game gives.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/text.hpp"
#include "ir/program.hpp"
#include "stance/message.hpp"
#include "stance/world.hpp"

namespace stance::detail {

using Programs = std::vector<std::shared_ptr<const Program>>;
using OwnerFor = std::function<void*(AgentId)>;

inline Programs programs_of(const std::vector<Role>& roles) {
  Programs programs;
  programs.reserve(roles.size());
  for (const Role& role : roles) programs.push_back(data_of(role).program);
  return programs;
}

inline bool have_same_owner(const Program& a, const Program& b) {
  return a.source->bindings.owner_type == b.source->bindings.owner_type;
}

/// The `owner_for` of the last role for any version of this chart. Null if there is no such role with owners.
inline const OwnerFor* find_owner_for(const std::vector<Role>& roles, const Program& program) {
  const OwnerFor* found = nullptr;
  for (const Role& role : roles) {
    const Program& chart = *data_of(role).program;
    if (chart.has_owner && same_name(chart.name, program.name) && have_same_owner(chart, program))
      found = &data_of(role).owner_for;
  }
  return found;
}

}  // namespace stance::detail
