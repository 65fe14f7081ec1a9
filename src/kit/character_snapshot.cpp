#include <utility>

#include "stance/kit/character.hpp"

namespace stance::kit {
namespace {

// The snapshot's box points at another character, so this box keeps its own owner and callback.
void restore_from_another(BoxHandle& box, const BoxHandle::Snapshot& snapshot) {
  Box own = box ? *box : Box{};
  box.restore(snapshot);
  if (!box) return;
  box->owner = own.owner;
  box->on_struck = std::move(own.on_struck);
}

}  // namespace

void Character::snapshot(Snapshot& into) const {
  into.of_ = this;
  into.hit_points_ = hit_points;
  into.position_ = position;
  into.velocity_ = velocity;
  into.height_ = height;
  into.facing_ = facing;
  into.gravity_enabled_ = gravity_enabled;
  into.on_floor_ = on_floor_;
  into.machine_ = machine;
  hit_box.snapshot(into.hit_box_);
  hurt_box.snapshot(into.hurt_box_);
  into.invulnerability_ = invulnerability_;
  into.shown_ = shown_;
  if (!shown_) return;
  // Only the current animation is saved, because the others restart before they are shown again.
  const AnimationPair& pair = animations_[*shown_];
  into.left_ = {pair.left.elapsed_, pair.left.finished_};
  into.right_ = {pair.right.elapsed_, pair.right.finished_};
}

void Character::restore(const Snapshot& snapshot) {
  detail::require(snapshot.of_ != nullptr, "no Character has filled this Snapshot");
  detail::require(!snapshot.shown_ || *snapshot.shown_ < animations_.size(),
                  "this Snapshot is of a Character with other animations");
  hit_points = snapshot.hit_points_;
  position = snapshot.position_;
  velocity = snapshot.velocity_;
  height = snapshot.height_;
  facing = snapshot.facing_;
  gravity_enabled = snapshot.gravity_enabled_;
  on_floor_ = snapshot.on_floor_;
  machine = snapshot.machine_;
  if (snapshot.of_ == this) {
    hit_box.restore(snapshot.hit_box_);
    hurt_box.restore(snapshot.hurt_box_);
  } else {
    restore_from_another(hit_box, snapshot.hit_box_);
    restore_from_another(hurt_box, snapshot.hurt_box_);
  }
  invulnerability_ = snapshot.invulnerability_;
  shown_ = snapshot.shown_;
  if (!shown_) return;
  const auto resume = [](Animation& animation, const Snapshot::Progress& progress) {
    animation.elapsed_ = progress.elapsed;
    animation.finished_ = progress.finished;
  };
  resume(animations_[*shown_].left, snapshot.left_);
  resume(animations_[*shown_].right, snapshot.right_);
}

}  // namespace stance::kit
