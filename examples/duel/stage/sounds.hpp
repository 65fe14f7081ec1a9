// Short sounds, synthesised as they play. Without an audio device it is silent.
#pragma once

#include <vector>

#include "common/owned.hpp"
#include "rules/arena.hpp"

namespace duel {

class Sounds {
 public:
  Sounds();
  ~Sounds();

  /// A `speed` below 1 makes it longer and lower.
  void play(const Cue& cue, float speed);

 private:
  struct Voice;

  void fill(float* samples, int frames);

  example::Subsystem audio_{SDL_INIT_AUDIO};
  std::vector<Voice> voices_;  // shared with SDL's audio thread, under the device's lock
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace duel
