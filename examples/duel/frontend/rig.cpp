#include "frontend/rig.hpp"

namespace duel {

Rig::Rig(const Skin& skin, Vec2 position, float forward, const Pose& pose)
    : skin_{&skin}, forward_{forward}, now_{position, pose, {}} {
  Chain gathered;
  gathered.fill(position);
  now_.chains.assign(skin.streamers.size(), gathered);
  for (int settling = 0; settling < steps_per_second; ++settling) step(position, forward, pose);
}

void Rig::step(Vec2 position, float forward, const Pose& pose) {
  before_ = now_;
  time_ += step_seconds;
  forward_ = forward;
  now_.position = position;
  now_.pose = blend(now_.pose, pose, 0.5F);
  for (std::size_t i = 0; i < now_.chains.size(); ++i) update_chain(now_.chains[i], skin_->streamers[i]);
}

void Rig::update_chain(Chain& chain, const Streamer& streamer) const {
  const Pose& pose = now_.pose;
  const Vec2 anchor = pose.pivot() + turned(mix(pose.hip, pose.shoulder(), streamer.spine) - pose.pivot(), pose.spin);
  chain[0] = now_.position + Vec2{anchor.x * forward_, anchor.y} * skin_->scale;
  for (std::size_t i = 1; i <= links; ++i) {
    const float ripple = 0.55F * std::sin(time_ * 6 - static_cast<float>(i) * 0.55F + streamer.length);
    const Vec2 wind = polar(streamer.droop + ripple, 4);
    const Vec2 blown = chain[i] + Vec2{-forward_ * wind.x, wind.y};
    chain[i] = chain[i - 1] + unit(blown - chain[i - 1]) * (streamer.length * skin_->scale / links);
    chain[i].y = std::min(chain[i].y, floor_y - 2);
  }
}

void Rig::draw_streamer(Canvas& canvas, std::size_t index, float fraction, Tint tint) const {
  const Streamer& streamer = skin_->streamers[index];
  const auto point = [&](std::size_t i) { return mix(before_.chains[index][i], now_.chains[index][i], fraction); };
  std::vector<CrossSection> sections;
  for (std::size_t i = 0; i <= links; ++i) {
    const float along = static_cast<float>(i) / links;
    const float radius =
        streamer.width * skin_->scale / 2 * std::sin(mix(0.3F, 3.1F, along * along * 0.5F + along / 2));
    const Vec2 side = across(unit(point(std::min(i + 1, links)) - point(i > 0 ? i - 1 : 0))) * radius;
    const Colour colour = tint(mix(streamer.root, streamer.tip, ramp(0.66F, 0.75F, along)));
    sections.push_back({point(i) + side, point(i) - side, colour, colour});
  }
  canvas.ribbon(sections);
}

void Rig::draw(Canvas& canvas, float fraction, Tint tint, bool armed) const {
  const Vec2 position = mix(before_.position, now_.position, fraction);
  const Pose pose = blend(before_.pose, now_.pose, fraction);
  const float scale = skin_->scale;
  const float nearness = mix(0.4F, 1, ramp(floor_y - 400, floor_y, position.y));
  canvas.ellipse({position.x, floor_y + 3}, Vec2{32, 4.5F} * (scale * nearness), palette::night.faded(0.5F * nearness));
  canvas.glow(position + Vec2{0, pose.hip.y * scale}, Vec2{100, 100} * scale,
              skin_->aura.faded(0.12F + 0.35F * pose.attack_charge));

  for (std::size_t i = 0; i < now_.chains.size(); ++i) draw_streamer(canvas, i, fraction, tint);
  const Vec2 stretch{forward_ * scale, scale};
  const Vec2 shift = pose.pivot() - turned(pose.pivot(), pose.spin);
  canvas.placed({position + Vec2{shift.x * stretch.x, shift.y * stretch.y}, pose.spin, stretch},
                [&] { skin_->draw(canvas, pose, tint, armed); });
}

}  // namespace duel
