// Turns the keyboard, the mouse and gamepads into a fight's controls.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "common/screen.hpp"
#include "rules/arena.hpp"
#include "stance/loop.hpp"

namespace duel {

enum class Action {
  left,
  right,
  up,
  down,
  jump,
  roll,
  slash,
  slash_at_cursor,
  slow,
  pause,
  step,
  rewind,
  restart,
  other_boss,
  debug,
  mute
};

class Input {
 public:
  /// Handles an SDL event, and returns the action that it started, if any.
  std::optional<Action> handle(const SDL_Event& event);
  /// Call this once a step. A tap between two steps counts as held for one step.
  Controls take(const example::Screen& screen);
  void forget_taps() { latch_.clear(); }

  bool held(Action action) const;
  bool gamepad_used_last() const { return gamepad_used_last_; }

 private:
  enum class Source { key, mouse, button, axis_low, axis_high };
  struct Binding;

  std::optional<Action> set(Source source, int code, bool down, SDL_JoystickID pad = -1);
  void plug_in(int device);
  void unplug(SDL_JoystickID pad);

  struct Hold {
    Action action;
    Source source;
    int code;
    SDL_JoystickID pad;

    auto operator<=>(const Hold&) const = default;
  };

  example::Subsystem gamepads_{SDL_INIT_GAMECONTROLLER};
  std::map<SDL_JoystickID, example::Owned<SDL_GameController>> pads_;
  std::set<Hold> holds_;  // an action lasts until the last of its keys is let go
  stance::InputLatch latch_;
  SDL_Point mouse_{};
  bool gamepad_used_last_ = false;
};

}  // namespace duel
