#include "stance/kit/animation.hpp"

#include <algorithm>
#include <utility>

#include "kit/time.hpp"
#include "stance/detail/floats.hpp"

namespace stance::kit {

std::vector<Frame> strip(int image, Rect whole, int count) {
  detail::require(count > 0, "a strip has at least one frame");
  const float width = whole.width / static_cast<float>(count);
  std::vector<Frame> frames;
  frames.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    frames.push_back({image, {whole.x + width * static_cast<float>(index), whole.y, width, whole.height}});
  }
  return frames;
}

Animation::Animation(AnimationOptions options) : options_(std::move(options)) {
  detail::require(!options_.frames.empty(), "an Animation needs at least one frame");
  detail::require(checked(options_.frame_time) > 0, "an Animation needs a frame_time above 0");
}

void Animation::update(Seconds dt) {
  elapsed_ += checked(dt);
  if (finished_ || elapsed_ + tolerance < length()) return;
  if (options_.loops) {
    elapsed_ = std::fmod(elapsed_ + tolerance, length()) - tolerance;
    return;
  }
  finished_ = true;
  if (options_.on_finished) options_.on_finished();
}

void Animation::restart() {
  elapsed_ = 0;
  finished_ = false;
}

std::size_t Animation::frame() const {
  const auto last = static_cast<double>(options_.frames.size() - 1);
  return static_cast<std::size_t>(detail::clamped((elapsed_ + tolerance) / options_.frame_time.count, 0.0, last));
}

Sprite Animation::sprite(Vec2 position) const {
  const auto& [image, source] = options_.frames[frame()];
  const float above = options_.anchor == Anchor::centre ? source.height / 2 : source.height;
  return {image, source, {position.x - source.width / 2, position.y - above, source.width, source.height}};
}

}  // namespace stance::kit
