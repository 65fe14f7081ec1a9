#include "rules/player.hpp"

#include <cmath>

#include "stance/builder.hpp"

namespace duel {
namespace {

constexpr float run_speed = 300;
constexpr float jump_speed = 780;
constexpr float roll_speed = 800;
constexpr float roll_time = 0.35F;
constexpr double roll_cooldown_time = 0.75;
constexpr double attack_cooldown_time = 0.5;

using State = stance::State<Player>;

float held_side(const Controls& controls) { return (controls.right ? 1.0F : 0.0F) - (controls.left ? 1.0F : 0.0F); }

void steer(Player& player) {
  player.velocity.x = held_side(player.controls) * run_speed;
  if (!player.slash.active) player.face(player.velocity.x);
}

Direction aim(const Player& player) {
  const Controls& controls = player.controls;
  Vec2 way{0, (controls.down ? 1.0F : 0.0F) - (controls.up ? 1.0F : 0.0F)};
  if (controls.cursor) way = *controls.cursor - player.centre();
  if (std::abs(way.y) > std::abs(way.x)) return way.y < 0 ? Direction::up : Direction::down;
  return (way.x != 0 ? way.x : player.forward()) < 0 ? Direction::left : Direction::right;
}

Vec2 unit(Direction direction) {
  switch (direction) {
    case Direction::left: return {-1, 0};
    case Direction::right: return {1, 0};
    case Direction::up: return {0, -1};
    case Direction::down: return {0, 1};
  }
  return {};
}

/// Returns the state that the player should be in when no action is in progress.
const char* free_state(const Player& player) {
  if (!player.on_floor()) return "Fall";
  return held_side(player.controls) != 0 ? "Run" : "Idle";
}

bool can_act(const Player& player) { return !player.in_hit_stop; }
bool can_roll(const Player& player) { return can_act(player) && !player.roll_cooldown.waiting(); }
bool can_attack(const Player& player) { return can_act(player) && !player.attack_cooldown.waiting(); }

/// A state that the player may leave at any moment.
struct Free : State {
  void update(Context& c, float /*dt*/) const override {
    steer(c.owner());
    const char* wanted = free_state(c.owner());
    if (!c.in(wanted)) c.go(wanted);
  }
};

struct Idle : Free {
  void enter(Context& c) const override { c.owner().set_animation("idle"); }
};

struct Run : Free {
  void enter(Context& c) const override { c.owner().set_animation("run"); }
};

struct Fall : Free {
  void enter(Context& c) const override { c.owner().set_animation("fall"); }
};

struct Jump : State {
  void enter(Context& c) const override {
    Player& player = c.owner();
    player.set_animation("jump");
    player.velocity.y = -jump_speed;
    player.cue(Cue::Kind::jump);
  }
  void update(Context& c, float /*dt*/) const override {
    Player& player = c.owner();
    steer(player);
    if (player.velocity.y >= 0) c.go(free_state(player));
  }
};

struct Attack : State {
  void enter(Context& c) const override {
    Player& player = c.owner();
    player.set_animation("attack");
    player.slash = {.active = true, .direction = aim(player)};
    player.face(unit(player.slash.direction).x);
    player.attack_cooldown.restart();
    player.cue(Cue::Kind::slash);
  }
  void update(Context& c, float /*dt*/) const override {
    Player& player = c.owner();
    steer(player);
    player.slash.age = c.elapsed();
    if (c.elapsed() >= Slash::duration) c.go(free_state(player));
  }
  void exit(Context& c) const override { c.owner().slash.active = false; }
};

struct Roll : State {
  void enter(Context& c) const override {
    Player& player = c.owner();
    player.set_animation("roll");
    player.face(held_side(player.controls));
    player.velocity.x = player.forward() * roll_speed;
    player.hurt_box->enabled = false;
    player.roll_cooldown.restart();
    player.cue(Cue::Kind::roll);
  }
  void update(Context& c, float /*dt*/) const override {
    if (c.elapsed() < roll_time) return;
    steer(c.owner());
    c.go(free_state(c.owner()));
  }
  void exit(Context& c) const override { c.owner().hurt_box->enabled = true; }
};

struct Dead : State {
  void enter(Context& c) const override { c.owner().set_animation("dead"); }
};

struct Mortal : State {
  void update(Context& c, float /*dt*/) const override {
    if (c.owner().dead() && !c.in("Dead")) c.go("Dead");
  }
};

}  // namespace

Player::Player(Fight& its_fight)
    : Fighter(its_fight, Actor::player, player_clips,
              {.position = {250, 200},
               .height = 120,
               .hit_box = {.size = {Slash::size, Slash::size}, .strikes = layer::boss | layer::barb, .enabled = false},
               .hurt_box = {.size = {40, 80}, .layers = layer::player}}),
      attack_cooldown({.wait = attack_cooldown_time, .starts = false}),
      roll_cooldown({.wait = roll_cooldown_time, .starts = false}) {}

stance::Result<stance::Chart<Player>> Player::chart() {
  return stance::Builder<Player>{"player"}
      .global<Mortal>()
      .state<Idle>("Idle")
      .state<Run>("Run")
      .state<Jump>("Jump")
      .state<Fall>("Fall")
      .state<Attack>("Attack")
      .state<Roll>("Roll")
      .state<Dead>("Dead")
      .initial("Fall")
      .rule({.state = "Idle, Run", .on = "Roll", .when = can_roll, .to = "Roll"})
      .rule({.state = "Idle, Run", .on = "Jump", .when = can_act, .to = "Jump"})
      .rule({.state = "Idle, Run, Jump, Fall", .on = "Attack", .when = can_attack, .to = "Attack"})
      // This row is the input buffer. It keeps a press that no row above can take yet.
      .rule({.state = "*", .on = "Roll.press, Jump.press, Attack.press", .to = "defer 8 ticks"})
      .build();
}

void Player::hold(const Controls& held) {
  // The events arrive just after the coming tick, as kept ones do, so that an action always lasts equally long.
  if (held.roll) machine.send(*this, controls.roll ? "Roll" : "Roll.press", {.after = step_time});
  if (held.jump) machine.send(*this, controls.jump ? "Jump" : "Jump.press", {.after = step_time});
  if (held.attack) machine.send(*this, controls.attack ? "Attack" : "Attack.press", {.after = step_time});
  // A click that was kept still aims at the place that was clicked.
  const std::optional<Vec2> cursor = held.attack ? held.cursor : controls.cursor;
  controls = held;
  controls.cursor = cursor;
}

void Player::on_update(float dt) {
  attack_cooldown.update(dt);
  roll_cooldown.update(dt);
  hit_box->enabled = slash.active;
  hit_box->centre = centre() + unit(slash.direction) * Slash::reach;
}

}  // namespace duel
