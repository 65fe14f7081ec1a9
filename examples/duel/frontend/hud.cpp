#include "frontend/hud.hpp"

#include <fmt/format.h>

#include <array>

namespace duel {
namespace {

struct Hint {
  std::string_view keys;
  std::string_view buttons;
  std::string_view meaning;
};

constexpr std::array hints{
    Hint{"A  D", "Stick", "move"}, Hint{"Space", "A", "jump"},     Hint{"Click / J", "X", "slash"},
    Hint{"W  S", "Stick", "aim"},  Hint{"Shift / K", "B", "roll"}, Hint{"Right click / L", "Trigger", "slow time"},
    Hint{"R", "Y", "rewind"},      Hint{"Esc", "Start", "pause"},  Hint{"Enter", "Back", "restart"},
    Hint{"H", "RB", "boss"},       Hint{"F1", "F1", "states"},
};

// `side` is 1 at the left of the screen and -1 at the right.
void draw_health(Canvas& canvas, const Fighter& fighter, std::string_view name, Colour colour, float side) {
  const float edge = side > 0 ? 36 : arena_width - 36;
  canvas.text({edge, 40}, name, {17, palette::paper, side > 0 ? Align::left : Align::right, Face::title, 2.5F});
  for (int point = 0; point < full_health; ++point) {
    const bool just_lost = point == fighter.hit_points && fighter.invulnerable() && fighter.visible();
    const Colour fill = point < fighter.hit_points ? colour : just_lost ? palette::white : palette::mist.faded(0.18F);
    canvas.placed({{edge + side * 31 * static_cast<float>(point), 52}, 0, {side, 1}}, [&] {
      canvas.polygon({{6, 0}, {32, 0}, {26, 14}, {0, 14}}, fill);
      canvas.polygon({{3, 8}, {28.5F, 8}, {26, 14}, {0, 14}}, palette::night.faded(0.18F));
    });
  }
}

}  // namespace

void draw_controls(Canvas& canvas, bool gamepad) {
  constexpr TextStyle key_style{14, palette::paper}, meaning_style{14, palette::mist};
  constexpr float baseline = 700, padding = 7, gap = 16;
  const auto key_of = [&](const Hint& hint) { return gamepad ? hint.buttons : hint.keys; };
  const auto cap_width = [&](const Hint& hint) { return canvas.text_width(key_of(hint), key_style) + 2 * padding; };
  const auto width = [&](const Hint& hint) {
    return cap_width(hint) + padding + canvas.text_width(hint.meaning, meaning_style) + gap;
  };
  float x = (arena_width + gap) / 2;
  for (const Hint& hint : hints) x -= width(hint) / 2;
  for (const Hint& hint : hints) {
    const Rect cap{x, baseline - 17, cap_width(hint), 24};
    canvas.rectangle(cap, rgb(0x1B2840));
    canvas.outline(cap, 1, palette::mist.faded(0.35F));
    canvas.text({x + padding, baseline}, key_of(hint), key_style);
    canvas.text({x + cap.width + padding, baseline}, hint.meaning, meaning_style);
    x += width(hint);
  }
}

void draw_banner(Canvas& canvas, std::string_view title, std::string_view advice, Colour colour, float opacity) {
  constexpr float middle = arena_width / 2;
  const Colour shade = palette::night.faded(0.78F * opacity);
  canvas.gradient({0, 170, arena_width, 50}, shade.faded(0), shade);
  canvas.rectangle({0, 220, arena_width, 140}, shade);
  canvas.gradient({0, 360, arena_width, 50}, shade, shade.faded(0));
  canvas.text({middle, 290}, title, {58, colour.faded(opacity), Align::centre, Face::title, 7});
  canvas.polygon({{middle - 240, 312}, {middle, 311}, {middle + 240, 312}, {middle, 313}},
                 colour.faded(0.6F * opacity));
  canvas.text({middle, 346}, advice, {20, palette::paper.faded(opacity), Align::centre});
}

void draw_rewind(Canvas& canvas, float seconds, float most) {
  constexpr Colour tape = rgb(0x7FE0FF);
  constexpr float middle = arena_width / 2, bar = 230;
  canvas.rectangle(whole_arena, tape.faded(0.08F));
  for (int band = 0; band < 3; ++band) {
    const float y = std::fmod(seconds * 300 + static_cast<float>(band) * arena_height / 3, arena_height);
    canvas.gradient({0, y - 26, arena_width, 26}, tape.faded(0), tape.faded(0.1F));
  }
  canvas.outline({2, 2, arena_width - 4, arena_height - 4}, 4, tape.faded(0.6F));

  // The controls are drawn on the wall under the floor, where they cover neither the fight nor a notice.
  constexpr float left = middle - 290, level = 652;
  canvas.rectangle({left - 20, level - 24, 620, 48}, palette::night.faded(0.85F));
  for (const float x : {left, left + 20})
    canvas.polygon({{x, level}, {x + 20, level - 13}, {x + 20, level + 13}}, tape);
  canvas.text({left + 56, level + 12}, "REWIND", {32, tape, Align::left, Face::title, 4});
  canvas.rectangle({left + 256, level - 3, bar, 6}, tape.faded(0.2F));
  canvas.rectangle({left + 256, level - 3, bar * seconds / most, 6}, tape);
  canvas.text({left + 580, level + 6}, fmt::format("{:.1f} s left", seconds), {16, palette::paper, Align::right});
}

void draw_hud(Canvas& canvas, const Fight& fight, bool paused, bool gamepad, bool banners) {
  draw_health(canvas, fight.player(), fight.autoplay() ? "THE FOX (AUTOPLAY)" : "THE FOX", palette::amber, 1);
  draw_health(canvas, fight.boss(), fight.hard() ? "THE ELDER HERON" : "THE HERON", palette::danger, -1);
  draw_controls(canvas, gamepad);
  if (!banners) return;
  if (paused) {
    draw_banner(canvas, "PAUSED", gamepad ? "Press Start to go on" : "Press Esc to go on", palette::paper);
  } else if (fight.outcome() != Outcome::undecided) {
    const bool won = fight.outcome() == Outcome::player_won;
    draw_banner(
        canvas, won ? "VICTORY" : "DEFEAT",
        gamepad ? "Press Back to fight again, or hold Y to rewind" : "Press Enter to fight again, or hold R to rewind",
        won ? palette::amber : palette::danger, ease(-0.7F, 0.3F, static_cast<float>(fight.outcome_age())));
  }
}

}  // namespace duel
