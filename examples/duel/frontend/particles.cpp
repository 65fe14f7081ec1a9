#include "frontend/particles.hpp"

namespace duel {

void Particles::burst(Kind kind, int count, Vec2 position, Vec2 speeds, Colour colour) {
  for (int i = 0; i < count; ++i) {
    const Vec2 way = polar(random_between(kind == Kind::dust ? pi : 0, 2 * pi), random_between(0.35F, 1));
    const float life = random_between(0.25F, 0.5F) * (kind == Kind::feather ? 4.F : 1.F);
    particles_.push_back(
        {kind, position, {way.x * speeds.x, way.y * speeds.y}, colour, life, random_between(0.6F, 1.3F)});
  }
}

void Particles::add(const Cue& cue) {
  const bool is_boss = cue.actor == Actor::boss;
  const Vec2 chest = cue.position - Vec2{0, is_boss ? 85.F : 60.F};
  switch (cue.kind) {
    case Cue::Kind::jump:
    case Cue::Kind::roll:
    case Cue::Kind::dash: burst(Kind::dust, 7, cue.position, {220, 90}, palette::mist); break;
    case Cue::Kind::land:
      burst(Kind::dust, is_boss ? 18 : 9, cue.position, {is_boss ? 520.F : 280.F, 80}, palette::mist);
      break;
    case Cue::Kind::death:
      burst(Kind::feather, 30, chest, {700, 700}, is_boss ? palette::feather : palette::fox);
      [[fallthrough]];
    case Cue::Kind::hurt:
      burst(Kind::spark, 18, chest, {1000, 1000}, is_boss ? palette::amber : palette::danger);
      burst(Kind::feather, 6, chest, {450, 450}, is_boss ? palette::feather : palette::fox);
      break;
    case Cue::Kind::barb_appear: burst(Kind::spark, 7, cue.position, {260, 260}, palette::feather); break;
    case Cue::Kind::barb_break: burst(Kind::spark, 12, cue.position, {520, 520}, palette::danger); break;
    default: break;
  }
}

void Particles::add_footstep_dust(Vec2 feet, Vec2 velocity) {
  if (random_between(0, 1400) < std::abs(velocity.x)) burst(Kind::dust, 1, feet, {60, 80}, palette::mist);
}

void Particles::step() {
  for (Particle& particle : particles_) {
    particle.age += step_seconds;
    particle.position = particle.position + particle.velocity * step_seconds;
    particle.position.y = std::min(particle.position.y, floor_y + 4);
    particle.velocity = particle.velocity * 0.91F + Vec2{0, particle.kind == Kind::dust ? -2.F : 7.F};
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });
}

void Particles::draw(Canvas& canvas, float fraction) const {
  for (const auto& [kind, position, velocity, colour, life, size, age] : particles_) {
    const float ahead = fraction * step_seconds, spent = ramp(0, life, age + ahead);
    const Vec2 at{position.x + velocity.x * ahead, std::min(position.y + velocity.y * ahead, floor_y + 4)};
    if (kind == Kind::dust) {
      canvas.disc(at, size * mix(4, 13, spent), colour.faded(0.35F * (1 - spent)));
    } else if (kind == Kind::spark) {
      canvas.limb(at, 2 * size * (1 - spent), at - velocity * 0.04F, 0.1F,
                  mix(palette::white, colour, ramp(0, 0.3F, spent)));
    } else {
      const Vec2 along = polar(size * 20 + std::sin(spent * 9), 9 * size), side = across(along) * 0.3F;
      canvas.polygon({at - along, at + side, at + along, at - side}, colour.faded(ramp(1, 0.6F, spent)));
    }
  }
}

}  // namespace duel
