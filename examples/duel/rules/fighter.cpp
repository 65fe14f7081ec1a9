#include "rules/fighter.hpp"

#include <utility>

#include "rules/fight.hpp"

namespace duel {
namespace {

using namespace stance::kit;

constexpr float wall_thickness = 20;

CharacterOptions in_arena(CharacterOptions options, const Fight& fight) {
  options.hit_points = full_health;
  options.floor = floor_y;
  options.left_wall = wall_thickness;
  options.right_wall = arena_width - wall_thickness;
  options.report = fight.reporter();
  return options;
}

}  // namespace

Fighter::Fighter(Fight& its_fight, Actor its_actor, std::span<const Clip> clips, CharacterOptions options)
    : Character(its_fight.collisions(), in_arena(std::move(options), its_fight)),
      fight(its_fight),
      actor(its_actor),
      previous_position(position) {
  int image = 0;
  for (const Clip& clip : clips) {
    const Rect cells{0, 0, height * static_cast<float>(clip.frames), height};
    const Animation both{
        {.frames = strip(image++, cells, clip.frames), .frame_time = clip.frame_time, .loops = clip.loops}};
    add_animation(clip.name, both, both);
  }
  set_animation(clips.front().name);
}

void Fighter::face(float side) {
  if (side < 0) facing = Facing::left;
  if (side > 0) facing = Facing::right;
}

void Fighter::cue(Cue::Kind kind) { fight.add_cue({kind, actor, position, velocity}); }

void Fighter::step() {
  previous_position = position;
  in_hit_stop = machine.frozen();
  const bool was_on_floor = on_floor();
  update(step_time);
  if (on_floor() && !was_on_floor) cue(Cue::Kind::land);
}

void Fighter::on_hurt() {
  cue(Cue::Kind::hurt);
  if (dead()) cue(Cue::Kind::death);
  fight.boss().machine.send(fight.boss(), "Hit");
}

}  // namespace duel
