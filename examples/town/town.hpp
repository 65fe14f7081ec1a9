// The game's side of the town. It reads and writes its people only through columns.
#pragma once

#include <array>
#include <stance/world.hpp>

#include "routes.hpp"

namespace town {

struct Person {
  Vec2 point;
  Activity activity = Activity::sleeping;
  bool heard = false;  ///< Whether this person has heard the newest rumour.
  bool telling = false;
};

/// Where everyone is on one tick, and how many people are doing each thing.
struct Population {
  std::vector<Person> people;  ///< In the order of the columns, which may change at the next step.
  std::array<int, activity_names.size()> doing{};
  int heard = 0;
  int telling = 0;  ///< How many are telling the newest rumour.
};

class Town {
 public:
  /// Throws if the draft is refused, or lacks a state or variable that the game uses.
  Town(const stance::Draft& draft, std::uint64_t seed);
  Town(const Town&) = delete;
  Town& operator=(const Town&) = delete;

  /// Throws if an agent is stopped or the world halts.
  void step();
  /// Asks the crier to start a new rumour near a point of the map.
  void start_rumour(Vec2 point);
  Population population() const;
  /// Applies edited sheets, unless they lack a state or a variable that the game uses.
  stance::Result<stance::Changes> reload(const stance::Draft& draft);
  stance::World& world() { return world_; }

  const std::vector<Block>& blocks() const { return routes_.blocks(); }
  std::int64_t tick() const { return world_.tick(); }
  int day() const;
  float hour() const;
  int rumours() const;
  std::uint64_t letters() const { return world_.mail().delivered; }
  /// Returns the average time that `World::step` has taken recently.
  double tick_milliseconds() const { return tick_milliseconds_; }

 private:
  stance::Columns load(const stance::Draft& draft);
  template <class T>
  T shared(const char* variable) const;
  void find_states();
  void write_positions();
  void throw_if_errors() const;

  std::string errors_;
  stance::World world_;
  stance::Columns folk_;
  Routes routes_;
  std::uint32_t telling_ = 0;
  stance::AgentId crier_;
  double tick_milliseconds_ = 0;
};

}  // namespace town
