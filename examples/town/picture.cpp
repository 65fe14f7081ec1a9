#include "picture.hpp"

namespace town {
namespace {

constexpr Rect map_area{0, 0, map_width, map_height};

bool on_map(Vec2 point) { return point.x >= 0 && point.x < map_width && point.y >= 0 && point.y < map_height; }

class Painter {
 public:
  Painter(Canvas& canvas, float hour) : canvas_{canvas}, day_{ease(4.5F, 8, hour) * ease(21, 17, hour)} {}

  void countryside() {
    canvas_.gradient(map_area, lit(0x3B5A3C), lit(0x2F4D38));
    for (int field = 0; field < 120; ++field) {
      const Block plot{
          LandUse::park, {static_cast<float>(field % 40) / 40, 8.7F + 1.3F * static_cast<float>(field % 3)}, 1.F / 40};
      const Colour crop = mix(lit(0x3F6340), lit(0x7C7A44), hash_noise(field, 1));
      patch([&](float along, float out) { return plot.at(along, out * 1.35F); }, crop);
    }
    for (int road = 0; road < 6; ++road) {
      const float turn = static_cast<float>(road) / 6;
      patch(
          [&](float along, float out) {
            return Spot{turn + (out - 0.5F) * 0.004F, outer_ring + 6 * along};
          },
          lit(0x85795F));
    }
  }

  void walls() {
    canvas_.polygon(circuit(outer_ring + 0.26F), lit(0x9A9484));
    canvas_.polygon(circuit(outer_ring + 0.14F), lit(0x514E50));
    for (int tower = 0; tower < 24; ++tower) {
      const Vec2 at = point_of({(static_cast<float>(tower) + 0.5F) / 24, outer_ring + 0.24F});
      canvas_.disc(at, 7.5F, lit(0xAAA391));
      canvas_.disc(at, 4.5F, lit(0x6F4A40));
    }
    canvas_.polygon(circuit(0.9F), lit(0x7A7366));
    canvas_.polygon(circuit(0.36F), lit(0xAAA391));
    canvas_.polygon(circuit(0.29F), lit(0x3E7FA6));
    for (int stall = 0; stall < 12; ++stall) {
      const auto awning = [&](float along, float out) {
        return Spot{(static_cast<float>(stall) + 0.6F * along) / 12, 0.58F + 0.2F * out};
      };
      patch(awning, lit(stall % 2 == 0 ? 0xB5584A : 0xD2C6A5));
    }
  }

  void block(const Block& block, int number) {
    constexpr std::array<std::uint32_t, 4> grounds{0x2B2C35, 0x1F3336, 0x43301F, 0x35573A};  // in the order of Use
    patch([&](float along, float out) { return block.at(along, out); },
          lit(grounds[static_cast<std::size_t>(block.use)]));
    for (int part = 0; part < Block::houses; ++part) {
      const auto dice = [&](int salt) { return hash_noise(number * Block::houses + part, salt); };
      if (block.use == LandUse::homes) {
        patch([&](float along, float out) { return block.in_house(part, along, out); },
              mix(lit(0x5E3F3C), lit(0x4A4458), dice(1)));
      } else if (block.use == LandUse::workshop && part < 4) {
        const auto bench = [&](float along, float out) {
          return block.at(0.06F + 0.88F * along, (static_cast<float>(part) + 0.2F + 0.6F * out) / 4);
        };
        patch(bench, lit(0x35525A));
      } else if (block.use == LandUse::park) {
        const Vec2 tree = point_of(block.in_house(part, dice(1), dice(2)));
        canvas_.disc(tree + Vec2{1, 1.5F}, 4.5F, lit(0x24402C));
        canvas_.disc(tree, 4.2F, mix(lit(0x4C7C45), lit(0x6B9150), dice(3)));
      }
    }
    if (block.use == LandUse::tavern) {
      patch([&](float along, float out) { return block.at(0.37F + 0.26F * along, 0.37F + 0.26F * out); },
            rgb(0xB9692C));
    }
  }

  void lantern(const Block& block) {
    canvas_.glow(point_of(block.at(0.5F, 0.5F)), {62, 54}, rgb(0xFF9A30).faded(0.5F * (1 - day_)));
  }

 private:
  Colour lit(std::uint32_t hex) const {
    const Colour noon = rgb(hex);
    return mix({noon.red * 0.3F, noon.green * 0.34F, noon.blue * 0.5F + 0.04F}, noon, day_);
  }

  static std::vector<Vec2> circuit(float ring) {
    std::vector<Vec2> corners(120);
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = point_of({static_cast<float>(i) / 120, ring});
    return corners;
  }

  // Fills the shape that `spot` maps the unit square to. The shape may curve along its length.
  template <class SpotAt>
  void patch(const SpotAt& spot, Colour colour) {
    std::vector<CrossSection> sections;
    for (int i = 0; i <= 4; ++i) {
      const float along = static_cast<float>(i) / 4;
      sections.push_back({point_of(spot(along, 0.F)), point_of(spot(along, 1.F)), colour, colour});
    }
    canvas_.ribbon(sections);
  }

  Canvas& canvas_;
  float day_;
};

// Draws each person as one pixel. A person is faint until they have heard the rumour, and has the rumour's colour while
// telling it.
void draw_people(Canvas& canvas, const Population& population) {
  std::vector<SDL_Color> pixels(std::size_t{map_width} * map_height);
  for (const auto& [point, activity, heard, telling] : population.people) {
    if (!on_map(point)) continue;
    SDL_Color& pixel = pixels[static_cast<std::size_t>(point.y) * map_width + static_cast<std::size_t>(point.x)];
    const Colour colour = telling ? rumour_colour : activity_colours[static_cast<std::size_t>(activity)];
    const auto byte = [](float part) { return static_cast<Uint8>(part * 255); };
    const Uint8 opacity = telling ? 255 : heard ? 235 : 135;
    if (opacity >= pixel.a) pixel = {byte(colour.red), byte(colour.green), byte(colour.blue), opacity};
  }
  canvas.image(map_area, pixels, map_width, map_height);
}

// Draws a glow over the people who are telling the rumour, so that even a few of them are easy to see.
void draw_rumour_glow(Canvas& canvas, const Population& population) {
  constexpr float cell = 20;
  constexpr auto columns = static_cast<std::size_t>(map_width / cell);
  struct Cluster {
    Vec2 sum{};
    float count = 0;
  };
  std::vector<Cluster> clusters(columns * static_cast<std::size_t>(map_height / cell));
  for (const Person& person : population.people) {
    if (!person.telling || !on_map(person.point)) continue;
    Cluster& cluster = clusters[static_cast<std::size_t>(person.point.y / cell) * columns +
                                static_cast<std::size_t>(person.point.x / cell)];
    cluster = {cluster.sum + person.point, cluster.count + 1};
  }
  for (const auto& [sum, count] : clusters) {
    if (count > 1)
      canvas.glow(sum * (1 / count), {34, 34}, rumour_colour.faded(std::min(0.26F, 0.035F * std::sqrt(count - 1))));
  }
}

}  // namespace

void draw_map(Canvas& canvas, const Town& town, const Population& population) {
  Painter painter{canvas, town.hour()};
  painter.countryside();
  painter.walls();
  for (int number = 0; const Block& block : town.blocks()) painter.block(block, number++);
  for (const Block& block : town.blocks()) {
    if (block.use == LandUse::tavern) painter.lantern(block);
  }
  draw_rumour_glow(canvas, population);
  draw_people(canvas, population);
}

}  // namespace town
