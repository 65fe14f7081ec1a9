#include "town.hpp"

#include <chrono>
#include <stdexcept>

namespace town {

Town::Town(const stance::Draft& draft, std::uint64_t seed)
    : world_{{.rate = ticks_per_second,
              .seed = seed,
              .report =
                  [this](const stance::Diagnostic& diagnostic) {
                    if (errors_.empty() && diagnostic.severity == stance::Severity::error)
                      errors_ = to_string(diagnostic);
                  }}},
      folk_{load(draft)},
      routes_{folk_.ids().size()},
      crier_{world_.find("crier")} {
  find_states();
  if (crier_ == stance::AgentId{}) throw std::runtime_error{"the sheets have no agent 'crier'"};
  write_positions();
  start_rumour(first_rumour_point);
}

void Town::find_states() {
  telling_ = folk_.state_number("Tell");
  routes_.find_states(folk_);
  throw_if_errors();
}

stance::Result<stance::Changes> Town::reload(const stance::Draft& draft) {
  stance::Snapshot before;
  world_.snapshot(before);
  stance::Result<stance::Changes> changes = world_.reload(draft);
  try {
    find_states();
    write_positions();
    static_cast<void>(day());
    static_cast<void>(hour());
    return changes;
  } catch (const std::runtime_error& error) {
    errors_.clear();
    world_.restore(before);
    find_states();
    stance::Diagnostic refusal;
    refusal.message = error.what();
    return stance::Result<stance::Changes>{std::vector{refusal}};
  }
}

stance::Columns Town::load(const stance::Draft& draft) {
  if (const stance::Result<> loaded = world_.load(draft); !loaded) errors_ = to_string(loaded.diagnostics());
  throw_if_errors();
  return world_.columns("folk");
}

void Town::throw_if_errors() const {
  if (!errors_.empty()) throw std::runtime_error{"the sheets cannot run the town\n" + errors_};
}

template <class T>
T Town::shared(const char* variable) const {
  if (const std::optional<T> value = world_.get<T>(variable)) return *value;
  throw std::runtime_error{std::string{"the sheets lack the shared variable '"} + variable + "', or its type is wrong"};
}

int Town::day() const { return shared<int>("day"); }
float Town::hour() const { return shared<float>("hour"); }
int Town::rumours() const { return shared<int>("newest"); }

void Town::step() {
  if (tick() % ticks_per_position_update == 0) write_positions();
  const auto start = std::chrono::steady_clock::now();
  world_.step();
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  tick_milliseconds_ += (spent.count() - tick_milliseconds_) / static_cast<double>(std::min<std::int64_t>(tick(), 60));
  throw_if_errors();
}

// The streets are the game's, so it tells the sheets where each person is.
void Town::write_positions() {
  const std::vector<Person> people = population().people;
  const auto x = folk_.write<float>("x");
  const auto y = folk_.write<float>("y");
  throw_if_errors();
  for (std::size_t row = 0; row < people.size(); ++row) {
    x[row] = people[row].point.x;
    y[row] = people[row].point.y;
  }
}

void Town::start_rumour(Vec2 point) {
  world_.send(crier_, "Whisper", {.with = point});
  world_.deliver();
  throw_if_errors();
}

Population Town::population() const {
  const auto numbers = folk_.read<std::int32_t>("number");
  const auto walked = folk_.read<float>("walked");
  const auto heard = folk_.read<std::int32_t>("heard");
  const auto routine = folk_.states(0);
  const auto gossip = folk_.states(1);
  const int newest = rumours();
  throw_if_errors();

  Population population;
  population.people.reserve(routine.size());
  for (std::size_t row = 0; row < routine.size(); ++row) {
    const Activity activity = routes_.activity(routine[row]);
    const Person person{.point = routes_.point(routine[row], numbers[row], walked[row]),
                        .activity = activity,
                        .heard = heard[row] == newest,
                        .telling = !gossip.empty() && gossip[row] == telling_};
    population.people.push_back(person);
    ++population.doing[static_cast<std::size_t>(activity)];
    population.heard += person.heard ? 1 : 0;
    population.telling += person.telling && person.heard ? 1 : 0;
  }
  return population;
}

}  // namespace town
