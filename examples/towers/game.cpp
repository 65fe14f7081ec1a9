#include "game.hpp"

#include <cstdio>
#include <stdexcept>

namespace towers {
namespace {

constexpr int notice_ticks = 3 * ticks_per_second;

template <class T>
T required(const std::optional<T>& value, const char* name) {
  if (!value) throw std::runtime_error{std::string{"the sheets lack '"} + name + "', or give it another type"};
  return *value;
}

/// Reads the variables and constants of one agent.
struct Reader {
  const stance::World& world;
  stance::AgentId id;

  int whole(const char* name) const { return required(world.get<int>(id, name), name); }
  float real(const char* name) const { return required(world.get<float>(id, name), name); }
  Vec2 point() const { return {real("x"), real("y")}; }
  float heading() const { return angle_of(Vec2{real("aim_x"), real("aim_y")} - point()); }
  Reader follow(const char* name) const { return {world, required(world.get<stance::AgentId>(id, name), name)}; }
  bool running() const { return world.status(id) == stance::Status::running; }
};

Tower read_tower(const Reader& agent, TowerKind kind) {
  return {.kind = kind, .point = agent.point(), .range = agent.real("range"), .heading = agent.heading()};
}

Enemy read_enemy(const Reader& agent, EnemyKind kind) {
  const Reader goal = agent.follow("goal");
  return {.id = agent.id,
          .kind = kind,
          .point = agent.point(),
          .heading = goal.running() ? angle_of(goal.point() - agent.point()) : 0,
          .walked = agent.real("walked"),
          .health = static_cast<float>(agent.whole("hp")) / static_cast<float>(std::max(1, agent.whole("full_hp"))),
          .chilled = agent.world.in(agent.id, "Chilled")};
}

Shot read_shot(const Reader& agent) {
  return {.point = agent.point(),
          .heading = agent.heading(),
          .splash = agent.real("splash"),
          .chills = agent.real("chill") > 0,
          .burst = agent.real("progress")};
}

}  // namespace

Game::Game(const stance::Draft& draft, std::uint64_t seed)
    : world_{{.rate = ticks_per_second, .seed = seed, .report = [this](const stance::Diagnostic& diagnostic) {
                if (errors_.empty() && diagnostic.severity == stance::Severity::error) errors_ = to_string(diagnostic);
              }}} {
  world_.observe([this](const stance::Record& record) {
    if (record.type == stance::Record::Type::say) show(record.text);
  });
  if (const stance::Result<> loaded = world_.load(draft); !loaded) errors_ = to_string(loaded.diagnostics());
  throw_if_errors();
  if (world_.find("referee") == stance::AgentId{}) throw std::runtime_error{"the sheets have no agent 'referee'"};
  scene();
}

void Game::throw_if_errors() const {
  if (!errors_.empty()) throw std::runtime_error{"the sheets cannot run the game\n" + errors_};
}

void Game::step() {
  world_.step();
  throw_if_errors();
}

stance::Result<stance::Changes> Game::reload(const stance::Result<stance::Draft>& draft) {
  stance::Result<stance::Changes> changes = draft ? world_.reload(draft.value(), {.spawn_new_rows = true})
                                                  : stance::Result<stance::Changes>{draft.diagnostics()};
  std::fputs(to_string(changes.diagnostics()).c_str(), stderr);
  show(changes ? "The sheets were reloaded." : "The edit was refused. The terminal says why.");
  return changes;
}

void Game::buy(stance::AgentId plot, TowerKind kind) {
  order(plot, std::string{"Buy."} + tower_names[static_cast<std::size_t>(kind)]);
}

// The letter is delivered at once, so that the sheets answer while the game is paused too.
void Game::order(stance::AgentId agent, const std::string& event) {
  world_.send(agent, event);
  world_.deliver();
}

void Game::show(std::string_view notice) {
  notice_ = notice;
  notice_ends_ = tick() + notice_ticks;
}

Phase Game::phase() const {
  const stance::AgentId referee = world_.find("referee");
  if (world_.in(referee, "Won")) return Phase::won;
  if (world_.in(referee, "Lost")) return Phase::lost;
  return world_.in(referee, "Prepare") ? Phase::prepare : Phase::fight;
}

Scene Game::scene() const {
  const auto for_each = [&](std::string_view group, const auto& visit) {
    for (const stance::AgentId id : world_.agents(group)) visit(Reader{world_, id});
  };
  const Reader referee{world_, world_.find("referee")};
  Scene scene;
  scene.phase = phase();
  scene.gold = required(world_.get<int>("gold"), "gold");
  scene.lives = required(world_.get<int>("lives"), "lives");
  scene.wave = required(world_.get<int>("wave"), "wave");
  scene.last_wave = referee.whole("last_wave");
  scene.countdown = referee.real("countdown");
  scene.offers = {Offer{referee.whole("ARCHER_PRICE"), referee.real("ARCHER_RANGE")},
                  Offer{referee.whole("CANNON_PRICE"), referee.real("CANNON_RANGE")},
                  Offer{referee.whole("FROST_PRICE"), referee.real("FROST_RANGE")}};
  if (tick() < notice_ends_) scene.notice = notice_;

  for_each("road", [&](const Reader& corner) { scene.road.push_back(corner.point()); });
  for_each("plots", [&](const Reader& plot) {
    scene.plots.push_back({plot.id, plot.point(), world_.in(plot.id, "Free")});
  });
  for (std::size_t kind = 0; kind < tower_names.size(); ++kind) {
    for_each(tower_names[kind],
             [&](const Reader& tower) { scene.towers.push_back(read_tower(tower, static_cast<TowerKind>(kind))); });
  }
  for (std::size_t kind = 0; kind < enemy_names.size(); ++kind) {
    for_each(enemy_names[kind],
             [&](const Reader& enemy) { scene.enemies.push_back(read_enemy(enemy, static_cast<EnemyKind>(kind))); });
  }
  for_each("shot", [&](const Reader& shot) { scene.shots.push_back(read_shot(shot)); });
  for_each("coin", [&](const Reader& coin) {
    scene.coins.push_back({coin.point(), coin.whole("worth"), coin.real("progress")});
  });
  throw_if_errors();
  return scene;
}

}  // namespace towers
