#include "stance/kit/collision.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace stance::kit {
namespace {

Box striker(Vec2 centre = {}) { return {.centre = centre, .size = {10, 10}, .strikes = 1}; }
Box target(std::function<void(const Box&)> on_struck) {
  return {.size = {10, 10}, .layers = 1, .on_struck = std::move(on_struck)};
}

TEST(KitCollision, touching_counts_and_a_gap_does_not) {
  Collisions collisions;
  std::vector<float> struck_from;
  const BoxHandle body = collisions.add(target([&](const Box& box) { struck_from.push_back(box.centre.x); }));
  const BoxHandle corner = collisions.add(striker({10, 10}));
  const BoxHandle apart = collisions.add(striker({10.01F, 0}));
  const BoxHandle nowhere = collisions.add(striker({NAN, 0}));
  collisions.run();
  EXPECT_THAT(struck_from, testing::ElementsAre(10));
}

TEST(KitCollision, handle_removes_its_box_and_may_outlive_the_collisions) {
  BoxHandle body;
  Collisions collisions;
  int hits = 0;
  body = collisions.add(target([&](const Box&) { ++hits; }));
  {
    BoxHandle first = collisions.add(striker());
    const BoxHandle moved = std::move(first);
    collisions.run();
  }
  collisions.run();
  EXPECT_EQ(hits, 1);
  int boxes = 0;
  collisions.for_each([&](const Box&) { ++boxes; });
  EXPECT_EQ(boxes, 1);
}

TEST(KitCollision, box_removed_in_a_callback_takes_no_further_part) {
  Collisions collisions;
  std::string log;
  BoxHandle first;
  BoxHandle second;
  first = collisions.add(target([&](const Box&) {
    first = {};
    second = {};
    log += "first ";
  }));
  second = collisions.add(target([&](const Box&) { log += "second "; }));
  const BoxHandle third = collisions.add(target([&](const Box&) { log += "third "; }));
  const BoxHandle blades[] = {collisions.add(striker()), collisions.add(striker())};
  collisions.run();
  EXPECT_EQ(log, "first third third ");
}

TEST(KitCollision, box_made_in_a_callback_waits_for_the_next_run) {
  Collisions collisions;
  std::vector<BoxHandle> blades;
  blades.push_back(collisions.add(striker()));
  const BoxHandle body = collisions.add(target([&](const Box&) { blades.push_back(collisions.add(striker())); }));
  for (const std::size_t expected : {2U, 4U, 8U, 16U, 32U}) {
    collisions.run();
    EXPECT_EQ(blades.size(), expected);
  }
}

TEST(KitCollision, random_boxes_strike_as_by_brute_force_and_in_its_order) {
  using Hits = std::vector<std::pair<int, int>>;
  std::size_t total = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 dice{seed};
    const auto roll = [&](unsigned sides) { return static_cast<std::uint32_t>(dice() % sides); };
    const auto pair = [&](unsigned sides) {
      return Vec2{static_cast<float>(roll(sides)), static_cast<float>(roll(sides))};
    };
    Collisions collisions;
    Hits found;
    std::vector<int> ids(1 + roll(seed % 10 == 0 ? 900 : 200));
    std::vector<BoxHandle> boxes;
    for (int& id : ids) {
      id = static_cast<int>(boxes.size());
      const auto note = [&found, id](const Box& box) { found.emplace_back(*box.owner.get<int>(), id); };
      boxes.push_back(
          collisions.add({pair(100), pair(roll(9) == 0 ? 150 : 16), roll(8), roll(8), roll(6) != 0, &id, note}));
    }
    Hits expected;
    for (const int i : ids) {
      for (const int j : ids) {
        const Box& a = *boxes[static_cast<std::size_t>(i)];
        const Box& b = *boxes[static_cast<std::size_t>(j)];
        const bool meet = std::abs(a.centre.x - b.centre.x) * 2 <= a.size.x + b.size.x &&
                          std::abs(a.centre.y - b.centre.y) * 2 <= a.size.y + b.size.y;
        if (i != j && a.enabled && b.enabled && (a.strikes & b.layers) != 0 && meet) expected.emplace_back(i, j);
      }
    }
    collisions.run();
    ASSERT_EQ(found, expected) << "seed " << seed;
    total += found.size();
  }
  EXPECT_GT(total, 1000U);
}

TEST(KitCollision, boxes_that_all_overlap_strike_in_order_even_if_one_is_endless) {
  Collisions collisions;
  std::vector<BoxHandle> boxes;
  std::vector<int> struck;
  std::vector<int> expected;
  constexpr int count = 300;
  for (int index = 0; index < count; ++index) {
    const float size = index == 7 ? INFINITY : 10;
    const auto note = [&struck, index](const Box&) { struck.push_back(index); };
    boxes.push_back(collisions.add({.size = {size, size}, .layers = 1, .strikes = 1, .on_struck = note}));
    for (int other = 0; other < count; ++other) {
      if (other != index) expected.push_back(other);
    }
  }
  collisions.run();
  EXPECT_EQ(struck, expected);
}

TEST(KitCollision, ten_thousand_boxes_in_a_column_strike_only_their_neighbours) {
  Collisions collisions;
  int hits = 0;
  std::vector<BoxHandle> boxes;
  for (int index = 0; index < 10'000; ++index) {
    boxes.push_back(collisions.add(target([&](const Box&) { ++hits; })));
    boxes.back()->centre.y = static_cast<float>(index * 10);
    boxes.back()->strikes = 1;
  }
  collisions.run();
  EXPECT_EQ(hits, 2 * 9'999);
}

}  // namespace
}  // namespace stance::kit
