// The variables and calls that the boss's sheet and the barb's sheet both use.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "rules/fight.hpp"
#include "stance/builder.hpp"

namespace duel {

/// Returns the index of `name` in `names`. If the name is not there, it reports an unknown `what`.
std::optional<std::size_t> look_up(std::string_view name, std::span<const std::string_view> names,
                                   std::string_view what, const Fight& fight);

/// Adds the cue of this name.
void add_cue(Fight& fight, std::string_view name, Actor actor, Vec2 position, Vec2 velocity);

float length(Vec2 vector);

/// Returns a velocity of this `speed` in the direction of `way`. If `way` is zero, it points straight down.
Vec2 velocity_along(Vec2 way, float speed);

/// Binds the variables and calls that the boss and the barbs share: their own motion, the player's position, and the
/// arena.
template <class Body, class FightOf>
void bind_body(stance::Builder<Body>& builder, Actor actor, FightOf fight_of) {
  builder.bind("x", [](Body& body) -> float& { return body.position.x; })
      .bind("y", [](Body& body) -> float& { return body.position.y; })
      .bind("vx", [](Body& body) -> float& { return body.velocity.x; })
      .bind("vy", [](Body& body) -> float& { return body.velocity.y; })
      .bind("player_x", [=](Body& body) { return fight_of(body).player().centre().x; })
      .bind("player_y", [=](Body& body) { return fight_of(body).player().centre().y; })
      .bind("player_hp", [=](Body& body) { return fight_of(body).player().hit_points; })
      .bind("boss_hp", [=](Body& body) { return fight_of(body).boss().hit_points; })
      .bind("arena_width", [](Body& /*body*/) { return arena_width; })
      .bind("floor_y", [](Body& /*body*/) { return floor_y; })
      .call("head_for",
            [](Body& body, float x, float y, float speed) {
              body.velocity = velocity_along(Vec2{x, y} - body.position, speed);
            })
      .call("cue", [=](Body& body, std::string_view name) {
        add_cue(fight_of(body), name, actor, body.position, body.velocity);
      });
}

}  // namespace duel
