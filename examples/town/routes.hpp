// Works out where a person is on the map, from the state and the variables that the sheets give that person.
#pragma once

#include <array>
#include <stance/codec.hpp>
#include <stance/columns.hpp>

#include "map.hpp"

namespace town {

inline constexpr int ticks_per_second = 60;
inline constexpr int ticks_per_position_update = 10;
inline constexpr Vec2 first_rumour_point{290, 420};

enum class Activity : std::uint8_t { sleeping, walking, working, drinking, resting };
inline constexpr std::array activity_names{"sleeping", "walking", "working", "drinking", "resting"};

class Routes {
 public:
  explicit Routes(std::size_t people) : places_{assign_places(blocks_, people)} {}

  /// Looks up the states of a day. Call it again after a reload. The world reports any state that is missing.
  void find_states(const stance::Columns& folk);

  const std::vector<Block>& blocks() const { return blocks_; }
  Vec2 home(std::int32_t number) const { return places_of(number).home.point; }
  Activity activity(std::uint32_t state) const { return by_state_[state].activity; }
  /// `state` is that of the region `Day`. `number` and `walked` are the person's variables.
  Vec2 point(std::uint32_t state, std::int32_t number, float walked) const;

 private:
  /// A person who is not walking is at `to`.
  struct Route {
    Activity activity = Activity::resting;
    Place DailyPlaces::*from = &DailyPlaces::home;
    Place DailyPlaces::*to = &DailyPlaces::home;
  };

  const DailyPlaces& places_of(std::int32_t number) const {
    return places_[static_cast<std::size_t>(number) % places_.size()];
  }

  std::vector<Block> blocks_ = plan_blocks();
  std::vector<DailyPlaces> places_;
  std::vector<Route> by_state_;
};

}  // namespace town

/// Lets a point be the fields of the event `Whisper`.
template <>
struct stance::Codec<town::Vec2> {
  static constexpr std::string_view name = "Point";
  static void fields(Fields& field, town::Vec2& point) {
    field("x", point.x);
    field("y", point.y);
  }
};
