#include "frontend/sounds.hpp"

#include "frontend/style.hpp"

namespace duel {
namespace {

constexpr int sample_rate = 44100;
constexpr int channels = 2;

// A sound is a tone and a hiss that slide together from one pitch to another, and fade out.
struct SoundParameters {
  float seconds;
  float from_hertz;
  float to_hertz;
  float tone;
  float hiss;
};

SoundParameters parameters_for(const Cue& cue) {
  const bool is_boss = cue.actor == Actor::boss;
  switch (cue.kind) {
    case Cue::Kind::jump:
      return is_boss ? SoundParameters{0.2F, 120, 300, 0.2F, 0.4F} : SoundParameters{0.12F, 260, 560, 0.2F, 0.1F};
    case Cue::Kind::land: return {is_boss ? 0.2F : 0.08F, 130, 45, is_boss ? 0.6F : 0.3F, 0.6F};
    case Cue::Kind::roll: return {0.3F, 500, 150, 0, 0.7F};
    case Cue::Kind::slash: return {0.16F, 3000, 500, 0.02F, 0.6F};
    case Cue::Kind::hurt:
      return is_boss ? SoundParameters{0.22F, 900, 280, 0.45F, 0.6F} : SoundParameters{0.3F, 260, 60, 0.7F, 0.9F};
    case Cue::Kind::death: return {1.3F, is_boss ? 880.F : 330.F, 45, 0.55F, 0.4F};
    case Cue::Kind::wind_up: return {0.35F, 420, 980, 0.16F, 0.03F};
    case Cue::Kind::dash: return {0.4F, 1200, 150, 0.05F, 0.8F};
    case Cue::Kind::dive: return {0.35F, 1800, 300, 0.12F, 0.6F};
    case Cue::Kind::whirl: return {0.65F, 300, 1500, 0.06F, 0.7F};
    case Cue::Kind::throw_sword: return {0.4F, 2200, 1300, 0.16F, 0.3F};
    case Cue::Kind::barb_appear: return {0.3F, 660, 1320, 0.05F, 0};
    case Cue::Kind::barb_shake: return {0.5F, 1400, 1900, 0.06F, 0.05F};
    case Cue::Kind::barb_fly: return {0.15F, 1900, 700, 0.1F, 0.2F};
    case Cue::Kind::barb_break: return {0.12F, 2600, 1700, 0.12F, 0.35F};
  }
  return {};
}

}  // namespace

struct Sounds::Voice {
  SoundParameters parameters;
  float speed;
  float pan;  // 0 is left and 1 right
  int played = 0;
  float phase = 0;
  float noise = 0;

  float age() const { return static_cast<float>(played) * speed / sample_rate; }

  float next_sample() {
    const float progress = ramp(0, parameters.seconds, age());
    const float hertz = speed * parameters.from_hertz * std::pow(parameters.to_hertz / parameters.from_hertz, progress);
    const float turn = 2 * pi * hertz / sample_rate;
    phase = std::fmod(phase + turn, 2 * pi);
    noise = mix(noise, 2 * hash_noise(played++, 0) - 1, std::min(2 * turn, 1.F));
    const float loudness = ramp(0, 0.005F, age()) * (1 - progress) * (1 - progress);
    return loudness * (parameters.tone * (std::sin(phase) + 0.25F * std::sin(3 * phase)) + parameters.hiss * noise);
  }
};

Sounds::Sounds() {
  if (!audio_) return;
  SDL_AudioSpec format{};
  format.freq = sample_rate;
  format.format = AUDIO_F32SYS;
  format.channels = channels;
  format.samples = 512;
  format.userdata = this;
  format.callback = [](void* self, Uint8* bytes, int count) {
    static_cast<Sounds*>(self)->fill(reinterpret_cast<float*>(bytes), count / (channels * int{sizeof(float)}));
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Sounds::~Sounds() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Sounds::play(const Cue& cue, float speed) {
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  voices_.push_back({parameters_for(cue), speed, mix(0.2F, 0.8F, ramp(0, arena_width, cue.position.x))});
  SDL_UnlockAudioDevice(device_);
}

void Sounds::fill(float* samples, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    float left = 0, right = 0;
    for (Voice& voice : voices_) {
      const float sample = voice.next_sample();
      left += sample * (1 - voice.pan);
      right += sample * voice.pan;
    }
    *samples++ = std::tanh(left);
    *samples++ = std::tanh(right);
  }
  std::erase_if(voices_, [](const Voice& voice) { return voice.age() >= voice.parameters.seconds; });
}

}  // namespace duel
