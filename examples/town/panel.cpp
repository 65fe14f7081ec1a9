#include <fmt/format.h>

#include "picture.hpp"

namespace town {
namespace {

constexpr float left = map_width + 26;
constexpr float right = scene_size.x - 26;
constexpr Colour background_colour = rgb(0x12141D);
constexpr Colour text_colour = rgb(0xECE8DD);
constexpr Colour faint = rgb(0x9298AC);

template <class Count>
std::string with_commas(Count count) {
  return fmt::format("{}", fmt::group_digits(count));
}

void heading(Canvas& canvas, float y, std::string_view words) {
  canvas.text({left, y}, words, {.size = 12, .colour = faint, .spacing = 2});
}

void draw_statistic(Canvas& canvas, float y, std::string_view name, std::string_view value,
                    Colour colour = text_colour) {
  canvas.text({left, y}, name, {.colour = colour});
  canvas.text({right, y}, value, {.colour = text_colour, .align = Align::right});
}

void draw_clock(Canvas& canvas, const Town& town) {
  const auto minutes = static_cast<int>(town.hour() * 6) * 10;
  const bool night = town.hour() < 6 || town.hour() >= 19;
  const Vec2 sky{right - 14, 48};
  canvas.glow(sky, {40, 40}, rgb(night ? 0x6C86FF : 0xFFB52E).faded(night ? 0 : 0.7F));
  canvas.disc(sky, 12, rgb(night ? 0xDDE4FF : 0xFFD769));
  if (night) canvas.disc(sky + Vec2{6, -4}, 10, background_colour);
  canvas.text({left, 58}, "The town", {.size = 30, .colour = text_colour, .face = Face::title});
  canvas.text({left, 88}, fmt::format("Day {}, {:02}:{:02}", town.day(), minutes / 60, minutes % 60),
              {.colour = faint});
}

}  // namespace

void draw_panel(Canvas& canvas, const Town& town, const Population& population) {
  const auto meter = [&](float y, std::string_view name, int count, Colour colour) {
    const float share = static_cast<float>(count) / std::max(1.F, static_cast<float>(population.people.size()));
    draw_statistic(canvas, y, name, with_commas(count), colour);
    canvas.rectangle({left, y + 9, right - left, 5}, colour.faded(0.16F));
    canvas.rectangle({left, y + 9, (right - left) * share, 5}, colour);
  };
  canvas.rectangle({map_width, 0, scene_size.x - map_width, scene_size.y}, background_colour);
  draw_clock(canvas, town);

  heading(canvas, 136, with_commas(population.people.size()) + " TOWNSFOLK");
  for (std::size_t i = 0; i < activity_names.size(); ++i) {
    meter(166 + 42 * static_cast<float>(i), activity_names[i], population.doing[i], activity_colours[i]);
  }

  heading(canvas, 394, fmt::format("RUMOUR {}", town.rumours()));
  meter(424, "telling", population.telling, rumour_colour);
  meter(466, "have heard", population.heard, rgb(0xFFB3D1));
  canvas.text({left, 504}, "Those who have heard are brighter.", {.size = 12, .colour = faint});

  heading(canvas, 552, "ENGINE, ONE THREAD");
  draw_statistic(canvas, 582, "a tick", fmt::format("{:.2f} ms", town.tick_milliseconds()));
  draw_statistic(canvas, 610, "letters", with_commas(town.letters()));

  canvas.text({left, 672}, "Click to start a rumour", {.size = 15, .colour = rumour_colour});
  canvas.text({left, 696}, "Space pauses. Hold F to hurry.", {.size = 13, .colour = faint});
}

}  // namespace town
