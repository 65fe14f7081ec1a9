#include "stance/kit/character.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "kit/time.hpp"
#include "stance/detail/floats.hpp"

namespace stance::kit {

Character::Character(Collisions& collisions, CharacterOptions options)
    : hit_points(options.hit_points),
      position(options.position),
      height(options.height),
      facing(options.facing),
      hit_box(collisions.add(std::move(options.hit_box))),
      hurt_box(collisions.add(std::move(options.hurt_box))),
      options_(std::move(options)),
      invulnerability_({.wait = options_.invulnerable_time, .starts = false}),
      on_floor_(position.y >= options_.floor) {
  detail::require(checked(options_.blink_time) > 0, "a Character needs a blink_time above 0");
  for (Box* box : {&*hit_box, &*hurt_box}) {
    box->centre = centre();
    if (!box->owner) box->owner = this;
  }
  if (!hurt_box->on_struck) hurt_box->on_struck = [this](const Box& /*striker*/) { hurt(); };
}

void Character::update(Seconds dt) {
  const double step = checked(dt);
  on_input();
  const float timescale = detail::core_of(machine).next_timescale();
  machine.update(*this, dt);
  if (timescale == 0) return;
  dt = step * timescale;
  const auto seconds = static_cast<float>(dt.count);
  if (dead()) velocity.x = 0;
  if (gravity_enabled) velocity.y += options_.gravity * seconds;
  position = position + velocity * seconds;
  on_floor_ = stop_at_level();
  if (hurt_box) hurt_box->centre = centre();
  invulnerability_.update(dt);
  if (shown_) (facing == Facing::left ? animations_[*shown_].left : animations_[*shown_].right).update(dt);
  on_update(seconds);
}

bool Character::stop_at_level() {
  if (position.x <= options_.left_wall) velocity.x = detail::larger(velocity.x, 0.0F);
  if (position.x >= options_.right_wall) velocity.x = detail::smaller(velocity.x, 0.0F);
  position.x = detail::smaller(detail::larger(position.x, options_.left_wall), options_.right_wall);
  if (position.y < options_.floor) return false;
  position.y = options_.floor;
  velocity.y = detail::smaller(velocity.y, 0.0F);
  return true;
}

bool Character::hurt() {
  if (dead() || invulnerable()) return false;
  --hit_points;
  if (!dead() && options_.invulnerable_time.count > 0) invulnerability_.restart();
  on_hurt();
  return true;
}

bool Character::visible() const {
  if (!invulnerable()) return true;
  const double since_hit = options_.invulnerable_time.count - invulnerability_.remaining();
  return std::fmod(since_hit + tolerance, 2 * options_.blink_time.count) < options_.blink_time.count;
}

void Character::add_animation(std::string_view name, Animation left, Animation right) {
  for (const AnimationPair& pair : animations_) {
    detail::require(!detail::same_name(pair.name, name), "this Character has an animation of that name already");
  }
  animations_.push_back({std::string{name}, std::move(left), std::move(right)});
}

bool Character::set_animation(std::string_view name) {
  for (std::size_t index = 0; index < animations_.size(); ++index) {
    if (!detail::same_name(animations_[index].name, name)) continue;
    animations_[index].left.restart();
    animations_[index].right.restart();
    shown_ = index;
    return true;
  }
  detail::Suggestion suggestion{name};
  for (const AnimationPair& pair : animations_) suggestion.consider(pair.name);
  const std::string message = "unknown animation " + detail::quoted(name) + suggestion.text();
  detail::report_to(options_.report, detail::diagnose(Severity::error, {}, {}, message));
  return false;
}

std::string_view Character::animation_name() const {
  return shown_ ? std::string_view{animations_[*shown_].name} : std::string_view{};
}

const Animation* Character::animation() const {
  if (!shown_) return nullptr;
  return facing == Facing::left ? &animations_[*shown_].left : &animations_[*shown_].right;
}

std::optional<Sprite> Character::sprite() const {
  if (!shown_ || !visible()) return std::nullopt;
  return animation()->sprite(position);
}

void Character::draw() const {
  if (const std::optional<Sprite> shown = sprite()) on_draw(*shown);
}

}  // namespace stance::kit
