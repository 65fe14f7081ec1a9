#include "town.hpp"

#include <chrono>
#include <numeric>
#include <stdexcept>

namespace town {
namespace {

constexpr double first_hour = 4;
constexpr double ticks_per_hour = 2 * ticks_per_second;
constexpr int ticks_per_look = 10;  // How often people see the clock, and who is near.
constexpr float earshot = 26;       // In pixels.
constexpr int cell_size = 8;
constexpr std::size_t first_hearers = 40;
constexpr Vec2 first_whisper{290, 420};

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
                    if (faults_.empty() && diagnostic.severity == stance::Severity::error)
                      faults_ = to_string(diagnostic);
                  }}},
      folk_{load(draft)},
      haunts_{settle(blocks_, folk_.ids().size())},
      telling_{folk_.state_number("Tell")} {
  for (std::uint32_t state = 0; state == 0 || !folk_.state_path(state).empty(); ++state) by_state_.emplace_back();
  const auto show = [&](const char* state, Whereabouts where) { by_state_[folk_.state_number(state)] = where; };
  show("Sleep", {.activity = Activity::sleeping});
  show("Work", {.activity = Activity::working, .to = &Haunts::work});
  show("Drink", {.activity = Activity::drinking, .to = &Haunts::tavern});
  show("ToWork", {Activity::walking, &Haunts::home, &Haunts::work});
  show("ToTavern", {Activity::walking, &Haunts::work, &Haunts::tavern});
  show("FromWork", {Activity::walking, &Haunts::work, &Haunts::home});
  show("FromTavern", {Activity::walking, &Haunts::tavern, &Haunts::home});
  throw_faults();
  start_rumour(first_whisper);
}

stance::Columns Town::load(const stance::Draft& draft) {
  if (const stance::Result<> loaded = world_.load(draft); !loaded) faults_ = to_string(loaded.diagnostics());
  throw_faults();
  return world_.columns("folk");
}

void Town::throw_faults() const {
  if (!faults_.empty()) throw std::runtime_error{"the sheet cannot run the town\n" + faults_};
}

double Town::hours() const { return first_hour + static_cast<double>(tick()) / ticks_per_hour; }

void Town::step() {
  if (tick() % ticks_per_look == 0) {
    std::ranges::fill(folk_.write<float>("hour"), hour());
    introduce_neighbours();
  }
  const auto start = std::chrono::steady_clock::now();
  world_.step();
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  tick_milliseconds_ += (spent.count() - tick_milliseconds_) / static_cast<double>(std::min<std::int64_t>(tick(), 60));
  throw_faults();
}

// A sheet cannot work out who is near, so the game does. Each cell of the map remembers the last person seen in it.
void Town::introduce_neighbours() {
  const std::vector<Person> people = census().people;
  const auto ids = folk_.ids();
  const auto neighbours = folk_.write<stance::AgentId>("neighbour");
  std::vector<stance::AgentId> last_seen(cell_of({map_width, map_height}) + 1);
  const auto salt = static_cast<int>(tick() % 1'000'000);
  for (std::size_t row = 0; row < neighbours.size(); ++row) {
    const auto glance = [&](int axis) { return (2 * scatter(static_cast<int>(row), salt + axis) - 1) * earshot; };
    neighbours[row] = last_seen[cell_of(people[row].point + Vec2{glance(0), glance(1)})];
    last_seen[cell_of(people[row].point)] = ids[row];
  }
}

void Town::start_rumour(Vec2 point) {
  const std::vector<Person> people = census().people;
  const auto overheard = folk_.write<std::int32_t>("overheard");
  throw_faults();
  std::vector<std::size_t> rows(people.size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  const std::span nearest = std::span{rows}.first(std::min(first_hearers, rows.size()));
  std::ranges::partial_sort(rows, rows.begin() + std::ssize(nearest), {},
                            [&](std::size_t row) { return length(people[row].point - point); });
  ++rumours_;
  for (const std::size_t row : nearest) overheard[row] = rumours_;
}

Census Town::census() const {
  const auto numbers = folk_.read<std::int32_t>("number");
  const auto walked = folk_.read<float>("walked");
  const auto heard = folk_.read<std::int32_t>("heard");
  const auto day = folk_.states(0);
  const auto gossip = folk_.states(1);
  throw_faults();

  Census census;
  census.people.reserve(day.size());
  for (std::size_t row = 0; row < day.size(); ++row) {
    const auto& [activity, from, to] = by_state_[day[row]];
    const Haunts& haunts = haunts_[static_cast<std::size_t>(numbers[row]) % haunts_.size()];
    const Person person{
        .point = activity == Activity::walking ? on_the_way(haunts.*from, haunts.*to, walked[row]) : (haunts.*to).point,
        .activity = activity,
        .heard = heard[row] == rumours_,
        .telling = !gossip.empty() && gossip[row] == telling_};
    census.people.push_back(person);
    ++census.doing[static_cast<std::size_t>(activity)];
    census.heard += person.heard ? 1 : 0;
    census.telling += person.telling && person.heard ? 1 : 0;
  }
  return census;
}

}  // namespace town
