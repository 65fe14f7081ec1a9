#include <stance/kit/character.hpp>

#include "program.hpp"

namespace release {
namespace {

namespace kit = stance::kit;

class Knight : public kit::Character {
 public:
  using Character::Character;

  mutable std::string deeds;

 protected:
  void on_input() override { deeds += "input "; }
  void on_update(float /*dt*/) override { deeds += "update "; }
  void on_draw(const kit::Sprite& /*sprite*/) const override { deeds += "draw "; }
  void on_hurt() override { deeds += "hurt "; }
  bool stop_at_level() override { return Character::stop_at_level(); }
};

void use_timers() {
  int timeouts = 0;
  kit::Timer timer{kit::TimerOptions{.wait = 1, .repeats = true, .starts = false, .on_timeout = [&] { ++timeouts; }}};
  timer.restart();
  timer.update(2.5);
  timer.pause();
  EXPECT(timeouts == 2 && timer.waiting() && timer.paused() && timer.remaining() == 0.5);
  timer.resume();
  timer.restart(3);
  EXPECT(timer.remaining() == 3);
}

void use_animations() {
  int ends = 0;
  const std::vector<kit::Frame> frames = kit::strip(7, kit::Rect{.x = 0, .y = 0, .width = 20, .height = 10}, 2);
  kit::Animation swing{kit::AnimationOptions{
      .frames = frames, .frame_time = 1, .loops = false, .anchor = kit::Anchor::centre, .on_finished = [&] {
        ++ends;
      }}};
  swing.update(2);
  const kit::Sprite sprite = swing.sprite(kit::Vec2{1, 1} * 6 + kit::Vec2{1, 1} - kit::Vec2{2, 2});
  EXPECT(swing.finished() && ends == 1 && sprite.image == frames[1].image && sprite.source == frames[1].source);
  swing.restart();
  EXPECT(swing.frame() == 0 && sprite.destination == kit::Rect{0, 0, 10, 10});
}

void use_boxes() {
  kit::Collisions collisions;
  int blows = 0;
  kit::BoxHandle sword =
      collisions.add(kit::Box{.centre = {}, .size = {2, 2}, .strikes = 1, .enabled = true, .owner = &blows});
  const kit::BoxHandle shield =
      collisions.add({.size = {2, 2}, .layers = 1, .on_struck = [](const kit::Box& by) { ++*by.owner.get<int>(); }});
  kit::BoxHandle::Snapshot drawn;
  sword.snapshot(drawn);
  sword->enabled = false;
  sword.restore(drawn);
  collisions.run();
  int boxes = 0;
  collisions.for_each([&](const kit::Box&) { ++boxes; });
  EXPECT(blows == 1 && boxes == 2 && shield && (*shield).layers == 1);
}

void use_characters() {
  kit::Collisions collisions;
  Knight knight{collisions, kit::CharacterOptions{.hit_points = 1,
                                                  .position = {5, 10},
                                                  .height = 4,
                                                  .facing = kit::Facing::left,
                                                  .gravity = 10,
                                                  .floor = 10,
                                                  .left_wall = 0,
                                                  .right_wall = 20,
                                                  .invulnerable_time = 1,
                                                  .blink_time = 0.1,
                                                  .hit_box = {},
                                                  .hurt_box = {},
                                                  .report = {}}};
  const kit::Animation still{{.frames = {{}}, .anchor = kit::Anchor::bottom_centre}};
  knight.add_animation("idle", still, still);
  knight.machine.start(knight, stance::Builder<Knight>{"knight"}.state("Idle").state("Run").build().value());
  EXPECT(knight.set_animation("idle") && knight.switch_state("Run") && knight.animation_name() == "idle");
  knight.velocity.x = 1;
  knight.facing = kit::Facing::right;
  knight.update(1);
  knight.draw();
  EXPECT(knight.position == kit::Vec2{6, 10} && knight.centre().y == 10 - knight.height / 2 && knight.on_floor());
  EXPECT(knight.gravity_enabled && knight.visible() && knight.sprite() && knight.animation() != nullptr);
  EXPECT(knight.hit_box && knight.hurt_box->centre == knight.centre());

  kit::Character::Snapshot whole;
  knight.snapshot(whole);
  EXPECT(knight.hurt() && knight.dead() && knight.deeds == "input update draw hurt ");
  knight.restore(whole);
  EXPECT(knight.hit_points == 1 && !knight.invulnerable());
}

}  // namespace

void use_kit() {
  for (const auto use : {use_timers, use_animations, use_boxes, use_characters}) use();
}

}  // namespace release
