// Sound effects, which are synthesised as they play. Without an audio device they are silent.
#pragma once

#include <vector>

#include "common/owned.hpp"
#include "rules/arena.hpp"

namespace duel {

class Sounds {
 public:
  Sounds();
  ~Sounds();

  /// Plays the sound for a cue. A `speed` below 1 makes the sound longer and lower.
  void play(const Cue& cue, float speed);

 private:
  struct Voice;

  void fill(float* samples, int frames);

  example::Subsystem audio_{SDL_INIT_AUDIO};
  std::vector<Voice> voices_;  // shared with SDL's audio thread, under the device's lock
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace duel
