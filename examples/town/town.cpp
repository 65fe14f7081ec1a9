#include "town.hpp"

#include <chrono>
#include <numeric>
#include <stdexcept>

namespace town {
namespace {

constexpr double first_hour = 4;
constexpr double ticks_per_hour = 2 * ticks_per_second;
constexpr int ticks_per_input_update = 10;  // How often the game writes `hour` and `neighbour`.
constexpr float earshot = 26;               // In pixels.
constexpr int cell_size = 8;
constexpr std::size_t first_hearers = 40;
constexpr Vec2 first_rumour_point{290, 420};

std::size_t cell_of(Vec2 point) {
  const auto index = [](float at, int size) {
    return static_cast<std::size_t>(std::clamp(static_cast<int>(at), 0, size - 1) / cell_size);
  };
  return index(point.y, map_height) * (map_width / cell_size) + index(point.x, map_width);
}

}  // namespace

Town::Town(const stance::Draft& draft, std::uint64_t seed)
    : world_{{.rate = ticks_per_second,
              .seed = seed,
              .report =
                  [this](const stance::Diagnostic& diagnostic) {
                    if (errors_.empty() && diagnostic.severity == stance::Severity::error)
                      errors_ = to_string(diagnostic);
                  }}},
      folk_{load(draft)},
      places_{assign_places(blocks_, folk_.ids().size())},
      telling_{folk_.state_number("Tell")} {
  for (std::uint32_t state = 0; state == 0 || !folk_.state_path(state).empty(); ++state) by_state_.emplace_back();
  const auto show = [&](const char* state, StateDisplay where) { by_state_[folk_.state_number(state)] = where; };
  show("Sleep", {.activity = Activity::sleeping});
  show("Work", {.activity = Activity::working, .to = &DailyPlaces::work});
  show("Drink", {.activity = Activity::drinking, .to = &DailyPlaces::tavern});
  show("ToWork", {Activity::walking, &DailyPlaces::home, &DailyPlaces::work});
  show("ToTavern", {Activity::walking, &DailyPlaces::work, &DailyPlaces::tavern});
  show("FromWork", {Activity::walking, &DailyPlaces::work, &DailyPlaces::home});
  show("FromTavern", {Activity::walking, &DailyPlaces::tavern, &DailyPlaces::home});
  throw_if_errors();
  start_rumour(first_rumour_point);
}

stance::Columns Town::load(const stance::Draft& draft) {
  if (const stance::Result<> loaded = world_.load(draft); !loaded) errors_ = to_string(loaded.diagnostics());
  throw_if_errors();
  return world_.columns("folk");
}

void Town::throw_if_errors() const {
  if (!errors_.empty()) throw std::runtime_error{"the sheet cannot run the town\n" + errors_};
}

double Town::hours() const { return first_hour + static_cast<double>(tick()) / ticks_per_hour; }

void Town::step() {
  if (tick() % ticks_per_input_update == 0) {
    std::ranges::fill(folk_.write<float>("hour"), hour());
    assign_neighbours();
  }
  const auto start = std::chrono::steady_clock::now();
  world_.step();
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  tick_milliseconds_ += (spent.count() - tick_milliseconds_) / static_cast<double>(std::min<std::int64_t>(tick(), 60));
  throw_if_errors();
}

// A sheet cannot find out who is near, so the game does. Each cell of the map remembers the last person seen in it.
void Town::assign_neighbours() {
  const std::vector<Person> people = population().people;
  const auto ids = folk_.ids();
  const auto neighbours = folk_.write<stance::AgentId>("neighbour");
  std::vector<stance::AgentId> last_seen(cell_of({map_width, map_height}) + 1);
  const auto salt = static_cast<int>(tick() % 1'000'000);
  for (std::size_t row = 0; row < neighbours.size(); ++row) {
    const auto random_offset = [&](int axis) {
      return (2 * hash_noise(static_cast<int>(row), salt + axis) - 1) * earshot;
    };
    neighbours[row] = last_seen[cell_of(people[row].point + Vec2{random_offset(0), random_offset(1)})];
    last_seen[cell_of(people[row].point)] = ids[row];
  }
}

void Town::start_rumour(Vec2 point) {
  const std::vector<Person> people = population().people;
  const auto overheard = folk_.write<std::int32_t>("overheard");
  throw_if_errors();
  std::vector<std::size_t> rows(people.size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  const std::span nearest = std::span{rows}.first(std::min(first_hearers, rows.size()));
  std::ranges::partial_sort(rows, rows.begin() + std::ssize(nearest), {},
                            [&](std::size_t row) { return length(people[row].point - point); });
  ++rumours_;
  for (const std::size_t row : nearest) overheard[row] = rumours_;
}

Population Town::population() const {
  const auto numbers = folk_.read<std::int32_t>("number");
  const auto walked = folk_.read<float>("walked");
  const auto heard = folk_.read<std::int32_t>("heard");
  const auto day = folk_.states(0);
  const auto gossip = folk_.states(1);
  throw_if_errors();

  Population population;
  population.people.reserve(day.size());
  for (std::size_t row = 0; row < day.size(); ++row) {
    const auto& [activity, from, to] = by_state_[day[row]];
    const DailyPlaces& places = places_[static_cast<std::size_t>(numbers[row]) % places_.size()];
    const Person person{
        .point = activity == Activity::walking ? on_the_way(places.*from, places.*to, walked[row]) : (places.*to).point,
        .activity = activity,
        .heard = heard[row] == rumours_,
        .telling = !gossip.empty() && gossip[row] == telling_};
    population.people.push_back(person);
    ++population.doing[static_cast<std::size_t>(activity)];
    population.heard += person.heard ? 1 : 0;
    population.telling += person.telling && person.heard ? 1 : 0;
  }
  return population;
}

}  // namespace town
