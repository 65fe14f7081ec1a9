#include "frontend/scene.hpp"

#include "frontend/attacks.hpp"
#include "frontend/backdrop.hpp"
#include "frontend/clip_poses.hpp"
#include "frontend/debug_overlay.hpp"
#include "frontend/hud.hpp"

namespace duel {
namespace {

// The rules count a clip's time in whole frames, but poses need a finer time. This returns `guess` if it falls within
// the current frame, and otherwise the start of that frame.
float clip_age(const Fighter& fighter, float guess) {
  const auto clips = fighter.actor == Actor::boss ? std::span<const Clip>{boss_clips} : player_clips;
  const auto clip = std::ranges::find(clips, fighter.animation_name(), &Clip::name);
  if (clip == clips.end()) return 0;
  const auto frame_time = static_cast<float>(clip->frame_time);
  const float start = static_cast<float>(fighter.animation()->frame()) * frame_time;
  if (fighter.animation()->finished()) return start + frame_time;
  return guess < start || guess > start + frame_time + step_seconds / 2 ? start : guess;
}

float anger_of(const Boss& boss) {
  const int angry_at = boss.machine.get<int>(boss, "ANGRY_HP").value_or(full_health / 2);
  return boss.hit_points <= angry_at && !boss.dead() ? 1 : 0;
}

}  // namespace

template <class FighterType>
Scene::FighterView Scene::make_view(const FighterType& fighter, const Skin& skin) {
  const float age = clip_age(fighter, 0);
  return {{skin, fighter.position, fighter.forward(), pose_of(fighter, age, 0)}, age};
}

template <class FighterType>
void Scene::update_view(FighterView& fighter_view, const FighterType& fighter) {
  fighter_view.flash = std::max(fighter_view.flash - 6 * step_seconds, 0.F);
  if (fighter.in_hit_stop) return;
  fighter_view.clip_age = clip_age(fighter, fighter_view.clip_age + step_seconds);
  const Pose pose = pose_of(fighter, fighter_view.clip_age, static_cast<float>(fight_->seconds()));
  fighter_view.rig.step(fighter.position, fighter.forward(), pose);
  if (fighter.on_floor()) particles_.add_footstep_dust(fighter.position, fighter.velocity);
}

Scene::Scene(const Fight& fight)
    : fight_{&fight},
      player_{make_view(fight.player(), fox())},
      boss_{make_view(fight.boss(), heron(fight.hard()))},
      anger_{anger_of(fight.boss())} {}

void Scene::step() {
  particles_.step();
  update_view(player_, fight_->player());
  update_view(boss_, fight_->boss());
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
  // During a hit-stop, only the particles and the scenery move.
  const float fraction = boss.in_hit_stop ? 1 : view.fraction;
  // A blinking fighter stays faintly visible, so that the player can still steer it or dodge it.
  const auto tint = [](const FighterView& fighter_view, const Fighter& fighter) {
    return Tint{fighter_view.flash, fighter.visible() || fighter_view.flash > 0 ? 1 : 0.25F};
  };
  draw_backdrop(canvas, time, mix(player.previous_position.x, player.position.x, fraction), anger_);
  if (view.slowness > 0)
    canvas.rectangle({-20, -20, arena_width + 40, arena_height + 40}, palette::night.faded(0.6F * view.slowness));
  draw_warning(canvas, *fight_, boss_.clip_age + fraction * step_seconds, fraction);
  boss_.rig.draw(canvas, fraction, tint(boss_, boss), !boss.sword.flying);
  player_.rig.draw(canvas, fraction, tint(player_, player));
  draw_attacks(canvas, *fight_, time, fraction);
  particles_.draw(canvas, view.fraction);
  draw_foreground(canvas, time);
}

void Scene::draw(Canvas& canvas, const View& view) const {
  const float time = static_cast<float>(fight_->seconds()) + view.fraction * step_seconds;
  canvas.placed({Vec2{std::sin(time * 83), std::cos(time * 67)} * shake_}, [&] { draw_arena(canvas, view, time); });
  if (player_.flash > 0) canvas.rectangle(whole_arena, palette::danger.faded(0.14F * player_.flash));
  draw_hud(canvas, *fight_, view.paused, view.gamepad, !view.rewinding);
  if (view.debug) draw_debug_overlay(canvas, *fight_);
}

}  // namespace duel
