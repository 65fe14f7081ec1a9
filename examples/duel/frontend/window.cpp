#include "frontend/window.hpp"

#include <chrono>
#include <cstdio>

#include "common/png.hpp"
#include "frontend/input.hpp"
#include "frontend/notice.hpp"
#include "frontend/round.hpp"
#include "frontend/sounds.hpp"
#include "frontend/studio.hpp"
#include "frontend/title.hpp"

namespace duel {
namespace {

constexpr float slow_scale = 0.35F;
constexpr float slowing_seconds = 0.5F;

class Game {
 public:
  Game(const Options& options, LiveSheets& sheets) : options_{options}, sheets_{sheets}, debug_{options.debug} {
    if (unattended()) start_round();
  }

  void run() {
    auto before = std::chrono::steady_clock::now();
    while (!closed_ && !out_of_frames()) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
      const auto now = std::chrono::steady_clock::now();
      if (const auto edit = sheets_.poll(fight(), now)) notice_.show(*edit);
      advance(std::chrono::duration<double>{now - std::exchange(before, now)}.count());
      screen_.canvas().begin();
      draw(screen_.canvas());
      screen_.present();
    }
  }

  void draw(Canvas& canvas) const {
    draw_scene(canvas);
    notice_.draw(canvas);
  }

 private:
  void draw_scene(Canvas& canvas) const {
    // While paused, draw the last step without interpolation, so that the fighters are where F1 draws their boxes.
    const float fraction = loop_.paused() || out_of_frames() ? 1 : static_cast<float>(loop_.fraction());
    if (!round_) return title_.draw(canvas, fraction, input_.gamepad_used_last(), has_hard_boss());
    round_->draw(canvas, {.fraction = rewinding() ? static_cast<float>(backward_.fraction()) : fraction,
                          .slowness = slowness(),
                          .debug = debug_,
                          .paused = loop_.paused() && !stepping_,
                          .rewinding = rewinding(),
                          .gamepad = input_.gamepad_used_last()});
  }

  Fight* fight() { return round_ ? &round_->fight() : nullptr; }
  bool unattended() const { return options_.autoplay || options_.frames; }
  bool has_hard_boss() const { return sheets_.charts()->hard_boss.has_value(); }
  bool out_of_frames() const { return options_.frames && steps_ >= *options_.frames; }
  bool rewinding() const { return round_ && input_.held(Action::rewind); }
  float slowness() const { return ease(0, slowing_seconds, slowed_for_); }

  void start_round() {
    const auto report = [this](const stance::Diagnostic& diagnostic) { notice_.report(diagnostic); };
    round_.emplace(sheets_.charts().value(), FightOptions{.seed = options_.seed + rounds_++,
                                                          .autoplay = options_.autoplay,
                                                          .hard = hard_,
                                                          .report = report,
                                                          .tracer = options_.tracer});
    set_paused(false);
  }

  void choose_other_boss() {
    if (!has_hard_boss()) return;
    hard_ = !hard_;
    title_ = Title{hard_};
    if (round_) start_round();
  }

  void set_paused(bool paused) {
    paused ? loop_.pause() : loop_.resume();
    stepping_ = false;
    input_.forget_taps();
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) closed_ = true;
    const bool lost_focus = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    const bool lost_gamepad = event.type == SDL_CONTROLLERDEVICEREMOVED && input_.gamepad_used_last();
    if (((lost_focus && !options_.debug) || lost_gamepad) && round_ && !unattended()) set_paused(true);
    if (const auto action = input_.handle(event)) begin(*action);
  }

  void begin(Action action) {
    if (action == Action::debug) {
      debug_ = !debug_;
    } else if (action == Action::mute) {
      muted_ = !muted_;
    } else if (action == Action::other_boss || (!round_ && (action == Action::left || action == Action::right))) {
      choose_other_boss();
    } else if (action == Action::restart || !round_) {
      start_round();
    } else if (action == Action::pause) {
      set_paused(!loop_.paused());
    } else if (action == Action::step) {
      stepping_ = true;
      loop_.step();
    }
  }

  void advance(double seconds) {
    // The game pauses while the designer is in the editor, so the notice must not fade during a pause.
    if (!loop_.paused()) notice_.advance(static_cast<float>(seconds));
    const auto change = static_cast<float>(input_.held(Action::slow) ? seconds : -seconds);
    if (!loop_.paused()) slowed_for_ = std::clamp(slowed_for_ + change, 0.F, slowing_seconds);
    loop_.set_time_scale(mix(1, slow_scale, slowness()));
    backward_.set_time_scale(loop_.time_scale());
    if (rewinding()) {
      backward_.advance(seconds, [this] { round_->step_back(); });
      input_.forget_taps();
    } else {
      loop_.advance(seconds, [this] { step(); });
    }
  }

  void step() {
    if (!debugging_.may_step([this] { return machines_of(fight()); })) return;
    if (!round_) return title_.step();
    if (out_of_frames()) return;
    ++steps_;
    round_->step(input_.take(screen_));
    if (muted_) return;
    for (const Cue& cue : round_->fight().cues()) sounds_.play(cue, mix(1, 0.6F, slowness()));
  }

  const Options& options_;
  LiveSheets& sheets_;
  Screen screen_{"The Fox and the Heron", arena_size, "Use --headless to run without one."};
  Input input_;
  Sounds sounds_;
  stance::Loop loop_{{.rate = steps_per_second}};
  stance::Loop backward_{{.rate = steps_per_second}};  // never paused, so that a paused fight rewinds too
  bool hard_ = options_.hard;
  Title title_{hard_};
  Notice notice_;
  std::optional<Round> round_;
  std::uint64_t rounds_ = 0;
  std::int64_t steps_ = 0;
  float slowed_for_ = 0;  // in real seconds
  bool debug_;
  bool muted_ = false;
  bool stepping_ = false;
  bool closed_ = false;
  example::Debugging debugging_{options_.debug, debug_options(options_, sheets_, [this] { return fight(); })};
};

template <class Work>
bool succeeds(Work work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return false;
  }
}

}  // namespace

int play(const Options& options, LiveSheets& sheets) {
  const bool played = succeeds([&] {
    Game game{options, sheets};
    game.run();
    if (options.screenshot.empty()) return;
    save_png(options.screenshot.string(), arena_size, [&](Canvas& canvas) { game.draw(canvas); });
  });
  SDL_Quit();
  return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool save_screenshot(const Fight& fight, const std::filesystem::path& path, bool debug) {
  return succeeds([&] {
    save_png(path.string(), arena_size, [&](Canvas& canvas) { Scene{fight}.draw(canvas, {.debug = debug}); });
  });
}

}  // namespace duel
