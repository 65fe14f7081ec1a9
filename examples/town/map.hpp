// The town's layout: rings of blocks around a market, divided by streets that run outward.
#pragma once

#include <vector>

#include "common/plane.hpp"

namespace town {

using namespace example;

inline constexpr int map_width = 1000;
inline constexpr int map_height = 720;
inline constexpr float outer_ring = 8;

/// A point in polar coordinates around the market. In these coordinates every street is straight.
struct Spot {
  float turn = 0;  ///< The angle around the market, where 1 is a full circle.
  float ring = 0;  ///< The distance from the market. Ring streets lie at whole numbers.
};

/// Returns the pixel of the map at which a spot is drawn.
Vec2 point_of(Spot spot);

enum class LandUse { homes, workshop, tavern, park };

struct Block {
  LandUse use = LandUse::homes;
  Spot corner;
  float width = 0;  ///< In turns. Every block is one ring deep.

  /// Returns a spot in the block. `along` and `out` run from 0 to 1 over the ground between the block's streets.
  Spot at(float along, float out) const;
  /// Like `at`, but for a spot inside one of the `houses` of a block of homes.
  Spot in_house(int house, float along, float out) const;

  static constexpr int houses = 6;
};

/// Where one person stays in a block.
struct Place {
  Spot spot;
  Vec2 point;
  Spot corner;  ///< The nearest street crossing on the market's side.
};

struct DailyPlaces {
  Place home, work, tavern;
};

std::vector<Block> plan_blocks();
/// Gives each of `count` people a home, with work and a tavern not far away.
std::vector<DailyPlaces> assign_places(const std::vector<Block>& blocks, std::size_t count);
/// Returns the point that is `share` of the way from one place to another, along the streets.
Vec2 on_the_way(const Place& from, const Place& to, float share);

}  // namespace town
