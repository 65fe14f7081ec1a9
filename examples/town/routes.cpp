#include "routes.hpp"

namespace town {

void Routes::find_states(const stance::Columns& folk) {
  by_state_.clear();
  for (std::uint32_t state = 0; state == 0 || !folk.state_path(state).empty(); ++state) by_state_.emplace_back();
  const auto add = [&](const char* state, Route route) { by_state_[folk.state_number(state)] = route; };
  add("Sleep", {.activity = Activity::sleeping});
  add("Work", {.activity = Activity::working, .to = &DailyPlaces::work});
  add("Drink", {.activity = Activity::drinking, .to = &DailyPlaces::tavern});
  add("ToWork", {Activity::walking, &DailyPlaces::home, &DailyPlaces::work});
  add("ToTavern", {Activity::walking, &DailyPlaces::work, &DailyPlaces::tavern});
  add("FromWork", {Activity::walking, &DailyPlaces::work, &DailyPlaces::home});
  add("FromTavern", {Activity::walking, &DailyPlaces::tavern, &DailyPlaces::home});
}

Vec2 Routes::point(std::uint32_t state, std::int32_t number, float walked) const {
  const Route& route = by_state_[state];
  const DailyPlaces& places = places_of(number);
  return route.activity == Activity::walking ? on_the_way(places.*route.from, places.*route.to, walked)
                                             : (places.*route.to).point;
}

}  // namespace town
