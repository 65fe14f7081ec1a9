#include "map.hpp"

#include <array>

namespace town {
namespace {

constexpr float street = 0.085F;  // Half the width of a street, in rings.

Spot mix(Spot a, Spot b, float t) { return {example::mix(a.turn, b.turn, t), example::mix(a.ring, b.ring, t)}; }

// Returns the angle, in turns, of an arc that is `rings` long and lies at the distance `ring` from the market.
float turns_for(float rings, float ring) { return rings / (2 * pi * ring); }

float pick(int person, int salt, std::size_t count) { return hash_noise(person, salt) * static_cast<float>(count); }

// Picks the nearest of a few random blocks, so that most people stay in their own quarter and some cross the town.
const Block& choose(const std::vector<Block>& blocks, const std::vector<Vec2>& middles, Vec2 near, int person,
                    int salt) {
  std::size_t best = 0;
  float least = map_width * map_width * 2;
  for (int i = 0; i < 12; ++i) {
    const auto other = static_cast<std::size_t>(pick(person, salt + i, blocks.size()));
    const Vec2 way = middles[other] - near;
    if (const float squared = way.x * way.x + way.y * way.y; squared < least) {
      least = squared;
      best = other;
    }
  }
  return blocks[best];
}

}  // namespace

Vec2 point_of(Spot spot) {
  const float angle = 2 * pi * spot.turn + 0.035F * spot.ring;
  const Vec2 way =
      polar(angle, spot.ring * (1 + 0.035F * std::sin(3 * angle + 1) + 0.018F * std::sin(5 * angle + spot.ring / 3)));
  return {map_width / 2.F + way.x * 55.5F, map_height / 2.F + way.y * 40};
}

Spot Block::at(float along, float out) const {
  const float ring = corner.ring + example::mix(street, 1 - street, out);
  const float margin = turns_for(street, ring);
  return {corner.turn + example::mix(margin, width - margin, along), ring};
}

Spot Block::in_house(int house, float along, float out) const {
  const auto column = static_cast<float>(house % 3), row = static_cast<float>(house % 2);
  return at((column + 0.12F + 0.76F * along) / 3, (row + 0.11F + 0.78F * out) / 2);
}

std::vector<Block> plan_blocks() {
  // Each count is a multiple of the one before, so every outward street continues to the wall.
  constexpr std::array blocks_in_ring{6, 12, 24, 24, 24, 48, 48};
  constexpr std::array pattern{LandUse::workshop, LandUse::homes, LandUse::homes, LandUse::tavern,   LandUse::homes,
                               LandUse::workshop, LandUse::homes, LandUse::homes, LandUse::workshop, LandUse::homes,
                               LandUse::tavern,   LandUse::homes, LandUse::homes};
  std::vector<Block> blocks;
  float ring = 1;
  for (const int count : blocks_in_ring) {
    const float width = 1 / static_cast<float>(count);
    for (int i = 0; i < count; ++i) {
      const bool green = hash_noise(static_cast<int>(blocks.size()), 5) < 0.07F;
      blocks.push_back({green ? LandUse::park : pattern[blocks.size() % pattern.size()],
                        {static_cast<float>(i) * width, ring},
                        width});
    }
    ++ring;
  }
  return blocks;
}

std::vector<DailyPlaces> assign_places(const std::vector<Block>& blocks, std::size_t count) {
  std::array<std::vector<Block>, 4> by_use;
  std::array<std::vector<Vec2>, 4> middles;
  for (const Block& block : blocks) {
    by_use[static_cast<std::size_t>(block.use)].push_back(block);
    middles[static_cast<std::size_t>(block.use)].push_back(point_of(block.at(0.5F, 0.5F)));
  }
  const std::vector<Block>& homes = by_use[static_cast<std::size_t>(LandUse::homes)];

  std::vector<DailyPlaces> all;
  for (int person = 0; all.size() < count; ++person) {
    const auto dice = [person](int salt) { return hash_noise(person, salt); };
    const auto place = [&](const Block& block, Spot spot) {
      const float side = spot.turn < block.corner.turn + block.width / 2 ? 0 : block.width;
      const Spot lane{turns_for((dice(8) - 0.5F) * 1.7F * street, spot.ring), (dice(9) - 0.5F) * 1.7F * street};
      return Place{spot, point_of(spot), {block.corner.turn + side + lane.turn, block.corner.ring + lane.ring}};
    };
    const Block& block = homes[static_cast<std::size_t>(pick(person, 1, homes.size()))];
    const Place home = place(block, block.in_house(person % Block::houses, dice(2), dice(3)));
    const auto nearby = [&](LandUse use, int salt) -> const Block& {
      const auto kind = static_cast<std::size_t>(use);
      return choose(by_use[kind], middles[kind], home.point, person, salt);
    };
    const Block& work = nearby(LandUse::workshop, 20);
    const float bench = (static_cast<float>(person % 4) + 0.2F + 0.6F * dice(5)) / 4;
    const Block& tavern = nearby(LandUse::tavern, 40);
    const Vec2 seat = Vec2{0.5F, 0.5F} + polar(2 * pi * dice(6), 0.2F + 0.28F * dice(7));
    all.push_back(
        {home, place(work, work.at(0.06F + 0.88F * dice(4), bench)), place(tavern, tavern.at(seat.x, seat.y))});
  }
  return all;
}

Vec2 on_the_way(const Place& from, const Place& to, float share) {
  if (from.spot.ring > to.spot.ring) return on_the_way(to, from, 1 - share);
  const float turn = to.spot.turn - std::round(to.spot.turn - from.corner.turn);  // the shorter way round
  const std::array<Spot, 5> path{from.spot,
                                 {from.corner.turn, from.spot.ring},
                                 {from.corner.turn, to.corner.ring},
                                 {turn, to.corner.ring},
                                 {turn, to.spot.ring}};
  std::array<float, 4> legs{};
  float total = 0;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    legs[i] =
        std::abs(path[i + 1].ring - path[i].ring) + std::abs(path[i + 1].turn - path[i].turn) * 2 * pi * path[i].ring;
    total += legs[i];
  }
  float left = std::clamp(share, 0.F, 1.F) * total;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    if (left < legs[i]) return point_of(mix(path[i], path[i + 1], left / legs[i]));
    left -= legs[i];
  }
  return to.point;
}

}  // namespace town
