#include "frontend/input.hpp"

#include <algorithm>

namespace duel {

struct Input::Binding {
  Source source;
  int code;
  Action action;

  static std::optional<Action> find(Source source, int code) {
    using enum Source;
    // Keys are identified by their position, so W, A, S and D are together on any keyboard layout.
    static constexpr Binding bindings[]{
        {key, SDL_SCANCODE_A, Action::left},
        {key, SDL_SCANCODE_LEFT, Action::left},
        {key, SDL_SCANCODE_D, Action::right},
        {key, SDL_SCANCODE_RIGHT, Action::right},
        {key, SDL_SCANCODE_W, Action::up},
        {key, SDL_SCANCODE_UP, Action::up},
        {key, SDL_SCANCODE_S, Action::down},
        {key, SDL_SCANCODE_DOWN, Action::down},
        {key, SDL_SCANCODE_SPACE, Action::jump},
        {key, SDL_SCANCODE_J, Action::slash},
        {key, SDL_SCANCODE_K, Action::roll},
        {key, SDL_SCANCODE_LSHIFT, Action::roll},
        {key, SDL_SCANCODE_RSHIFT, Action::roll},
        {key, SDL_SCANCODE_L, Action::slow},
        {key, SDL_SCANCODE_ESCAPE, Action::pause},
        {key, SDL_SCANCODE_P, Action::pause},
        {key, SDL_SCANCODE_PERIOD, Action::step},
        {key, SDL_SCANCODE_R, Action::rewind},
        {key, SDL_SCANCODE_RETURN, Action::restart},
        {key, SDL_SCANCODE_KP_ENTER, Action::restart},
        {key, SDL_SCANCODE_H, Action::other_boss},
        {key, SDL_SCANCODE_F1, Action::debug},
        {key, SDL_SCANCODE_M, Action::mute},
        {mouse, SDL_BUTTON_LEFT, Action::slash_at_cursor},
        {mouse, SDL_BUTTON_RIGHT, Action::slow},
        {button, SDL_CONTROLLER_BUTTON_DPAD_LEFT, Action::left},
        {button, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Action::right},
        {button, SDL_CONTROLLER_BUTTON_DPAD_UP, Action::up},
        {button, SDL_CONTROLLER_BUTTON_DPAD_DOWN, Action::down},
        {button, SDL_CONTROLLER_BUTTON_A, Action::jump},
        {button, SDL_CONTROLLER_BUTTON_X, Action::slash},
        {button, SDL_CONTROLLER_BUTTON_B, Action::roll},
        {button, SDL_CONTROLLER_BUTTON_Y, Action::rewind},
        {button, SDL_CONTROLLER_BUTTON_START, Action::pause},
        {button, SDL_CONTROLLER_BUTTON_BACK, Action::restart},
        {button, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Action::other_boss},
        {axis_low, SDL_CONTROLLER_AXIS_LEFTX, Action::left},
        {axis_high, SDL_CONTROLLER_AXIS_LEFTX, Action::right},
        {axis_low, SDL_CONTROLLER_AXIS_LEFTY, Action::up},
        {axis_high, SDL_CONTROLLER_AXIS_LEFTY, Action::down},
        {axis_high, SDL_CONTROLLER_AXIS_TRIGGERLEFT, Action::slow},
        {axis_high, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, Action::slow},
    };
    for (const Binding& binding : bindings) {
      if (binding.source == source && binding.code == code) return binding.action;
    }
    return std::nullopt;
  }
};

std::optional<Action> Input::handle(const SDL_Event& event) {
  constexpr int dead_zone = SDL_JOYSTICK_AXIS_MAX * 2 / 5;
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return set(Source::key, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
    case SDL_MOUSEMOTION: mouse_ = {event.motion.x, event.motion.y}; break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      mouse_ = {event.button.x, event.button.y};
      return set(Source::mouse, event.button.button, event.type == SDL_MOUSEBUTTONDOWN);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      return set(Source::button, event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN, event.cbutton.which);
    case SDL_CONTROLLERAXISMOTION: {
      const auto low = set(Source::axis_low, event.caxis.axis, event.caxis.value < -dead_zone, event.caxis.which);
      const auto high = set(Source::axis_high, event.caxis.axis, event.caxis.value > dead_zone, event.caxis.which);
      return low ? low : high;
    }
    case SDL_CONTROLLERDEVICEADDED: plug_in(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(event.cdevice.which); break;
    default: break;
  }
  return std::nullopt;
}

std::optional<Action> Input::set(Source source, int code, bool down, SDL_JoystickID pad) {
  const auto action = Binding::find(source, code);
  if (!action) return std::nullopt;
  const Hold hold{*action, source, code, pad};
  const bool began = down && holds_.insert(hold).second;
  if (!down) holds_.erase(hold);
  latch_.set(*action, held(*action));
  if (!began) return std::nullopt;
  gamepad_used_last_ = pad >= 0;
  return action;
}

void Input::plug_in(int device) {
  SDL_GameController* pad = SDL_GameControllerOpen(device);
  if (pad == nullptr) return;
  pads_[SDL_JoystickGetDeviceInstanceID(device)].reset(pad);
  gamepad_used_last_ = true;
}

void Input::unplug(SDL_JoystickID pad) {
  for (const Hold& hold : std::set{holds_}) {
    if (hold.pad == pad) set(hold.source, hold.code, false, pad);
  }
  pads_.erase(pad);
  if (pads_.empty()) gamepad_used_last_ = false;
}

bool Input::held(Action action) const { return std::ranges::find(holds_, action, &Hold::action) != holds_.end(); }

Controls Input::take(const example::Screen& screen) {
  const stance::Buttons buttons = latch_.take();
  Controls controls{.left = buttons.held(Action::left),
                    .right = buttons.held(Action::right),
                    .up = buttons.held(Action::up),
                    .down = buttons.held(Action::down),
                    .jump = buttons.held(Action::jump),
                    .roll = buttons.held(Action::roll),
                    .attack = buttons.held(Action::slash) || buttons.held(Action::slash_at_cursor)};
  if (buttons.held(Action::slash_at_cursor)) controls.cursor = screen.to_scene(mouse_.x, mouse_.y);
  return controls;
}

}  // namespace duel
