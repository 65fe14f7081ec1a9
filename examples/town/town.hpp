// The game's side of the town. It touches its people only through columns.
#pragma once

#include <array>
#include <stance/world.hpp>

#include "map.hpp"

namespace town {

inline constexpr int ticks_per_second = 60;

enum class Activity : std::uint8_t { sleeping, walking, working, drinking, resting };
inline constexpr std::array activity_names{"sleeping", "walking", "working", "drinking", "resting"};

struct Person {
  Vec2 point;
  Activity activity = Activity::sleeping;
  bool heard = false;  ///< The newest rumour.
  bool telling = false;
};

struct Census {
  std::vector<Person> people;  ///< In the order of the columns, so only until the next step.
  std::array<int, activity_names.size()> doing{};
  int heard = 0;
  int telling = 0;  ///< The newest rumour.
};

class Town {
 public:
  /// Throws if the draft is refused, or lacks a state or variable that the game uses.
  Town(const stance::Draft& draft, std::uint64_t seed);
  Town(const Town&) = delete;
  Town& operator=(const Town&) = delete;

  /// Throws if an agent is stopped or the world halts.
  void step();
  /// Tells a new rumour to the few people nearest to a point of the map.
  void start_rumour(Vec2 point);
  Census census() const;

  const std::vector<Block>& blocks() const { return blocks_; }
  std::int64_t tick() const { return world_.tick(); }
  /// Since the first midnight.
  double hours() const;
  float hour() const { return static_cast<float>(std::fmod(hours(), 24)); }
  int rumours() const { return rumours_; }
  std::uint64_t letters() const { return world_.mail().delivered; }
  /// What `World::step` has lately taken, on average.
  double tick_milliseconds() const { return tick_milliseconds_; }

 private:
  /// What a state looks like. Whoever is not walking is at `to`.
  struct Whereabouts {
    Activity activity = Activity::resting;
    Place Haunts::*from = &Haunts::home;
    Place Haunts::*to = &Haunts::home;
  };

  stance::Columns load(const stance::Draft& draft);
  void introduce_neighbours();
  void throw_faults() const;

  std::string faults_;
  stance::World world_;
  stance::Columns folk_;
  std::vector<Block> blocks_ = plan_blocks();
  std::vector<Haunts> haunts_;
  std::vector<Whereabouts> by_state_;
  std::uint32_t telling_ = 0;
  int rumours_ = 0;
  double tick_milliseconds_ = 0;
};

}  // namespace town
