#include "zone.hpp"

#include <chrono>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>
#include <stdexcept>

namespace zones {
namespace {

using Json = nlohmann::json;

template <class Work>
void add_time(double& seconds, Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class T>
T value_or_throw(stance::Result<T> result) {
  if (!result) throw std::runtime_error{to_string(result.diagnostics())};
  return std::move(result).value();
}

Json to_binary(const std::string& bytes) { return Json::binary({bytes.begin(), bytes.end()}); }
std::string from_binary(const Json& json) { return {json.get_binary().begin(), json.get_binary().end()}; }

Json describe(const Traffic& traffic) {
  return {{"count", traffic.count}, {"bytes", traffic.bytes}, {"seconds", traffic.seconds}};
}

}  // namespace

Zone::Zone(const stance::Draft& sheets, const Plan& plan, int number, const std::optional<stance::Save>& save)
    : plan_{plan},
      number_{number},
      world_{{.rate = town::ticks_per_second,
              .seed = plan.seed * static_cast<std::uint64_t>(plan.zones) + static_cast<std::uint64_t>(number),
              .report = [this](const stance::Diagnostic& diagnostic) { errors_ += to_string(diagnostic); },
              .zone = "zone" + std::to_string(number),
              .forward = [this](std::string_view to, const stance::Message& message) { keep_letter(to, message); }}},
      routes_{static_cast<std::size_t>(plan.people)} {
  const stance::Draft draft = value_or_throw(sheets.with_constants({{"PEOPLE", "0"}}));
  if (save) {
    value_or_throw(world_.restore(*save, draft));
  } else if (const stance::Result<> loaded = world_.load(draft); !loaded) {
    errors_ += to_string(loaded.diagnostics());
  }
  throw_if_errors();
  routes_.find_states(world_.columns("resident"));
  if (!save) spawn_residents();
  throw_if_errors();
}

int Zone::zone_of(town::Vec2 point) const {
  return std::clamp(static_cast<int>(point.x) * plan_.zones / town::map_width, 0, plan_.zones - 1);
}

void Zone::spawn_residents() {
  for (std::int32_t person = 0; person < plan_.people; ++person) {
    if (zone_of(routes_.home(person)) == number_) world_.spawn("residents", {.starts = {{"number", person}}});
  }
  update_positions();
  if (zone_of(town::first_rumour_point) == number_) world_.send("crier", "Whisper", {.with = town::first_rumour_point});
}

// This runs inside a step, so it must not throw.
void Zone::keep_letter(std::string_view to, const stance::Message& message) {
  add_time(letters_.seconds, [&] {
    const stance::Result<stance::Save> letter = world_.save_letter(to, message);
    errors_ += to_string(letter.diagnostics());
    if (!letter) return;
    outbox_.push_back({std::string{to}, letter.value().bytes()});
    ++letters_.count;
    letters_.bytes += std::ssize(letter.value().bytes());
  });
}

std::vector<std::vector<stance::AgentId>> Zone::update_positions() {
  const stance::Columns folk = world_.columns("resident");
  const auto x = folk.write<float>("x");
  const auto y = folk.write<float>("y");
  const auto numbers = folk.read<std::int32_t>("number");
  const auto walked = folk.read<float>("walked");
  const auto states = folk.states(0);
  throw_if_errors();
  std::vector<std::vector<stance::AgentId>> leaving(static_cast<std::size_t>(plan_.zones));
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    const town::Vec2 point = routes_.point(states[row], numbers[row], walked[row]);
    x[row] = point.x;
    y[row] = point.y;
    if (const int zone = zone_of(point); zone != number_)
      leaving[static_cast<std::size_t>(zone)].push_back(folk.ids()[row]);
  }
  // The order of the rows is not part of a save, so it must not decide the order in which people cross.
  for (std::vector<stance::AgentId>& ids : leaving) std::ranges::sort(ids, {}, &stance::AgentId::number);
  return leaving;
}

// No zone keeps track of where people have gone. Each gets every letter, and takes those whose recipient it has.
std::vector<Batch> Zone::step() {
  add_time(step_seconds_, [&] { world_.step(); });
  Json letters = Json::array();
  for (const Letter& letter : std::exchange(outbox_, {})) letters.push_back({letter.to, to_binary(letter.bytes)});

  std::vector<std::vector<stance::AgentId>> leaving(static_cast<std::size_t>(plan_.zones));
  if (tick() % town::ticks_per_position_update == 0) leaving = update_positions();
  std::vector<Batch> batches;
  for (const std::vector<stance::AgentId>& ids : leaving) {
    std::string agents;
    if (!ids.empty()) add_time(agents_.seconds, [&] { agents = value_or_throw(world_.extract(ids)).bytes(); });
    agents_.count += std::ssize(ids);
    agents_.bytes += std::ssize(agents);
    Json::to_msgpack({{"agents", to_binary(agents)}, {"letters", letters}}, batches.emplace_back());
  }
  throw_if_errors();
  return batches;
}

// All agents come before any letter, since a letter's recipient may be among them.
void Zone::receive(const std::vector<Batch>& batches) {
  std::vector<Json> opened;
  for (const Batch& batch : batches) {
    const std::string agents = from_binary(opened.emplace_back(Json::from_msgpack(batch)).at("agents"));
    if (!agents.empty()) add_time(agents_.seconds, [&] { insert(agents); });
  }
  add_time(letters_.seconds, [&] {
    for (const Json& batch : opened) {
      for (const Json& letter : batch.at("letters")) {
        if (world_.find(letter.at(0).get<std::string>())) insert(from_binary(letter.at(1)));
      }
    }
  });
}

void Zone::insert(const std::string& bytes) {
  value_or_throw(world_.insert(value_or_throw(stance::Save::from_bytes(bytes))));
}

stance::Save Zone::save() const { return value_or_throw(world_.save()); }

std::string Zone::report() {
  const stance::Columns folk = world_.columns("resident");
  const auto total = [&](const char* variable) {
    const auto values = folk.read<std::int32_t>(variable);
    return std::accumulate(values.begin(), values.end(), std::int64_t{0});
  };
  std::ostringstream hash;
  hash << std::hex << std::setfill('0') << std::setw(16) << world_.hash();
  const Json state{{"hash", hash.str()},
                   {"people", folk.ids().size()},
                   {"numbers", total("number")},
                   {"heard", total("heard")},
                   {"written", total("written")},
                   {"received", total("received")},
                   {"pending", world_.mail().pending}};
  return Json{{"zone", number_},
              {"state", state},
              {"step_seconds", step_seconds_},
              {"agents", describe(agents_)},
              {"letters", describe(letters_)}}
      .dump();
}

void Zone::throw_if_errors() const {
  if (!errors_.empty()) throw std::runtime_error{errors_};
}

}  // namespace zones
