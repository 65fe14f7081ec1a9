// The boss's data and collision boxes. Its states are in sheets/boss.md and sheets/hard_boss.md.
#pragma once

#include <string_view>

#include "rules/fighter.hpp"
#include "stance/draft.hpp"

namespace duel {

struct Sword {
  static constexpr Vec2 size{195, 10};

  bool flying = false;
  Vec2 position{};  ///< The position of its centre.
  Vec2 previous_position{};
  Vec2 velocity{};
};

/// The boss's `hit_box` is its body, which hurts the player on contact.
class Boss final : public Fighter {
 public:
  static constexpr float whirl_size = 225;

  struct Snapshot {
    Fighter::Snapshot fighter;
    bool whirling = false;
    Sword sword;
    stance::kit::BoxHandle::Snapshot whirl_box;
    stance::kit::BoxHandle::Snapshot sword_box;
  };

  explicit Boss(Fight& its_fight);

  static stance::Result<stance::Chart<Boss>> chart(const stance::Draft& sheets, std::string_view name);

  void snapshot(Snapshot& into) const;
  void restore(const Snapshot& snapshot);

  bool whirling = false;  ///< Whether the whirl attack around the boss's centre is active.
  Sword sword;

 private:
  void on_update(float dt) override;

  stance::kit::BoxHandle whirl_box_;
  stance::kit::BoxHandle sword_box_;
};

}  // namespace duel
