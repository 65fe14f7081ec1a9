// Says which picture to draw where. The game draws it.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "stance/kit/geometry.hpp"
#include "stance/message.hpp"

namespace stance::kit {

struct Frame {
  int image = 0;  ///< The game's own number for a texture.
  Rect source{};  ///< The part of it to show.
};

/// Cuts `whole` into `count` frames of equal width, from left to right.
std::vector<Frame> strip(int image, Rect whole, int count);

/// A frame, and where it goes.
struct Sprite {
  int image = 0;
  Rect source{};
  Rect destination{};
};

/// The point of a frame that is put at the position.
enum class Anchor { centre, bottom_centre };

struct AnimationOptions {
  std::vector<Frame> frames{};  ///< At least one.
  Seconds frame_time = 0.1;     ///< Above 0.
  bool loops = true;            ///< Otherwise it holds its last frame.
  Anchor anchor = Anchor::bottom_centre;
  /// Called once, when the last frame of one that does not loop has had its time. It may restart the animation.
  std::function<void()> on_finished{};
};

class Animation {
 public:
  explicit Animation(AnimationOptions options);

  void update(Seconds dt);
  /// Goes back to the first frame, so that it can finish again.
  void restart();

  /// From 0.
  std::size_t frame() const;
  bool finished() const { return finished_; }
  Sprite sprite(Vec2 position) const;

 private:
  friend class Character;

  double length() const { return options_.frame_time.count * static_cast<double>(options_.frames.size()); }

  AnimationOptions options_;
  double elapsed_ = 0;
  bool finished_ = false;
};

}  // namespace stance::kit
