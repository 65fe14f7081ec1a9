// The town's plan: rings of blocks around a market, cut by streets that run outward.
#pragma once

#include <vector>

#include "common/plane.hpp"

namespace town {

using namespace example;

inline constexpr int map_width = 1000;
inline constexpr int map_height = 720;
inline constexpr float outer_ring = 8;

/// A place on the plan, where streets are straight.
struct Spot {
  float turn = 0;  ///< Around the market; 1 is the whole way.
  float ring = 0;  ///< Out from the market. Ring streets lie at whole numbers.
};

/// Where a spot is drawn.
Vec2 point_of(Spot spot);

enum class Use { homes, workshop, tavern, park };

struct Block {
  Use use = Use::homes;
  Spot corner;
  float width = 0;  ///< In turns. Every block is one ring deep.

  /// `along` and `out` run from 0 to 1 over the ground between its streets.
  Spot at(float along, float out) const;
  /// As `at`, inside one of the `houses` of a block of homes.
  Spot in_house(int house, float along, float out) const;

  static constexpr int houses = 6;
};

/// Where one person stays in a block.
struct Place {
  Spot spot;
  Vec2 point;
  Spot corner;  ///< The nearest street crossing on the market's side.
};

struct Haunts {
  Place home, work, tavern;
};

std::vector<Block> plan_blocks();
/// Gives each of `count` people a home, with work and a tavern not far away.
std::vector<Haunts> settle(const std::vector<Block>& blocks, std::size_t count);
/// The point that is `share` of the way along the streets.
Vec2 on_the_way(const Place& from, const Place& to, float share);

}  // namespace town
