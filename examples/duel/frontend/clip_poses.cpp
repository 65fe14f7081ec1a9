#include "frontend/clip_poses.hpp"

#include "rules/fight.hpp"

namespace duel {
namespace {

Pose running(float phase) {
  const auto foot = [](float at) { return Vec2{std::cos(at) * 25 - 3, std::min(std::sin(at) * 17, 0.F) - 2}; };
  return {.hip = {2, -39 + 2.5F * std::cos(2 * phase + 1)},
          .lean = 0.45F,
          .near_foot = foot(phase),
          .far_foot = foot(phase + pi),
          .sword_hand = {-14 - 6 * std::cos(phase), 17},
          .free_hand = {8 + 13 * std::cos(phase), 14},
          .blade = 2.9F};
}

constexpr Pose rising{.lean = 0.1F,
                      .nod = -0.3F,
                      .near_foot = {-8, 1},
                      .far_foot = {11, -20},
                      .sword_hand = {-13, 22},
                      .free_hand = {17, -7},
                      .blade = 2.2F,
                      .wings = 0.3F};

Pose falling(float time) {
  const float flutter = 2 * std::sin(time * 20);
  return {.lean = 0.2F,
          .nod = 0.3F,
          .near_foot = {-12, -11 + flutter},
          .far_foot = {11, -2 - flutter},
          .sword_hand = {-23, 0},
          .free_hand = {23, -5 + flutter},
          .blade = 3.4F,
          .wings = 0.7F};
}

Pose dying(float age) {
  constexpr Pose reeling{.hip = {-5, -38},
                         .lean = -0.6F,
                         .nod = -0.7F,
                         .sword_hand = {18, -14},
                         .free_hand = {-20, -8},
                         .blade = -0.8F,
                         .wings = 1};
  constexpr Pose fallen{.hip = {-12, -9},
                        .lean = 1.5F,
                        .nod = 0.35F,
                        .near_foot = {-55, -3},
                        .far_foot = {-48, -3},
                        .sword_hand = {22, 8},
                        .free_hand = {-14, 8},
                        .blade = 0.02F};
  return blend(reeling, fallen, ease(0.3F, 0.75F, age));
}

Pose rolling(float age) {
  return {.hip = {-17, -34},
          .lean = 1.5F,
          .nod = 2.1F,
          .neck = 2,
          .near_foot = {-10, -13},
          .far_foot = {-4, -11},
          .sword_hand = {-6, 14},
          .free_hand = {-2, 16},
          .blade = 3.1F,
          .spin = 2 * pi * ramp(0, 0.3F, age)};
}

Pose slashing(const Player& player, float time) {
  Pose pose{.hip = {4, -36}, .near_foot = {-21, -2}, .far_foot = {22, -2}};
  if (player.velocity.x != 0) pose = running(time * 4 * pi * (player.velocity.x * player.forward() > 0 ? 1.F : -1.F));
  if (!player.on_floor()) pose = player.velocity.y < 0 ? rising : falling(time);
  const float heading = slash_heading(player.slash.direction, player.forward());
  const float sweep = slash_sweep(player.slash.age);
  pose.blade = heading + sweep;
  pose.sword_hand = polar(pose.blade, 27);
  pose.free_hand = {-20, 8};
  pose.lean = 0.2F + 0.2F * sweep + 0.3F * std::sin(heading);
  pose.nod = 0.4F * std::sin(heading);
  return pose;
}

// Each of the boss's wind-ups has its own silhouette, so that the player can tell them apart.

Pose aiming(const Boss& boss, float age) {
  const Vec2 target{boss.fight.player().position.x, floor_y};
  const Vec2 way = target - boss.position;
  const float heading = angle_of({way.x * boss.forward(), way.y});
  return {.lean = 0.35F,
          .nod = 0.6F,
          .near_foot = {-15, -16},
          .far_foot = {3, -22},
          .sword_hand = polar(heading, mix(18, -14, ease(0, 0.45F, age))),
          .free_hand = polar(heading, 26),
          .blade = heading,
          .wings = 1,
          .attack_charge = ramp(0, 0.45F, age)};
}

Pose lunging(float heading) {
  return {.hip = {-14, -38},
          .lean = 1.2F,
          .near_foot = {-55, -26},
          .far_foot = {-42, -14},
          .sword_hand = {24, 6},
          .free_hand = {-25, -4},
          .blade = 0,
          .wings = 0.25F,
          .attack_charge = 1,
          .spin = heading};
}

Pose crouching(float age) {
  return {.hip = {-12 + std::sin(age * 90) * age * 2, -20},
          .lean = 1.05F,
          .near_foot = {-36, -2},
          .far_foot = {14, -2},
          .sword_hand = {mix(4, -22, ease(0, 0.4F, age)), 7},
          .free_hand = {14, 27},
          .blade = 0,
          .wings = 0.35F,
          .attack_charge = ramp(0, 0.45F, age)};
}

Pose whirling(const Boss& boss, float age) {
  Pose pose{.hip = {0, -38},
            .lean = -0.25F,
            .near_foot = {0, -2},
            .far_foot = {5, -25},
            .sword_hand = {4, -26},
            .free_hand = {14, -12},
            .blade = -pi / 2 - 3 * std::min(age, 0.3F),
            .attack_charge = ramp(0, 0.25F, age)};
  if (!boss.whirling) return pose;
  pose.lean = 0.5F;
  pose.near_foot = {-6, -16};
  pose.sword_hand = {8, 14};
  pose.blade = 0.6F;
  pose.wings = 0.5F;
  pose.spin = age * 26;
  return pose;
}

Pose throwing(float age) {
  const Pose drawn{.hip = {-8, -38},
                   .lean = -0.4F,
                   .near_foot = {-20, -2},
                   .far_foot = {24, -2},
                   .sword_hand = {-24, -16},
                   .free_hand = {28, 0},
                   .blade = 0,
                   .attack_charge = ramp(0, 0.6F, age)};
  constexpr Pose released{.hip = {8, -33},
                          .lean = 0.75F,
                          .near_foot = {-26, -2},
                          .far_foot = {24, -2},
                          .sword_hand = {28, 6},
                          .free_hand = {-24, 2},
                          .blade = 0,
                          .wings = 0.5F};
  return blend(blend({}, drawn, ease(0, 0.25F, age)), released, ease(0.57F, 0.65F, age));
}

Pose summoning(float age) {
  return {.hip = {0, -45},
          .lean = -0.2F,
          .nod = -1,
          .near_foot = {-3, -2},
          .far_foot = {4, -2},
          .sword_hand = {22, -16},
          .free_hand = {-22, -16},
          .blade = -1.3F,
          .wings = ease(0, 0.4F, age) + 0.05F * std::sin(age * 50),
          .attack_charge = ramp(0, 0.7F, age)};
}

}  // namespace

float slash_heading(Direction direction, float forward) {
  if (direction == Direction::up) return -pi / 2;
  if (direction == Direction::down) return pi / 2;
  return (direction == Direction::right) == (forward > 0) ? 0 : pi;
}

Pose standing(float time) {
  const float breath = std::sin(time * 4);
  return {.hip = {0, -41 + breath}, .lean = 0.12F + 0.025F * breath, .blade = 0.3F - 0.05F * breath};
}

Pose pose_of(const Player& player, float age, float time) {
  const std::string_view clip = player.animation_name();
  if (clip == "run") return running(age * 4 * pi);
  if (clip == "jump") return rising;
  if (clip == "fall") return falling(time);
  if (clip == "attack") return slashing(player, time);
  if (clip == "roll") return rolling(age);
  if (clip == "dead") return dying(age);
  return standing(time);
}

Pose pose_of(const Boss& boss, float age, float time) {
  const std::string_view clip = boss.animation_name();
  if (clip == "run") return running(age * 5 * pi);
  if (clip == "jump") return rising;
  if (clip == "fall") return falling(time);
  if (clip == "aim") return aiming(boss, age);
  if (clip == "dive") return lunging(angle_of({std::abs(boss.velocity.x), boss.velocity.y}));
  if (clip == "crouch") return crouching(age);
  if (clip == "dash") return lunging(0);
  if (clip == "whirl") return whirling(boss, age);
  if (clip == "sword") return throwing(age);
  if (clip == "barbs") return summoning(age);
  if (clip == "dead") return dying(age);
  return standing(time);
}

}  // namespace duel
