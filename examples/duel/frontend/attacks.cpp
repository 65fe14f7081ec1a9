#include "frontend/attacks.hpp"

#include "frontend/clip_poses.hpp"
#include "frontend/skins.hpp"

namespace duel {
namespace {

Vec2 centre_of(const Fighter& fighter, float fraction) {
  return mix(fighter.previous_position, fighter.position, fraction) - Vec2{0, fighter.height / 2};
}

// Draws a crescent around (0, 0) that fades toward its tail.
void draw_arc(Canvas& canvas, float tail, float head, float radius, float thickness, Colour edge, Colour inside) {
  constexpr float steps = 28;
  std::vector<CrossSection> sections;
  for (float step = 0; step <= steps; ++step) {
    const float along = step / steps, angle = mix(tail, head, along);
    const float width = thickness * std::sin(pi * along * along);
    const float opacity = ease(0, 0.5F, along);
    sections.push_back(
        {polar(angle, radius), polar(angle, radius - width), edge.faded(opacity), inside.faded(opacity)});
  }
  canvas.ribbon(sections);
}

void draw_streak(Canvas& canvas, Vec2 head, Vec2 tail, float radius, Colour colour) {
  const Vec2 side = across(unit(tail - head)) * radius;
  const Vec2 widest = mix(head, tail, 0.12F);
  canvas.ribbon({{head + side * 0.1F, head - side * 0.1F, colour, colour},
                 {widest + side, widest - side, colour, colour},
                 {tail + side * 0.1F, tail - side * 0.1F, colour.faded(0), colour.faded(0)}});
}

void draw_arrows(Canvas& canvas, Vec2 from, Vec2 to, float age) {
  constexpr float gap = 38;
  const float distance = length(to - from);
  canvas.placed({from, angle_of(to - from)}, [&] {
    for (float x = 70 + std::fmod(age * 160, gap); x < distance * ease(0, 0.3F, age); x += gap) {
      const Colour colour = palette::danger.faded(mix(0.85F, 0.3F, x / distance));
      canvas.ribbon({{{x - 9, -9}, {x - 5, -9}, colour, colour},
                     {{x - 1, 0}, {x + 4, 0}, colour, colour},
                     {{x - 9, 9}, {x - 5, 9}, colour, colour}});
    }
  });
}

void draw_ring(Canvas& canvas, Vec2 centre, float radius, Colour colour) {
  std::vector<CrossSection> sections;
  for (float step = 0; step <= 48; ++step) {
    const Vec2 way = polar(step * pi / 24);
    sections.push_back({centre + way * radius, centre + way * (radius * 0.88F), colour, colour.faded(0)});
  }
  canvas.ribbon(sections);
}

void draw_slash(Canvas& canvas, const Player& player, float fraction) {
  const float age = player.slash.age + fraction * step_seconds;
  const float opacity = 1 - 0.9F * ease(0.14F, Slash::duration, age);
  const float radius = Slash::reach + Slash::size / 2;
  const float tail = mix(-2, -0.9F, age / Slash::duration), head = slash_sweep(age) + 0.3F;
  const float heading = slash_heading(player.slash.direction, player.forward());
  canvas.placed({centre_of(player, fraction), heading, {player.forward(), 1}}, [&] {
    canvas.placed({.stretch = {1, 0.58F}}, [&] {
      draw_arc(canvas, tail, head, radius, 80, palette::amber.faded(0.9F * opacity), palette::fox.faded(0));
      draw_arc(canvas, tail, head, radius, 20, palette::white.faded(opacity), palette::paper.faded(0.7F * opacity));
    });
  });
}

void draw_whirl(Canvas& canvas, const Boss& boss, float time, float fraction) {
  constexpr float radius = Boss::whirl_size / 2 + 10;
  canvas.placed({centre_of(boss, fraction), 0, {boss.forward(), 1}}, [&] {
    for (float blade = 0; blade < 3; ++blade) {
      const float head = time * 22 + blade * 2 * pi / 3;
      draw_arc(canvas, head - 2.4F, head, radius, 48, palette::danger.faded(0.9F), palette::danger.faded(0));
      draw_arc(canvas, head - 1.9F, head, radius, 9, palette::white, palette::feather);
      draw_arc(canvas, head * 1.3F - 1.4F, head * 1.3F, radius * 0.62F, 4, palette::feather, palette::danger);
    }
  });
}

void draw_thrown_sword(Canvas& canvas, const Sword& sword, float fraction) {
  constexpr float scale = 2.2F, grip = 9;
  const Vec2 centre = mix(sword.previous_position, sword.position, fraction), way = unit(sword.velocity);
  draw_streak(canvas, centre + way * 50, centre - way * 330, 8, palette::danger.faded(0.6F));
  canvas.placed({centre - way * (Sword::size.x / 2 - grip * scale), angle_of(way), {scale, scale}},
                [&] { draw_heron_sword(canvas, Sword::size.x / scale - grip, 0.6F, {}); });
}

void draw_barb(Canvas& canvas, const Barb& barb, float fraction) {
  if (barb.look == Barb::Look::broken) return;
  const Vec2 centre = mix(barb.previous_position, barb.position, fraction);
  const float age = barb.age + fraction * step_seconds, size = ease(0, 0.25F, age);
  const bool calm = barb.look == Barb::Look::bobbing;
  if (barb.look == Barb::Look::flying) {
    draw_streak(canvas, centre, centre - barb.velocity * std::min(barb.look_age, 0.1F), 9, palette::danger.faded(0.8F));
  }
  if (barb.look == Barb::Look::shaking) {
    draw_ring(canvas, centre, mix(56, 16, ramp(0, 0.75F, barb.look_age + fraction * step_seconds)), palette::danger);
  }
  canvas.glow(centre, {46, 46}, palette::danger.faded(calm ? 0.45F : 1));
  canvas.placed({centre, age * (calm ? 1.F : 14.F), {size, size}}, [&] {
    std::vector<Vec2> thorns;
    for (int i = 0; i < 14; ++i) thorns.push_back(polar(static_cast<float>(i) * pi / 7, i % 2 == 0 ? 17.F : 7.F));
    canvas.polygon(thorns, calm ? palette::danger : palette::white);
    canvas.disc({}, 5.5F, calm ? palette::night : palette::danger);
    canvas.disc({}, 2, palette::white);
  });
}

}  // namespace

void draw_warning(Canvas& canvas, const Fight& fight, float age, float fraction) {
  const Boss& boss = fight.boss();
  const std::string_view clip = boss.animation_name();
  const Vec2 centre = centre_of(boss, fraction);
  if (clip == "aim") {
    const Vec2 target{centre_of(fight.player(), fraction).x, floor_y};
    draw_arrows(canvas, centre, target, age);
    canvas.glow(target, {110, 26}, palette::danger.faded(ramp(0, 0.3F, age)));
  } else if (clip == "crouch") {
    const Vec2 low = centre + Vec2{0, boss.height / 2 - 18};
    draw_arrows(canvas, low, low + Vec2{boss.forward() * 500, 0}, age);
  } else if (clip == "sword" && age < 0.65F) {
    const Vec2 far = centre + Vec2{boss.forward() * arena_width * ease(0, 0.6F, age), 0};
    draw_streak(canvas, centre, far, 1.5F, palette::danger.faded(0.9F));
  } else if (clip == "whirl" && age < 0.35F) {
    draw_ring(canvas, centre, Boss::whirl_size / 2 + 10, palette::danger.faded(ramp(-0.1F, 0.3F, age)));
  } else if (clip == "barbs") {
    for (const float delay : {0.F, 0.2F, 0.4F}) {
      const float spread = ramp(delay, delay + 0.4F, age);
      if (spread > 0) draw_ring(canvas, centre, 40 + 190 * spread, palette::danger.faded(0.7F * (1 - spread)));
    }
  } else if (clip == "dash" || clip == "dive") {
    for (int i = 0; i < 7; ++i) {
      const Vec2 head = centre + Vec2{0, 15} + across(unit(boss.velocity)) * (static_cast<float>(i - 3) * 13);
      const float seconds = 0.1F + 0.16F * hash_noise(i, 1);
      draw_streak(canvas, head, head - boss.velocity * seconds, 4,
                  (i % 2 == 0 ? palette::danger : palette::feather).faded(0.6F));
    }
  }
}

void draw_attacks(Canvas& canvas, const Fight& fight, float time, float fraction) {
  if (fight.boss().whirling) draw_whirl(canvas, fight.boss(), time, fraction);
  if (fight.boss().sword.flying) draw_thrown_sword(canvas, fight.boss().sword, fraction);
  for (const Barb& barb : fight.barbs()) draw_barb(canvas, barb, fraction);
  if (fight.player().slash.active) draw_slash(canvas, fight.player(), fraction);
}

}  // namespace duel
