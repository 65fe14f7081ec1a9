#include "frontend/skins.hpp"

namespace duel {
namespace {

constexpr Colour robe = rgb(0x6B5CA5);
constexpr Colour robe_shade = rgb(0x3F3670);
constexpr Colour feather_shade = rgb(0x9794C0);
constexpr Colour horn = rgb(0xE0A94E);
constexpr Colour crimson = rgb(0xC22F5C);

void draw_wing(Canvas& canvas, float spread, Colour colour, Colour tips) {
  for (float quill = 0; quill < 7; ++quill) {
    const float angle = mix(1.75F + quill * 0.07F, 2.5F + quill * 0.26F, spread);
    const float reach = mix(52 - quill * 3, 42 + quill * 4, spread);
    canvas.placed({.angle = angle}, [&] {
      canvas.polygon({{0, 0}, {reach * 0.6F, -5.5F}, {reach, 0}, {reach * 0.6F, 5.5F}}, tips);
      canvas.polygon({{0, 0}, {reach * 0.5F, -4.6F}, {reach * 0.78F, 0}, {reach * 0.5F, 4.6F}}, colour);
    });
  }
}

void draw_head(Canvas& canvas, float attack_charge, Tint tint) {
  canvas.polygon({{4, -2.5F}, {31, 2}, {4, 3.6F}}, tint(horn));
  canvas.line({7, 1.3F}, {24, 1.8F}, 0.2F, tint(robe_shade));
  canvas.ellipse({0, 0}, {8, 6}, tint(palette::feather));
  canvas.polygon({{-8, -3}, {6, -3}, {7.5F, 0}, {2, 1.5F}}, tint(palette::night));
  canvas.polygon({{1, -2}, {6, -0.8F}, {3, 0.6F}}, tint(mix(palette::danger, palette::white, attack_charge)));
  canvas.polygon({{-23, -1}, {-9, -9}, {-2, -16}, {6, -10}, {22, -5}, {0, -4}}, tint(rgb(0x2B2450)));
  canvas.polygon({{-2, -16}, {6, -10}, {22, -5}, {3, -5}}, tint(robe));
  canvas.line({-22, -1}, {21, -5}, 1.3F, tint(crimson));
  canvas.glow({3.5F, -0.5F}, Vec2{8, 6} * (1 + 2 * attack_charge), palette::danger.faded(0.8F * tint.opacity));
}

void draw_leg(Canvas& canvas, Vec2 hip, Vec2 foot, Colour cloth, Tint tint) {
  draw_limb(canvas, hip, foot, 22.5F, -1, 3.4F, tint(cloth), tint(horn));
  canvas.polygon({foot + Vec2{-5, 1.8F}, foot + Vec2{0, -1.5F}, foot + Vec2{11, 1.8F}}, tint(horn));
}

void draw_heron(Canvas& canvas, const Pose& pose, Tint tint, bool armed) {
  const Vec2 shoulder = pose.shoulder(), hand = shoulder + pose.sword_hand;
  const Vec2 head = pose.head() + Vec2{3, -4};
  canvas.placed({shoulder, pose.lean * 0.7F + pose.wings * 0.75F},
                [&] { draw_wing(canvas, pose.wings, tint(feather_shade), tint(robe_shade)); });
  draw_limb(canvas, shoulder, shoulder + pose.free_hand, 15, 1, 3.6F, tint(robe_shade), tint(feather_shade));
  draw_leg(canvas, pose.hip, pose.far_foot, robe_shade, tint);
  draw_leg(canvas, pose.hip, pose.near_foot, robe, tint);
  canvas.placed({shoulder + Vec2{-3, 0}, pose.lean * 0.8F},
                [&] { draw_wing(canvas, pose.wings, tint(palette::feather), tint(robe)); });
  canvas.placed({pose.hip, pose.lean}, [&] {
    canvas.polygon({{-6, -7}, {6, -7}, {12, 15}, {4, 10}, {-1, 19}, {-6, 11}, {-14, 17}}, tint(robe_shade));
    canvas.polygon({{-8, -29}, {6, -30}, {10, -20}, {5.5F, -5}, {-5.5F, -5}}, tint(robe));
    canvas.line({-5, -5}, {5, -5}, 4, tint(crimson));
    canvas.polygon({{-5, -31}, {6, -31}, {12, -21}, {8, -22}, {7, -12}, {3, -21}, {0, -17}}, tint(palette::feather));
  });
  draw_limb(canvas, shoulder, head, 11, -1, 4, tint(palette::feather), tint(palette::feather));
  canvas.placed({head, pose.nod}, [&] { draw_head(canvas, pose.attack_charge, tint); });
  if (armed) canvas.placed({hand, pose.blade}, [&] { draw_heron_sword(canvas, 68, pose.attack_charge, tint); });
  draw_limb(canvas, shoulder + Vec2{0, 2}, hand, 15, 1, 3.8F, tint(rgb(0x8C7CCB)), tint(palette::feather));
  canvas.disc(hand, 2.4F, tint(horn));
}

}  // namespace

void draw_heron_sword(Canvas& canvas, float length, float attack_charge, Tint tint) {
  canvas.polygon({{4, -1.5F}, {length * 0.8F, -1.7F}, {length, 0}, {length * 0.8F, 1.7F}, {4, 1.5F}},
                 tint(mix(palette::feather, palette::danger, attack_charge * 0.8F)));
  canvas.line({5, 0}, {length * 0.92F, 0}, 0.5F, tint(palette::white));
  canvas.line({-9, 0}, {3, 0}, 2.4F, tint(crimson));
  canvas.polygon({{2, -6}, {6, 0}, {2, 6}, {3, 0}}, tint(horn));
  canvas.glow({length * 0.95F, 0}, {18, 18}, palette::danger.faded(attack_charge * tint.opacity));
}

const Skin& heron(bool elder) {
  static const Skin skin{
      .scale = 1.6F,
      .aura = palette::danger,
      .streamers = {{0.2F, 52, 5, 0.6F, crimson, crimson}, {0.2F, 66, 5, 0.25F, crimson, palette::danger}},
      .draw = draw_heron};
  static const Skin elder_skin{.scale = 1.72F,
                               .aura = palette::danger,
                               .streamers = {{1, 84, 9, 0.05F, palette::white, palette::danger},
                                             {0.9F, 72, 8, 0.4F, palette::feather, palette::danger},
                                             {0.2F, 66, 5, 0.5F, crimson, palette::danger}},
                               .draw = draw_heron};
  return elder ? elder_skin : skin;
}

}  // namespace duel
