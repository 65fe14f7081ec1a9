#include "rules/bindings.hpp"

#include <array>
#include <cmath>
#include <string>
#include <utility>

namespace duel {

std::optional<std::size_t> look_up(std::string_view name, std::span<const std::string_view> names,
                                   std::string_view what, const Fight& fight) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (stance::Name{names[index]} == stance::Name{name}) return index;
  }
  stance::Diagnostic unknown;
  unknown.message.append("unknown ").append(what).append(" '").append(name).append("'; use one of:");
  for (const std::string_view known : names) unknown.message.append(" ").append(known);
  fight.reporter()(unknown);
  return std::nullopt;
}

void add_cue(Fight& fight, std::string_view name, Actor actor, Vec2 position, Vec2 velocity) {
  // These names are in the order of Cue::Kind.
  static constexpr auto names =
      std::to_array<std::string_view>({"jump", "land", "roll", "slash", "hurt", "death", "wind_up", "dash", "dive",
                                       "whirl", "throw_sword", "barb_appear", "barb_shake", "barb_fly", "barb_break"});
  static_assert(names.size() == static_cast<std::size_t>(Cue::Kind::barb_break) + 1);
  if (const auto kind = look_up(name, names, "cue", fight)) {
    fight.add_cue({static_cast<Cue::Kind>(*kind), actor, position, velocity});
  }
}

// This avoids std::hypot, because the last bit of its result differs between libraries.
float length(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

Vec2 velocity_along(Vec2 way, float speed) { return length(way) > 0 ? way * (speed / length(way)) : Vec2{0, speed}; }

}  // namespace duel
