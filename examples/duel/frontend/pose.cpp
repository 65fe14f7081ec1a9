#include "frontend/pose.hpp"

namespace duel {

Pose blend(const Pose& from, const Pose& to, float t) {
  Pose pose;
  for (const auto point : {&Pose::hip, &Pose::near_foot, &Pose::far_foot, &Pose::sword_hand, &Pose::free_hand}) {
    pose.*point = mix(from.*point, to.*point, t);
  }
  for (const auto number : {&Pose::lean, &Pose::nod, &Pose::neck, &Pose::blade, &Pose::wings, &Pose::attack_charge}) {
    pose.*number = mix(from.*number, to.*number, t);
  }
  pose.spin = from.spin + std::remainder(to.spin - from.spin, 2 * pi) * t;
  return pose;
}

void draw_limb(Canvas& canvas, Vec2 root, Vec2 end, float bone, float bend, float radius, Colour upper, Colour lower) {
  const float half = length(end - root) / 2;
  const float bulge = std::sqrt(std::max(bone * bone - half * half, 0.F));
  const Vec2 joint = mix(root, end, 0.5F) + across(unit(end - root)) * (bulge * bend);
  canvas.limb(joint, radius * 0.62F, end, radius * 0.45F, lower);
  canvas.limb(root, radius, joint, radius * 0.75F, upper);
}

}  // namespace duel
