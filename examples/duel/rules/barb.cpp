#include "rules/barb.hpp"

#include <array>

#include "rules/bindings.hpp"

namespace duel {
namespace {

void show(Barb& barb, std::string_view name) {
  // These names are in the order of Barb::Look.
  static constexpr auto names = std::to_array<std::string_view>({"bobbing", "shaking", "flying", "broken"});
  if (const auto look = look_up(name, names, "look", *barb.fight)) {
    barb.look = static_cast<Barb::Look>(*look);
    barb.look_age = 0;
  }
}

}  // namespace

stance::Result<stance::Chart<Barb>> Barb::chart(const stance::Draft& sheets) {
  stance::Builder<Barb> builder{sheets, "barb"};
  bind_body(builder, Actor::barb, [](Barb& barb) -> Fight& { return *barb.fight; });
  return builder.bind("harmful", &Barb::harmful).call("show", show).build();
}

void Barb::step() {
  constexpr auto dt = static_cast<float>(step_time);
  previous_position = position;
  if (fight->boss().in_hit_stop) {
    // The machine still gets the tick that it misses, so that its ticks match the fight's in a trace.
    machine.freeze(step_time);
    return machine.tick(*this);
  }
  age += dt;
  look_age += dt;
  machine.tick(*this);
  position = position + velocity * dt;
}

}  // namespace duel
