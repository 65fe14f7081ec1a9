#include "stage/scene.hpp"

#include "stage/attacks.hpp"
#include "stage/backdrop.hpp"
#include "stage/choreography.hpp"
#include "stage/debug_overlay.hpp"
#include "stage/hud.hpp"

namespace duel {
namespace {

// The rules count a clip in frames. Poses need finer time, so `guess` is kept as long as it agrees with the frame.
float clip_age(const Fighter& fighter, float guess) {
  const auto clips = fighter.actor == Actor::boss ? std::span<const Clip>{boss_clips} : player_clips;
  const auto clip = std::ranges::find(clips, fighter.animation_name(), &Clip::name);
  if (clip == clips.end()) return 0;
  const auto frame_time = static_cast<float>(clip->frame_time);
  const float start = static_cast<float>(fighter.animation()->frame()) * frame_time;
  if (fighter.animation()->finished()) return start + frame_time;
  return guess < start || guess > start + frame_time + step_seconds / 2 ? start : guess;
}

float anger_of(const Boss& boss) { return boss.hit_points <= full_health / 2 && !boss.dead() ? 1 : 0; }

}  // namespace

template <class Who>
Scene::Performer Scene::enter(const Who& fighter, const Costume& costume) {
  const float age = clip_age(fighter, 0);
  return {{costume, fighter.position, fighter.forward(), pose_of(fighter, age, 0)}, age};
}

template <class Who>
void Scene::follow(Performer& performer, const Who& fighter) {
  performer.clip_age = clip_age(fighter, performer.clip_age + step_seconds);
  performer.flash = std::max(performer.flash - 6 * step_seconds, 0.F);
  const Pose pose = pose_of(fighter, performer.clip_age, static_cast<float>(fight_->seconds()));
  performer.figure.step(fighter.position, fighter.forward(), pose);
  if (fighter.on_floor()) particles_.kick_up(fighter.position, fighter.velocity);
}

Scene::Scene(const Fight& fight)
    : fight_{&fight},
      player_{enter(fight.player(), fox())},
      boss_{enter(fight.boss(), heron())},
      anger_{anger_of(fight.boss())} {}

void Scene::step() {
  particles_.step();
  follow(player_, fight_->player());
  follow(boss_, fight_->boss());
  shake_ *= 0.85F;
  anger_ = mix(anger_, anger_of(fight_->boss()), 0.03F);
  for (const Cue& cue : fight_->cues()) {
    particles_.add(cue);
    const bool is_boss = cue.actor == Actor::boss;
    if (cue.kind == Cue::Kind::land && is_boss) shake_ = std::max(shake_, 3.F);
    if (cue.kind == Cue::Kind::hurt || cue.kind == Cue::Kind::death) {
      (is_boss ? boss_ : player_).flash = 1;
      shake_ = std::max(shake_, cue.kind == Cue::Kind::death ? 14.F : is_boss ? 5.F : 9.F);
    }
  }
}

void Scene::draw_arena(Canvas& canvas, const View& view, float time) const {
  const Player& player = fight_->player();
  const Boss& boss = fight_->boss();
  // A blinking fighter stays faintly in sight, so that it can still be steered and dodged.
  const auto tint = [](const Performer& performer, const Fighter& fighter) {
    return Tint{performer.flash, fighter.visible() || performer.flash > 0 ? 1 : 0.25F};
  };
  draw_backdrop(canvas, time, mix(player.previous_position.x, player.position.x, view.fraction), anger_);
  if (view.slowness > 0)
    canvas.rectangle({-20, -20, arena_width + 40, arena_height + 40}, ink::night.faded(0.6F * view.slowness));
  draw_warning(canvas, *fight_, boss_.clip_age + view.fraction * step_seconds, view.fraction);
  boss_.figure.draw(canvas, view.fraction, tint(boss_, boss), !boss.sword.flying);
  player_.figure.draw(canvas, view.fraction, tint(player_, player));
  draw_attacks(canvas, *fight_, time, view.fraction);
  particles_.draw(canvas, view.fraction);
  draw_foreground(canvas, time);
}

void Scene::draw(Canvas& canvas, const View& view) const {
  const float time = static_cast<float>(fight_->seconds()) + view.fraction * step_seconds;
  canvas.placed({Vec2{std::sin(time * 83), std::cos(time * 67)} * shake_}, [&] { draw_arena(canvas, view, time); });
  if (player_.flash > 0) canvas.rectangle(whole_arena, ink::danger.faded(0.14F * player_.flash));
  draw_hud(canvas, *fight_, view.paused, view.gamepad, !view.rewinding);
  if (view.debug) draw_debug_overlay(canvas, *fight_);
}

}  // namespace duel
