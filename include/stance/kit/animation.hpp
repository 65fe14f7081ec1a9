// Sprite animations. They tell the game which picture to draw and where, and the game draws it.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "stance/kit/geometry.hpp"
#include "stance/message.hpp"

namespace stance::kit {

struct Frame {
  int image = 0;  ///< The game's own number for a texture.
  Rect source{};  ///< The part of the texture to show.
};

/// Cuts `whole` into `count` frames of equal width, from left to right.
std::vector<Frame> strip(int image, Rect whole, int count);

/// A frame, and the place where the game should draw it.
struct Sprite {
  int image = 0;
  Rect source{};
  Rect destination{};
};

/// Says which point of a frame is drawn at the sprite's position.
enum class Anchor { centre, bottom_centre };

struct AnimationOptions {
  std::vector<Frame> frames{};  ///< There must be at least one frame.
  Seconds frame_time = 0.1;     ///< How long each frame is shown. It must be above 0.
  bool loops = true;            ///< If false, the animation stops on its last frame.
  Anchor anchor = Anchor::bottom_centre;
  /// Called once when an animation that does not loop has shown its last frame for the full frame time. The callback
  /// may restart the animation.
  std::function<void()> on_finished{};
};

class Animation {
 public:
  explicit Animation(AnimationOptions options);

  void update(Seconds dt);
  /// Goes back to the first frame. The animation can then finish again.
  void restart();

  /// Returns the index of the current frame, counted from 0.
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
