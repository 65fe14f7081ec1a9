#include "frontend/skins.hpp"

namespace duel {
namespace {

constexpr Colour coat = rgb(0x2E8C88);
constexpr Colour coat_shade = rgb(0x1D5F66);
constexpr Colour sock = rgb(0x5A3028);
constexpr Colour fur_shade = rgb(0xB85522);

void draw_head(Canvas& canvas, Tint tint) {
  canvas.polygon({{0, -8}, {5, -26}, {10, -5}}, tint(fur_shade));
  canvas.polygon({{-11, -3}, {-9, -27}, {2, -9}}, tint(palette::fox));
  canvas.polygon({{-8, -8}, {-7.5F, -20}, {-2, -10}}, tint(sock));
  canvas.polygon({{-17, 5}, {-9, -4}, {-3, 9}}, tint(palette::fox));
  canvas.ellipse({0, 0}, {11.5F, 10}, tint(palette::fox));
  canvas.polygon({{4, -7}, {22, 1.5F}, {19, 6}, {2, 9}}, tint(palette::fox));
  canvas.polygon({{-12, 7}, {-1, 2}, {21, 3.5F}, {18, 7}, {2, 10.5F}}, tint(palette::paper));
  canvas.disc({21, 2.2F}, 2, tint(palette::night));
  canvas.polygon({{2, -4.5F}, {9.5F, -2}, {7.5F, 0.2F}, {3.5F, -0.8F}}, tint(palette::night));
  canvas.disc({6.3F, -1.8F}, 0.6F, tint(palette::white));
}

void draw_hind_leg(Canvas& canvas, Vec2 hip, Vec2 foot, Colour cloth, Tint tint) {
  draw_limb(canvas, hip, foot, 22, -1, 6, tint(cloth), tint(fur_shade));
  canvas.limb(foot + Vec2{0, -1}, 3.2F, foot + Vec2{6, 0}, 2.2F, tint(sock));
}

void draw_fox(Canvas& canvas, const Pose& pose, Tint tint, bool /*armed*/) {
  const Vec2 shoulder = pose.shoulder(), hand = shoulder + pose.sword_hand;
  draw_limb(canvas, shoulder, shoulder + pose.free_hand, 14, 1, 4.5F, tint(coat_shade), tint(fur_shade));
  canvas.disc(shoulder + pose.free_hand, 3, tint(sock));
  draw_hind_leg(canvas, pose.hip, pose.far_foot, rgb(0x9E9684), tint);
  draw_hind_leg(canvas, pose.hip, pose.near_foot, rgb(0xD9CDB2), tint);
  canvas.placed({pose.hip, pose.lean}, [&] {
    canvas.polygon({{-7, -29}, {6, -29}, {10, -18}, {8, -5}, {13, 8}, {0, 6}, {-14, 11}, {-8, -6}, {-10, -20}},
                   tint(coat));
    canvas.polygon({{0, -28}, {6, -29}, {9.5F, -18}, {6, -9}}, tint(palette::paper));
    canvas.line({-7.5F, -4}, {7.5F, -4}, 4.5F, tint(sock));
    canvas.disc({5, -4}, 1.8F, tint(palette::amber));
    canvas.line({-6, -28}, {6, -27}, 8, tint(palette::amber));
  });
  canvas.placed({pose.head(), pose.nod}, [&] { draw_head(canvas, tint); });
  canvas.placed({hand, pose.blade}, [&] {
    canvas.polygon({{4, -1.6F}, {34, -2.4F}, {56, -5}, {48, 0}, {30, 1.8F}, {4, 1.6F}}, tint(palette::paper));
    canvas.line({-8, 0}, {3, 0}, 3, tint(sock));
    canvas.line({4.5F, -4}, {4.5F, 4}, 2.2F, tint(palette::amber));
  });
  draw_limb(canvas, shoulder + Vec2{0, 3}, hand, 14, 1, 4.8F, tint(rgb(0x45ABA2)), tint(palette::fox));
  canvas.disc(hand, 3.2F, tint(sock));
}

}  // namespace

const Skin& fox() {
  static const Skin skin{.scale = 1.15F,
                         .aura = palette::amber,
                         .streamers = {{0, 50, 19, 0.05F, palette::fox, palette::paper},
                                       {1, 44, 6, 0.75F, rgb(0xC98A2E), rgb(0xC98A2E)},
                                       {1.05F, 66, 7, 0.3F, palette::amber, palette::amber}},
                         .draw = draw_fox};
  return skin;
}

}  // namespace duel
