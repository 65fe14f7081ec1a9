// `Character`, the base class for the players and enemies of a side-scrolling game.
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

/// The settings of a Character. Distances are in pixels, and times are in seconds.
struct CharacterOptions {
  int hit_points = 10;
  Vec2 position{};
  float height = 100;
  Facing facing = Facing::right;
  float gravity = 1960;  ///< In pixels per second squared.
  float floor = 620;     ///< The y coordinate at which the character's feet stop.
  float left_wall = 0;
  float right_wall = 1280;
  Seconds invulnerable_time = 1;
  Seconds blink_time = 0.075;  ///< It must be above 0.
  Box hit_box{};
  Box hurt_box{};  ///< A strike on this box calls `hurt`, unless you give the box its own `on_struck`.
  Reporter report{};
};

/// Derive your class from this one, add its animations and start `machine`. A character's boxes hold pointers to it, so
/// it cannot be copied or moved. Like everything in the kit, use it from one thread at a time.
class Character {
 public:
  /// Holds everything that changes in a Character, including its machine and its two boxes. A derived class must save
  /// its own members separately.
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

  /// Runs one step. In order, it calls `on_input`, updates the machine, stops horizontal motion if the character is
  /// dead, adds gravity, moves the character, calls `stop_at_level`, moves the hurt box, advances the invulnerability
  /// timer and the animation for the current facing, and calls `on_update`. All that follows the machine's update keeps
  /// the machine's time: it is scaled by its time scale, and left out while it is frozen.
  void update(Seconds dt);
  /// Calls `on_draw` with the result of `sprite`, if there is a sprite to draw.
  void draw() const;
  /// Takes away one hit point, unless the character is invulnerable or dead. Returns true if it lost a point.
  bool hurt();

  /// Copies the character's state into `into`. Do not call `snapshot` or `restore` from inside `update`.
  void snapshot(Snapshot& into) const;
  /// Restores a snapshot, without running any hook or callback. The snapshot may come from another character of the
  /// same class that was constructed in the same way, even one that has since been destroyed.
  void restore(const Snapshot& snapshot);

  /// Changes the machine's state. For an unknown name, it reports an error, changes nothing and returns false.
  bool switch_state(const Name& state) { return machine.go(*this, state); }
  /// Shows the animation of this name, and restarts it for both facings. For an unknown name, it reports an error,
  /// changes nothing and returns false.
  bool set_animation(std::string_view name);
  /// Adds an animation, with one version for each facing. Its name must be new; the case of ASCII letters is ignored.
  /// Do not call this from inside an animation's `on_finished`.
  void add_animation(std::string_view name, Animation left, Animation right);

  /// Returns the name of the animation that was last set, or an empty view if none has been set.
  std::string_view animation_name() const;
  /// Returns the current animation for the current facing, or null if none has been set.
  const Animation* animation() const;
  /// Returns what to draw at `position`, or nullopt if the character is invisible in a blink or has no animation.
  std::optional<Sprite> sprite() const;

  Vec2 centre() const { return {position.x, position.y - height / 2}; }
  /// Returns whether the character was on the floor at the last call of `stop_at_level`.
  bool on_floor() const { return on_floor_; }
  bool dead() const { return hit_points <= 0; }
  bool invulnerable() const { return invulnerability_.waiting(); }
  /// Returns false during the invisible half of a blink.
  bool visible() const;

  int hit_points;
  Vec2 position;    ///< The position of the character's feet.
  Vec2 velocity{};  ///< In pixels per second.
  float height;
  Facing facing;
  bool gravity_enabled = true;
  Machine<Character> machine;
  BoxHandle hit_box;   ///< The box that the character attacks with. The game must position it.
  BoxHandle hurt_box;  ///< The box in which the character can be hurt. It follows `centre`.

 protected:
  /// Override this to read the controls and send their events to the machine.
  virtual void on_input() {}
  virtual void on_update(float /*dt*/) {}
  virtual void on_draw(const Sprite& /*sprite*/) const {}
  /// Called after each hit that cost a hit point, including the hit that kills.
  virtual void on_hurt() {}
  /// Keeps `position` above the floor and between the walls, and returns whether the character stands on the floor.
  /// Override it if your game has its own level geometry.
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
