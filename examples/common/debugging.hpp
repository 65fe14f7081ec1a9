// What `--debug` does in each example: it serves the studio, and lets its page pause the game.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <stance/debug.hpp>
#include <thread>

namespace example {

inline constexpr const char* debug_help = "Print an address at which the studio shows the running game";

class Debugging {
 public:
  /// If the server cannot start, the game says why and runs without it.
  Debugging(bool is_wanted, const stance::DebugOptions& options) {
    if (!is_wanted) return;
    stance::Result<stance::DebugServer> started = stance::DebugServer::start(options);
    for (const stance::Diagnostic& why : started.diagnostics())
      std::fprintf(stderr, "warning: the studio cannot be served: %s\n", why.message.c_str());
    if (started) std::fprintf(stderr, "The studio is at %s\n", server_.emplace(*std::move(started)).address().c_str());
  }

  /// `agents` is a world, or a function that lists machines.
  bool may_step(auto&& agents) { return !server_ || server_->poll(agents); }

  /// For a game that has no window to keep drawing.
  void wait_until_it_may_step(auto&& agents) {
    while (!may_step(agents)) std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }

 private:
  std::optional<stance::DebugServer> server_;
};

}  // namespace example
