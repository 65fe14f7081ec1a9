// The base of a side-scroller's players and enemies.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stance/kit/animation.hpp"
#include "stance/kit/collision.hpp"
#include "stance/kit/timer.hpp"
#include "stance/machine.hpp"

namespace stance::kit {

enum class Facing { left, right };

/// In pixels and seconds.
struct CharacterOptions {
  int hit_points = 10;
  Vec2 position{};
  float height = 100;
  Facing facing = Facing::right;
  float gravity = 1960;  ///< In pixels a second, each second.
  float floor = 620;     ///< The y at which its feet stop.
  float left_wall = 0;
  float right_wall = 1280;
  Seconds invulnerable_time = 1;
  Seconds blink_time = 0.075;  ///< Above 0.
  Box hit_box{};
  Box hurt_box{};  ///< Unless it has its own `on_struck`, being struck calls `hurt`.
  Reporter report{};
};

/// Derive from it, add animations and start `machine`. Its boxes point at it, so it cannot be copied or moved.
/// Like all of the kit, it is for one thread at a time.
class Character {
 public:
  /// All that changes in a Character, its machine and its two boxes included. A derived class keeps its own members.
  class Snapshot {
    friend class Character;

    struct Progress {
      double elapsed = 0;
      bool finished = false;
    };

    const Character* of_ = nullptr;
    int hit_points_ = 0;
    Vec2 position_;
    Vec2 velocity_;
    float height_ = 0;
    Facing facing_ = Facing::right;
    bool gravity_enabled_ = true;
    bool on_floor_ = false;
    Machine<Character> machine_;
    BoxHandle::Snapshot hit_box_;
    BoxHandle::Snapshot hurt_box_;
    Timer invulnerability_;
    std::optional<std::size_t> shown_;
    Progress left_;
    Progress right_;
  };

  explicit Character(Collisions& collisions, CharacterOptions options = {});
  Character(const Character&) = delete;
  Character& operator=(const Character&) = delete;
  virtual ~Character() = default;

  /// In order: `on_input`; the machine; no horizontal motion if dead; gravity; motion; `stop_at_level`; the hurt box;
  /// invulnerability; the animation that faces the right way; `on_update`.
  void update(Seconds dt);
  /// Calls `on_draw` with `sprite`, if there is one.
  void draw() const;
  /// Takes a hit, which costs a point unless invulnerable or dead. True if it did.
  bool hurt();

  /// Not from inside `update`, nor is `restore`.
  void snapshot(Snapshot& into) const;
  /// Runs no hook or callback. The snapshot may be of another character of the same class that was made in the same
  /// way, such as one that has been destroyed since.
  void restore(const Snapshot& snapshot);

  /// An unknown name is reported, changes nothing and gives false.
  bool switch_state(const Name& state) { return machine.go(*this, state); }
  /// Restarts both facings. An unknown name is reported, changes nothing and gives false.
  bool set_animation(std::string_view name);
  /// Names ignore ASCII case, and must differ. Not from inside an animation's `on_finished`.
  void add_animation(std::string_view name, Animation left, Animation right);

  /// The name of the animation that was last set; empty if none was.
  std::string_view animation_name() const;
  /// The one that faces the right way; null if none was set.
  const Animation* animation() const;
  /// What to draw at `position`; nothing while it blinks or has no animation.
  std::optional<Sprite> sprite() const;

  Vec2 centre() const { return {position.x, position.y - height / 2}; }
  /// As `stop_at_level` last found.
  bool on_floor() const { return on_floor_; }
  bool dead() const { return hit_points <= 0; }
  bool invulnerable() const { return invulnerability_.waiting(); }
  /// False during the dark half of a blink.
  bool visible() const;

  int hit_points;
  Vec2 position;    ///< Of its feet.
  Vec2 velocity{};  ///< In pixels a second.
  float height;
  Facing facing;
  bool gravity_enabled = true;
  Machine<Character> machine;
  BoxHandle hit_box;   ///< The game places it.
  BoxHandle hurt_box;  ///< It follows `centre`.

 protected:
  /// Read the controls here, and send the machine their events.
  virtual void on_input() {}
  virtual void on_update(float /*dt*/) {}
  virtual void on_draw(const Sprite& /*sprite*/) const {}
  /// After a hit that cost a point, the last one too.
  virtual void on_hurt() {}
  /// Keeps `position` above the floor and between the walls, and says whether it stands on the floor. Override it for
  /// a level of your own.
  virtual bool stop_at_level();

 private:
  struct AnimationPair {
    std::string name;
    Animation left;
    Animation right;
  };

  CharacterOptions options_;
  Timer invulnerability_;
  std::vector<AnimationPair> animations_;
  std::optional<std::size_t> shown_;
  bool on_floor_;
};

}  // namespace stance::kit
